package secret

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

const password = `Zq7&"kX/é w9+Jv!`

// bench is a vault in front of a guest that answers as it is told.
type bench struct {
	*Vault
	t     *testing.T
	reply *action.Reply
	err   error
	got   action.Request
}

func newBench(t *testing.T) *bench {
	b := &bench{Vault: Open(t.TempDir()), t: t}
	b.store(`{"name":"pw","anywhere":true}`, password)
	return b
}

func (b *bench) feed(name, args, input string) (*action.Reply, error) {
	b.t.Helper()
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err != nil {
		return nil, err
	}
	before, _ := json.Marshal(request)
	b.got = nil
	mux := dispatch.NewMux()
	mux.Handle(func(_ context.Context, call *action.Call) (*action.Reply, error) {
		call.Report("at "+password, 0)
		b.got = call.Request
		if b.reply == nil {
			return &action.Reply{}, b.err
		}
		return b.reply, b.err
	}, dispatch.Operations(action.Verbs...)...)
	b.Register(mux) // The vault's own handlers take the place of that one.
	mux.Start(b.Around)
	call := &action.Call{Verb: verb, Request: request, Streams: &action.Streams{In: strings.NewReader(input)}}
	call.Progress = func(p action.Progress) {
		if _, err := b.find("pw"); err == nil && p.Stage != "at [secret:pw]" {
			b.t.Errorf("progress: %s", p.Stage)
		}
	}
	reply, err := mux.Do(b.t.Context(), call)
	if after, _ := json.Marshal(request); !bytes.Equal(before, after) {
		b.t.Errorf("the caller's request became %s", after)
	}
	return reply, err
}

func (b *bench) store(args, value string) {
	b.t.Helper()
	if _, err := b.feed("set_secret", args, value); err != nil {
		b.t.Fatalf("%q: %v", value, err)
	}
}

func (b *bench) says(name, args, want string) {
	b.t.Helper()
	reply, err := b.feed(name, args, "")
	text := fmt.Sprint(err)
	if err == nil {
		text = reply.Text()
	}
	if !strings.Contains(text, want) {
		b.t.Errorf("%s %s\n got %s\nwant %s", name, args, text, want)
	}
}

func (b *bench) scrub(text string) string { return (&pass{scrubber: b.scrubber.Load()}).text(text) }

func TestAtRest(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{vaultFile, keyFile} {
		path := filepath.Join(b.home, name)
		data, _ := os.ReadFile(path)
		if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 || bytes.Contains(data, []byte("w9+Jv")) {
			t.Errorf("%s is %v: %q", name, info.Mode(), data)
		}
	}
	key := filepath.Join(b.home, keyFile)
	os.Rename(key, key+".away")
	b.Vault = Open(b.home)
	b.says("look", `{}`, "cannot be scrubbed")
	b.says("set_secret", `{"name":"other"}`, "cannot be read")
	os.Rename(key+".away", key)
	b.says("computer", `{"action":"secrets"}`, "pw: a value, for type and exec")
	b.says("remove_secret", `{"name":"PW"}`, "deleted")
	b.Vault = Open(b.home)
	b.says("type", `{"secret":"pw"}`, "there is no secret pw")
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	entries, err := readFile("testdata/format1")
	if err != nil || len(entries) != 1 || entries[0].Value != "a dummy" || entries[0].Site != "a.test" {
		t.Errorf("%+v, %v", entries, err)
	}
}

func TestValuesAsPeopleSaveThem(t *testing.T) {
	for input, want := range map[string]string{
		"pä ss": "pä ss", "pä ss\n": "pä ss", "\uFEFFpä ss\r\n\r\n": "pä ss", "\xff\xfep\x00\xe4\x00 \x00s\x00s\x00\r\x00\n\x00": "pä ss",
		"one\r\ntwo\r\n": "one\ntwo\n", " pass ": " pass ",
		"": "", "abc\n": "", "p\xe4 ss": "", "pa\x00ss": "", strings.Repeat("a", maxValueBytes+1): "",
	} {
		if got, err := readValue(strings.NewReader(input)); got != want || (err != nil) != (want == "") {
			t.Errorf("%.40q gave %q, %v", input, got, err)
		}
	}
	sites := map[string]string{
		"HTTPS://A.test:443/login?x": "a.test", " *.a.test ": "*.a.test",
		"localhost:3000": "localhost:3000", "a.test,b.test": "", "*": "", " ": "",
	}
	for site, want := range sites {
		if got, err := hostOf(site); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", site, got, err)
		}
	}
}

// The codes are those of RFC 6238, appendix B.
func TestCodes(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for text, want := range map[string]string{
		key: "081804", "gezd gnbv-gy3t qojq\u00a0gezd gnbv gy3t qojq \n": "081804",
		"otpauth://totp/100% Co:me@a.test?issuer=Co&amp;secret=" + key + "&digits=8":           "07081804",
		"OTPAUTH://TOTP/a?secret=" + key + "GEZDGNBVGY3TQOJQGEZA%3D&algorithm=sha256&digits=8": "68084774",
		"081804": "", key[1:] + "1": "", key + "A": "", "otpauth://hotp/a?secret=" + key: "", "otpauth://totp/a?period=0&secret=" + key: "",
	} {
		s, err := parseSeed(text)
		if err == nil {
			s, err = parseSeed(s.uri())
		}
		if (err != nil) != (want == "") || err == nil && s.code(time.Unix(1111111109, 0)) != want {
			t.Errorf("%q gave %+v, %v", text, s, err)
		}
	}
	b := newBench(t)
	b.store(`{"name":"otp","anywhere":true}`, "otpauth://totp/a?secret="+key)
	b.says("type", `{"secret":"otp"}`, "")
	if code := b.got.(*action.TypeRequest).Text; len(code) != 6 || b.scrub(code+" "+key) != "[secret:otp] [secret:otp]" {
		t.Errorf("%s was typed, and shows as %s", code, b.scrub(code+" "+key))
	}
}

func TestANewSecretNeedsABinding(t *testing.T) {
	b := newBench(t)
	b.store(`{"name":"site","site":"a.test"}`, "for a site")
	for _, args := range []string{`{"name":"new"}`, `{"name":"site"}`, `{"name":"new","anywhere":true,"exec":true}`} {
		_, err := b.feed("set_secret", args, "a value")
		if !action.Is(err, action.Invalid) {
			t.Errorf("%s gave %v", args, err)
		}
	}
	if stored := b.list().Secrets; len(stored) != 2 || stored[1].Site != "a.test" {
		t.Errorf("the vault holds %+v", stored)
	}

	// One that is stored without a binding takes a new value as it always did.
	b.store(`{"name":"old","anywhere":true}`, "the first")
	b.store(`{"name":"old"}`, "the second")
	b.says("type", `{"secret":"old"}`, "")
	if typed := b.got.(*action.TypeRequest).Text; typed != "the second" {
		t.Errorf("%q was typed", typed)
	}
}

func TestBindings(t *testing.T) {
	b := newBench(t)
	b.store(`{"name":"site","site":"a.test"}`, "for a site")
	b.store(`{"name":"api-key","exec":true}`, "for commands")
	b.says("type", `{"secret":"SITE","only_site":"b.test","only_app":"mousepad"}`, "")
	if r := b.got.(*action.TypeRequest); r.Text != "for a site" || r.OnlySite != "a.test" || r.OnlyApp != "" {
		t.Errorf("the guest got %+v", r)
	}
	b.says("exec", `{"command":"x","env":"A=1","secrets":["api-key","B=api-key"]}`, "")
	if got := fmt.Sprint(b.got.(*action.ExecRequest).Env); got != "[A=1 api_key=for commands B=for commands]" {
		t.Errorf("the guest got %s", got)
	}
	for _, c := range [][3]string{
		{"exec", `{"command":"x","secrets":"site"}`, "only for type on a.test,"},
		{"type", `{"secret":"api-key"}`, "only for exec"},
		{"type", `{"secret":"sight"}`, "the nearest is site"},
		{"type", `{"secret":"pw","text":"x"}`, "invalid_argument"},
		{"type", `{"text":"[secret:pw]"}`, "only stands for"},
		{"edit_file", `{"path":"a","old_text":"a","new_text":"x=[secret:pw]"}`, "only stands for"},
		{"write_file", `{"path":"a","encoding":"base64","content":"W3NlY3JldDpwd10="}`, "only stands for"},
	} {
		b.says(c[0], c[1], c[2])
		if b.got != nil {
			t.Errorf("%s reached the guest", c[1])
		}
	}
}

func TestEveryPartOfAnAnswerIsScrubbed(t *testing.T) {
	b := newBench(t)
	b.store(`{"name":"pin1234","anywhere":true}`, "1234")
	field := action.Element{Ref: "e1234", Value: password}
	b.reply = &action.Reply{Result: action.Donef("Typed 16 characters into %s.", field.Line()[8:]), Target: &field, Notes: []string{password},
		Effect: &action.Effect{Changed: []action.Delta{{Element: field, Was: []string{action.Quote(action.Shorten(password, 9))}}}}}
	reply, _ := b.feed("type", `{"secret":"pw"}`, "")
	if text, _ := json.Marshal(reply); bytes.Contains(text, []byte("Zq7")) || bytes.Contains(text, []byte("16")) || reply.Target.Ref != "e1234" ||
		fmt.Sprint(reply.Scrubbed) != "[pw]" || !strings.Contains(reply.Text(), "Typed the secret pw into") {
		t.Errorf("%s", text)
	}
	b.err = action.Errorf(action.Timeout, "after 3 of 16 characters, %s", password).Then("%s", password)
	b.says("type", `{"secret":"pw"}`, "after part of the secret pw, [secret:pw]\nScrubbed here")
	entry := &action.Entry{Arguments: json.RawMessage(`{"a":[1234,5,{"1234":` + action.Quote(password) + `}]}`)}
	b.ScrubEntry(entry)
	b.ScrubEntry(entry)
	if string(entry.Arguments) != `{"a":["[secret:pin1234]",5,{"[secret:pin1234]":"[secret:pw]"}]}` {
		t.Errorf("%s", entry.Arguments)
	}
	encodings := []string{`Zq7%26%22kX%2F%E9+w9%2BJv%21`, `Zq7%26"kX%2fé+w9%2BJv!`, `Zq7%2526%2522kX%252F%25C3%25A9%2Bw9%252BJv%2521`, `Zq7\&\"kX/é\ w9+Jv\!`}
	for _, text := range encodings {
		if got := b.scrub("p=" + text + "&q"); got != "p=[secret:pw]&q" {
			t.Errorf("%s", got)
		}
	}
	if text := "Save As… and Z…v!"; b.scrub(text) != text {
		t.Errorf("%s", b.scrub(text))
	}
}

// However a value is cut, no three bytes of it in a row get through.
func TestCuts(t *testing.T) {
	const value = "QWXZJKVYBGMPFHDU"
	b := newBench(t)
	b.store(`{"name":"v","anywhere":true}`, value)
	check := func(how, text string) {
		t.Helper()
		for i := range len(value) - minFragment + 1 {
			if strings.Contains(text, value[i:i+minFragment]) {
				t.Fatalf("%s: %q", how, text)
			}
		}
	}
	for i := range len(value) {
		check("marks", b.scrub("a "+value[:i]+"… b …"+value[i:]+" c …"+value[i/2:i]+"…"))
		check("output", b.scrub("a"+value[:i]+"\n[12 bytes left out. The whole is in /tmp/x]\n"+value[i:]+"b"))
		b.reply = &action.Reply{Result: &action.ReadFileResult{Content: "a" + value[:i]}, Notes: []string{"[Line 1 is cut]"}}
		reply, _ := b.feed("read_file", `{"path":"a"}`, "")
		check("a line", reply.Text())
		b.reply = &action.Reply{
			Result: &action.LookResult{Content: value[i:] + strings.Repeat("a", 4000) + value[:i] + "\n" + value[i:] + " " + value[:i] + "\n[Cut after 9 of 99 bytes.]"},
		}
		reply, _ = b.feed("look", `{"cursor":1}`, "")
		check("a page's text", reply.Text())
		b.reply = &action.Reply{Result: &action.ClipboardResult{Content: "a" + value[:i]}, Notes: []string{"[Cut]"}}
		reply, _ = b.feed("clipboard", `{}`, "")
		check("the clipboard", reply.Text())
		b.reply = &action.Reply{Result: &action.ReadFileResult{Content: base64.StdEncoding.EncodeToString([]byte(value[i:] + "b"))}}
		reply, _ = b.feed("read_file", `{"path":"a","encoding":"base64","offset":9}`, "")
		data, err := base64.StdEncoding.DecodeString(reply.Result.Text())
		check("bytes", string(data))
		if err != nil {
			t.Error(err)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		seen := ""
		for rest := "one " + value + " two " + value + value + " three"; rest != ""; {
			n := min(random.IntN(7), len(rest))
			out := &action.Output{Job: "j1", Stdout: rest[:n], Running: n < len(rest)}
			b.reply, rest = &action.Reply{Result: &action.ProcessResult{Output: out}}, rest[n:]
			b.feed("process", `{"action":"read","job":"j1"}`, "")
			seen += out.Stdout
		}
		check("reads", seen)
		if !strings.Contains(seen, " two ") || !strings.HasSuffix(seen, " three") {
			t.Fatalf("other text was lost: %s", seen)
		}
	}
}
