package gate

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

type anyCredential struct{}

func (anyCredential) Bind(ctx context.Context, _ string) (context.Context, func(), error) {
	return ctx, func() {}, nil
}

func passes(t *testing.T, grant action.Grant, verb, args string) bool {
	t.Helper()
	w := new(world).open(Options{Credentials: anyCredential{}})
	call := callOf(t, verb, args)
	call.Actor = action.Actor{Grant: &grant}
	w.Do(t.Context(), call)
	return w.carriedOut()
}

func TestEachScopeAllowsOnlyItsOwn(t *testing.T) {
	const view = `console{"action":"status"} thumbnail{} watch{} events{"screen_only":true}`
	const control = view + ` watch{"input":true} sound{} clipboard{} clipboard{"text":""}` +
		` computer{"action":"status"} computer{"action":"network","network":"off"}` +
		` console{"action":"take"} console{"action":"release"} console{"action":"pace","mode":"fast"}`
	const work = control + ` exec{"command":"true"} process{"action":"list"} process{"action":"write","job":"j1","text":"y"}` +
		` attach{} list_files{} read_file{"path":"a"}` +
		` write_file{"path":"a","content":""} edit_file{"path":"a","old_text":"a","new_text":""} upload{"path":"a"} download{"path":"a"}`
	links := map[string]string{"view": view, "control": control, "work": work, "port": `port{"port":80}`, "trace": `trace{}`,
		"file": `download{"path":"a"} list_files{}`, "cdp": `devtools{} download{"path":"a"}`, "of a later release": ""}
	more := map[string]map[string]kind{"watch": {`{}`: read}, "events": {`{"screen_only":true}`: read}, "exec": {`{"command":"true","secrets":["a"]}`: change},
		"console": {`{"action":"link","mode":"view"}`: read}}
	for _, verb := range action.Verbs {
		for _, table := range []map[string]kind{samples[verb.Name], more[verb.Name]} {
			for args, k := range table {
				speaks := verb == action.Say || verb == action.Episode || strings.Contains(args, `"say"`) || args == `{"input":true}` ||
					verb == action.HUD || verb == action.Monitor && args != `{"action":"status"}`
				want := map[string]bool{"use": !verb.Operator, "read": !verb.Operator && k == read && !speaks}
				for mode, allowed := range links {
					want[mode] = slices.Contains(strings.Fields(allowed), verb.Name+args)
				}
				for scope, allowed := range want {
					if passes(t, action.Grant{Scope: scope}, verb.Name, args) != allowed {
						t.Errorf("%s %s with %s: want allowed to be %v", verb.Name, args, scope, allowed)
					}
				}
			}
		}
	}
}

func TestAGrantForOneComputerNamesNoOther(t *testing.T) {
	grant := action.Grant{Scope: action.ScopeUse, Computers: []string{"mine", "spare"}}
	for _, verb := range action.Verbs {
		for args := range samples[verb.Name] {
			// What passes without a computer has its result sifted.
			sifted := verb == action.Events || slices.Contains([]string{"computer", "snapshot", "skill", "lesson"}, verb.Name)
			if !sifted && passes(t, grant, verb.Name, args) {
				t.Errorf("%s %s passed, and is for the default computer or for all", verb.Name, args)
			}
		}
	}
	for call, want := range map[string]bool{
		`look {"computer":" MINE "}`: true, `events {"computer":"Mine"}`: true, `events {"computer":"other"}`: false,
		`computer {"action":"status"}`: false, `computer {"action":"launch"}`: false, `computer {"action":"destroy","computer":"other"}`: false,
		`computer {"action":"launch","computer":"spare"}`: true, `computer {"action":"launch","computer":"spare","volumes":["v:/v"]}`: false,
		`snapshot {"action":"restore","computer":"mine","name":"mine"}`: true,
		`snapshot {"action":"restore","name":"mine"}`:                   false,
		`snapshot {"action":"delete","name":"mine"}`:                    true,
		`snapshot {"action":"fork","name":"mine","as":"spare"}`:         true,
		`snapshot {"action":"fork","as":"spare"}`:                       false, `snapshot {"action":"fork","computer":"mine"}`: false,
		`snapshot {"action":"fork","computer":"mine","as":"spare","count":2}`: false, `snapshot {"action":"list","computer":"other"}`: false,
	} {
		if verb, args, _ := strings.Cut(call, " "); passes(t, grant, verb, args) != want {
			t.Errorf("%s: want allowed to be %v", call, want)
		}
	}
}
