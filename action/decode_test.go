package action

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestDecodeTakesWhatModelsSend(t *testing.T) {
	for _, c := range []struct {
		verb       *Verb
		args, want string
	}{
		{Look, ``, `{}`},
		{Look, `null`, `{}`},
		{Look, `{"show": null, "window": "", "cursor": "", "region": null}`, `{}`},
		{Look, `{"show": " Screenshot ", "scale": "0.5"}`, `{"show":"screenshot","scale":0.5}`},
		{Look, `{"region": [1, 2, 30, 40]}`, `{"region":{"x":1,"y":2,"width":30,"height":40}}`},
		{Look, `{"region": "{\"x\":1,\"y\":2,\"width\":3,\"height\":4}"}`, `{"region":{"x":1,"y":2,"width":3,"height":4}}`},
		{Click, `{"x": "10", "y": 19.6, "count": 0, "no_wait": "True"}`, `{"x":10,"y":20,"count":0,"no_wait":true}`},
		{Click, `{"x": 0, "y": 0, "modifiers": ["ctrl", "shift"]}`, `{"x":0,"y":0,"modifiers":"ctrl shift"}`},
		{Type, `{"text": 1.50}`, `{"text":"1.50"}`},
		{Type, `{"text": 12345678901234567890}`, `{"text":"12345678901234567890"}`},
		{Type, `{"text": "[1]"}`, `{"text":"[1]"}`},
		{ElementVerb, `{"action": "Set-Value", "ref": "e1", "value": ""}`, `{"action":"set_value","ref":"e1","value":""}`},
		{Drag, `{"path": [[1, 2], {"x": 3, "y": 4}]}`, `{"path":[{"x":1,"y":2},{"x":3,"y":4}]}`},
		{Exec, `{"argv": "[\"ls\", \"-l\"]", "env": {"B": 2, "A": "x=y"}}`, `{"argv":["ls","-l"],"env":["A=x=y","B=2"]}`},
		{Exec, `{"argv": "true", "env": "A=1"}`, `{"argv":["true"],"env":["A=1"]}`},
		{WriteFile, `{"path": "a", "content": ""}`, `{"path":"a","content":""}`},
		{Wait, `{"until": "port", "value": 8080}`, `{"until":"port","value":"8080"}`},
	} {
		request, err := c.verb.Decode([]byte(c.args))
		if got, _ := json.Marshal(request); err != nil || string(got) != c.want {
			t.Errorf("%s %s\n got %s, %v\nwant %s", c.verb.Name, c.args, got, err, c.want)
		}
	}
}

func TestDecodeRefusesWithTheCause(t *testing.T) {
	for _, c := range []struct {
		verb       *Verb
		args, want string
	}{
		{Exec, `{"cmd": "ls"}`, `did you mean "command"`},
		{Exec, `{"command": "ls", "timeout": 3}`, `did you mean "timeout_s"`},
		{ReadFile, `{"file_path": "a"}`, `did you mean "path"`},
		{Browser, `{"action": "eval", "script": "1"}`, `did you mean "expression"`},
		{Exec, `{"script": "ls"}`, `did you mean "code"`},
		{Open, `{"url": "localhost"}`, `did you mean "target"`},
		{WriteFile, `{"path": "a", "text": "b"}`, `did you mean "content"`},
		{Wait, `{"until": "text", "text": "b"}`, `did you mean "value"`},
		{Click, `{"ref": "e1", "force": true}`, `Next: The arguments are: ref`},
		{Drag, `{"from_ref": "e1", "from_name": "a", "to_name": "b"}`, `each given once`},
		{Look, `{"region": {"x": 1, "y": 2, "w": 3, "height": 4}}`, `unknown field "region.w"`},
		{Look, `{"show": "tree"}`, `one of: outline`},
		{Look, `[1]`, `the arguments cannot be [1]`},
		{Look, `{} {}`, `not JSON`},
		{Look, `{"scale": "NaN"}`, `scale cannot be`},
		{Click, `{"x": 1e300, "y": 1}`, `x cannot be`},
		{Click, `{"x": "left", "y": 1}`, `x cannot be "left"`},
		{Click, `{"x": 1}`, `x and y go together`},
		{Click, `{"ref": "e1", "name": "Save"}`, `more than one way`},
		{WriteFile, `{"path": "a"}`, `"content" is missing`},
		{WriteFile, `{"path": "a", "content": {"a": 1}}`, `content cannot be`},
		{Exec, `{"command": "ls", "timeout_s": -1}`, `timeout_s is -1`},
		{Exec, `{"command": "ls", "env": ["A"]}`, `NAME=value`},
		{Type, `{"text": "\u001b[A"}`, `U+001B`},
		{ComputerVerb, `{"action": "destroy"}`, `needs the name`},
		{ComputerVerb, `{"action": "start", "env": ["A=1"]}`, `use set_env`},
	} {
		if _, err := c.verb.Decode([]byte(c.args)); !Is(err, Invalid) || !strings.Contains(err.Error(), c.want) || AsError(err).Next == "" {
			t.Errorf("%s %s\n got %v\nwant %s, and a next step", c.verb.Name, c.args, err, c.want)
		}
	}
}

// Whatever a verb accepts must mean the same after crossing a link.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{`{}`, `{"keys":"ctrl++ -"}`, `{"path":[[1,2],"[3,4]"]}`, `{"action":"list"}`, `{"env":{"A":1},"argv":"x"}`, `{"x":1,"y":"2"}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, args string) {
		for _, verb := range Verbs {
			request, err := verb.Decode([]byte(args))
			if err != nil {
				if !Is(err, Invalid) {
					t.Errorf("%s %q: %v", verb.Name, args, err)
				}
				continue
			}
			first, _ := json.Marshal(request)
			again, err := verb.Decode(first)
			if second, _ := json.Marshal(again); err != nil || string(first) != string(second) || verb.CheckChoices(again) != nil {
				t.Errorf("%s %q: %s became %s, %v", verb.Name, args, first, second, err)
			}
		}
	})
}

func TestFoldComputer(t *testing.T) {
	names := map[string]string{"": "default", " Work-2 ": "work-2", "a_b": "a_b", "../x": "", "-x": "", "a b": "", " ": "", "é": "", strings.Repeat("a", 41): ""}
	for name, want := range names {
		request := &LookRequest{On: On{name}}
		if err := FoldComputer(request); (err != nil) != (want == "") || err == nil && ComputerOf(request) != want {
			t.Errorf("%q became %q, %v; want %q", name, ComputerOf(request), err, want)
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	limits := Limits{FileBytes: 4, TypedCharacters: 2, DragPoints: 2}
	for request, over := range map[Request]bool{
		&TypeRequest{Text: "美国"}:                                   false,
		&TypeRequest{Text: "abc"}:                                  true,
		&WriteFileRequest{Content: "1234"}:                         false,
		&WriteFileRequest{Content: "12345"}:                        true,
		&WriteFileRequest{Content: "MTIzNA==", Encoding: "base64"}: false,
		&WriteFileRequest{Content: "MTIzNDU=", Encoding: "base64"}: true,
		&DragRequest{Path: make([]Point, 3)}:                       true,
	} {
		if err := limits.Check(request); Is(err, LimitExceeded) != over {
			t.Errorf("%+v gave %v", request, err)
		}
	}
}
