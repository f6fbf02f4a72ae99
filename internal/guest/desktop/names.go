package desktop

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

// likeliest returns the elements on the screen that a name most likely means. A whole name beats its first words, and
// then what a person has in front of them beats the rest: an open menu, the active window, and last the panel.
func (v *view) likeliest(items []*item, name, role string) []*item {
	found := withNameStart(items, name, role)
	if len(found) == 0 && name != "" {
		found = keep(items, func(it *item) bool { return roleMatches(role, it.Role) && !it.isWindow() && hasPhrase(it, name) })
	}
	for _, better := range []func(*item) bool{
		func(it *item) bool { return foldName(it.Name) == foldName(name) },
		func(it *item) bool { return it.floats },
		func(it *item) bool { return it.window.Kind != Panel },
		func(it *item) bool { return it.window.Active },
		func(it *item) bool { return v.blocker(it.window) == nil },
		func(it *item) bool { return !it.inBrowserBar() },
		func(it *item) bool { return controls[it.Role] || entries[it.Role] },
		func(it *item) bool { return it.Role != "image" || it.is(InPage) },
		func(it *item) bool { return !it.Has("covered") },
		func(it *item) bool { return !it.Has(action.NameGuessed) },
	} {
		found = prefer(found, better)
	}
	return withoutWrappers(found)
}

// withNameStart returns the elements whose name is a name, or starts with its words.
func withNameStart(items []*item, name, role string) []*item {
	name = foldName(name)
	return keep(items, func(it *item) bool {
		if !roleMatches(role, it.Role) || role == "" && (it.isWindow() || it.Role == "document") {
			return false
		}
		if it.Name == "" && it.Role == "combobox" && !it.is(InPage) && name == foldName(it.Value) { // Its choice is all that it shows.
			return true
		}
		return name == "" || strings.HasPrefix(foldName(it.Name)+" ", name+" ")
	})
}

// withoutWrappers drops an element that only holds another of the same name, as an item of a list may hold its link, or a bar its button.
func withoutWrappers(found []*item) []*item {
	if len(found) > shownCandidates {
		return found
	}
	return keep(found, func(outer *item) bool {
		return !slices.ContainsFunc(found, func(it *item) bool {
			wraps := it.Name == outer.Name || outer.Role == "clickable" && strings.HasPrefix(outer.Name, it.Name)
			isTwin := it.Role == outer.Role && it.Bounds == outer.Bounds
			return it != outer && it.parent == outer && wraps && (isTwin || controls[it.Role] && it.Role != outer.Role && !ticks[it.Role])
		})
	})
}

// reversers turn the words after them into something else.
var reversers = set("don't do not no never undo redo cancel without stop disable delete remove")

// hasPhrase reports whether a name is a part of an element's name that stands by itself, as "Add a pet" does in
// "POST /pets Add a pet". "Save" is no such part of "Don't Save", nor "My Account" of "Delete My Account".
func hasPhrase(it *item, name string) bool {
	isName := func(cell string) bool { return foldName(cell) == foldName(name) }
	if entries[it.Role] && !it.is(Editable) && slices.ContainsFunc(strings.Split(it.Value, " | "), isName) {
		return !it.is(InPage) // A page's cells are elements of their own.
	}
	if !controls[it.Role] && !entries[it.Role] {
		return false
	}
	words, want := strings.Fields(it.Name), strings.Fields(name)
	for i := 1; len(want) > 0 && i+len(want) <= len(words); i++ {
		before := words[i-1]
		if foldName(strings.Join(words[i:i+len(want)], " ")) != foldName(name) || slices.ContainsFunc(words[:i], isReverser) {
			continue
		}
		afterMark := strings.ContainsFunc(before, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune("'’-", c) })
		beginsSentence := len(want) > 1 && unicode.IsUpper([]rune(words[i])[0]) && unicode.IsLower([]rune(words[i+1])[0])
		if afterMark || beginsSentence {
			return true
		}
	}
	return false
}

// isReverser leaves out the HTTP method, which is written in capitals.
func isReverser(word string) bool { return word != "DELETE" && reversers[foldName(word)] }
