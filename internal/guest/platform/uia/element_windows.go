package uia

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// element is an IUIAutomationElement.
type element struct {
	automation *automation
	object     *object
	properties properties
	// place is its key, should it have no runtime id.
	place string
}

// load copies the properties out of the element's cache, which asks the application nothing.
func (e *element) load() {
	e.properties = properties{}
	for _, id := range fetched {
		var v variant
		if e.object.call(elementGetCachedPropertyValueEx, uintptr(id), 0, uintptr(unsafe.Pointer(&v))) == nil {
			e.properties[id] = v.take()
		}
	}
}

func (e *element) window() winapi.Window { return winapi.Window(get[int](e.properties, nativeWindow)) }

func (e *element) Describe(fresh bool) (desktop.Node, error) {
	if fresh {
		updated, err := e.object.fetch(elementBuildUpdatedCache, uintptr(unsafe.Pointer(e.automation.cache)))
		if err != nil {
			return desktop.Node{}, err
		}
		e.object.release()
		e.object = updated
		e.load()
	}
	n := e.properties.node(winapi.VirtualScreen().Min, e.place)
	if n.Role == "textbox" && !e.properties.is(hasValue) || n.Role == "text" && n.Is(desktop.Focused) || n.Role == "document" && n.Value == "" {
		n.Value, _ = e.document(desktop.MaxValue + 1) // A terminal is a text that has the focus. Not each has the pattern.
	}
	return n, nil
}

func (e *element) Children(deep bool) (children []Element, _ error) {
	const scopeChildren = 2
	condition := e.automation.showing
	if deep {
		condition = e.automation.all
	}
	var found *object
	if err := e.object.call(elementFindAllBuildCache, scopeChildren, uintptr(unsafe.Pointer(condition)),
		uintptr(unsafe.Pointer(e.automation.cache)), uintptr(unsafe.Pointer(&found))); err != nil || found == nil {
		return nil, err
	}
	defer found.release()
	var count int32
	err := found.call(arrayLength, uintptr(unsafe.Pointer(&count)))
	key := e.properties.node(winapi.VirtualScreen().Min, e.place).Key
	for i := range count {
		if object, err := found.fetch(arrayGetElement, uintptr(i)); err == nil {
			child := &element{automation: e.automation, object: object}
			child.load()
			child.place = fmt.Sprint(key, "/", i, " ", child.properties[controlType], " ", child.properties[elementName])
			children = append(children, child)
		}
	}
	return children, err
}

func (e *element) Text() (string, error) {
	text, err := e.document(maxText)
	if errors.Is(err, desktop.ErrCannot) && e.properties.is(hasValue) {
		return get[string](e.properties, valueText), nil
	}
	return text, err
}

// document returns the start of its text, by the text pattern.
func (e *element) document(most int) (string, error) {
	if !e.properties.is(hasText) {
		return "", desktop.ErrCannot
	}
	text, err := e.pattern(textPattern)
	if err != nil {
		return "", err
	}
	defer text.release()
	whole, err := text.fetch(textDocumentRange)
	if err != nil {
		return "", err
	}
	defer whole.release()
	var s *uint16
	if err := whole.call(textRangeGetText, uintptr(most), uintptr(unsafe.Pointer(&s))); err != nil {
		return "", err
	}
	defer winapi.SysFreeString.Do(uintptr(unsafe.Pointer(s)))
	return textOf(s), nil
}

func (e *element) Release() { e.object.release() }
