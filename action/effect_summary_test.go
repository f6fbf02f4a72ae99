package action

import (
	"strings"
	"testing"
)

func TestASummaryIsOneLineWithWhatMatters(t *testing.T) {
	page := make([]Element, 200)
	for i := range page {
		page[i] = Element{Ref: "e9", Role: "link", Name: "Footer"}
	}
	page[100] = Element{Ref: "e5", Role: "alert"}
	page[101] = Element{Ref: "e6", Role: "text", Name: "Wrong password", Depth: 1}
	field := Element{Ref: "e2", Role: "textbox", Name: "City"}

	for want, e := range map[string]Effect{
		`[e5] alert "Wrong password" | Tab t1 went away. | 199 other`: {Added: page, Events: []string{"Tab t1 went away."}},
		`[e2] textbox "City"; was empty`:                              {Changed: []Delta{{Element: field, Was: []string{"was empty"}}}},
		`Focus: [e2]`:                                                 {Focus: &field},
		"1 other element":                                             {RemovedCount: 1, Removed: []Element{field}},
		"No visible effect":                                           {},
		"since a request is slow":                                     {Added: page[:2], Pending: "a request is slow"},
	} {
		if got := e.Summary(); !strings.Contains(got, want) || strings.Contains(got, "\n") || strings.Contains(got, "Footer") {
			t.Errorf("the summary is %q, and should be one line with %q", got, want)
		}
	}
}
