package uia

import (
	"errors"
	"math"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// pattern is a PATTERNID with its interface.
type pattern struct {
	id   uintptr
	face string
}

var (
	invokePattern      = pattern{10000, "fb377fbe-8ea6-46d5-9c73-6499642d3059"}
	valuePattern       = pattern{10002, "a94cd8b1-0844-4cd6-9d2d-640537ab39e9"}
	rangePattern       = pattern{10003, "59213f4f-7346-49e5-b120-80555987a148"}
	expandPattern      = pattern{10005, "619be086-1f4e-4ee4-bafa-210128738730"}
	gridPattern        = pattern{10006, "414c3cdc-856b-4f5b-8538-3131c6302550"}
	selectionPattern   = pattern{10010, "a8efa66a-0fda-421a-9194-38021f3578ea"}
	tablePattern       = pattern{10012, "620e691c-ea96-4710-a850-754b24ce2417"}
	textPattern        = pattern{10014, "32eba289-3583-42c9-9c59-3b6d9a1e9b6a"}
	togglePattern      = pattern{10015, "94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70"}
	scrollItemPattern  = pattern{10017, "b488300f-d015-4f19-9c29-bb595e3645ef"}
	legacyPattern      = pattern{10018, "828055ad-355b-4435-86d5-3b51c14a9b1b"}
	virtualizedPattern = pattern{10020, "6ba3d7a6-04cf-4f11-8793-a8d1cde9969f"}
)

// A pattern's first method is its main one: Invoke, SetValue, Expand, Select, Toggle, ScrollIntoView or Realize.
const mainMethod, collapse, legacyDefaultAction, legacySetValue = 3, 4, 4, 5

func (e *element) pattern(p pattern) (*object, error) {
	return e.object.fetch(elementGetCurrentPatternAs, p.id, uintptr(unsafe.Pointer(guid(p.face))))
}

//go:uintptrescapes
func (e *element) use(p pattern, slot int, args ...uintptr) error {
	face, err := e.pattern(p)
	if err != nil {
		return err
	}
	defer face.release()
	// An action that opens a modal dialog may not return until that closes.
	if err = face.call(slot, args...); errors.Is(err, errTimedOut) && len(args) == 0 {
		return nil
	}
	return err
}

func (e *element) Do(op desktop.Op, text string) error {
	switch op {
	case desktop.SetValue:
		return e.setValue(text)
	case desktop.Insert: // No pattern does this.
		return control{window: e.window()}.Do(op, text)
	case desktop.Activate:
		if e.properties.is(canToggle) {
			return e.use(togglePattern, mainMethod)
		}
		if err := e.use(invokePattern, mainMethod); !errors.Is(err, desktop.ErrCannot) {
			return err
		}
		return e.use(legacyPattern, legacyDefaultAction)
	case desktop.FlipExpanded:
		if get[int](e.properties, expandState) == 0 {
			return e.use(expandPattern, mainMethod)
		}
		return e.use(expandPattern, collapse)
	case desktop.Select:
		return e.use(selectionPattern, mainMethod)
	case desktop.CheckNumber:
		number, _ := strconv.ParseFloat(text, 64) // The caller has written it.
		return e.checkRange(number)
	case desktop.Focus:
		return e.object.call(elementSetFocus)
	}
	_ = e.use(virtualizedPattern, mainMethod) // Only an item that its list has not made yet needs this.
	return e.use(scrollItemPattern, mainMethod)
}

func (e *element) setValue(text string) error {
	s := winapi.SysAllocString.Do(uintptr(unsafe.Pointer(&winapi.Units(winapi.WithCRLF(text))[0])))
	defer winapi.SysFreeString.Do(s)
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !e.properties.is(hasRange) {
		return e.use(valuePattern, mainMethod, s)
	}
	if err := e.checkRange(number); err != nil {
		return err
	}
	// Only on amd64 does Go put a call's arguments into the floating-point registers too.
	if runtime.GOARCH == "amd64" {
		return e.use(rangePattern, mainMethod, uintptr(math.Float64bits(number)))
	}
	return e.use(legacyPattern, legacySetValue, s)
}

func (e *element) checkRange(number float64) error {
	return desktop.CheckRange(number, get[float64](e.properties, rangeMinimum), get[float64](e.properties, rangeMaximum))
}
