package egress

import (
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Policy {
	t.Helper()
	p, err := Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

func TestPoliciesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		" OFF\r\n": "off", "\uFEFFOn": "on", "false": "off", "*": "on",
		"A.Test., *.b.test:443 ,,a.test":   "*.b.test:443,a.test",
		"https://a.test/ http://b.test:81": "a.test,b.test:81",
		"bücher.test":                      "xn--bcher-kva.test",
		"10.1.2.3/8:22,[fd00::1]:80-90":    "10.0.0.0/8:22,[fd00::1]:80-90",
		"::ffff:10.0.0.1,[fd00::/8]:1":     "10.0.0.1,[fd00::/8]:1",
		"!a.test,10.0.0.1,on":              "on,!a.test,10.0.0.1",
		"*:443," + HostName + ":80":        "*:443," + HostName + ":80",
	} {
		if got := mustParse(t, text).String(); got != want || mustParse(t, got).String() != got {
			t.Errorf("%q read as %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		" ": "0 rules", "off,a.test": "does not go", "a.test/path": "no path", "a.test:0": "1 to 65535", "a.test:http": "1 to 65535",
		"a*.test": "*.example.com", "localhost:3000": HostName, "127.0.0.1": HostName, HostName: "name the port", "127.1": "not a network rule",
		"!a.test": "on,!a.test", "!a.b.test,*.b.test": "after",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestAmend(t *testing.T) {
	for _, c := range [][4]string{
		{"off", "allow", "a.test", "a.test"},
		{"a.test:80", "deny", "a.test", "off"},
		{"a.test,b.test", "deny", "a.test", "b.test"},
		{"a.test", "deny", "a.test:22", "a.test,!a.test:22"},
		{"on", "deny", "*.a.test", "on,!*.a.test"},
		{"on,!*.a.test", "allow", "b.a.test", "on,!*.a.test,b.a.test"},
		{"on,!a.test", "allow", "a.test", "on,a.test"},
		{"10.0.0.1", "allow", "on", "on,10.0.0.1"},
		{"on," + HostName + ":80", "deny", HostName, "on"},
		{"on," + HostName + ":80", "deny", "*", "off"},
	} {
		if got, err := mustParse(t, c[0]).Amend(c[2], c[1] == "deny"); err != nil || got.String() != c[3] {
			t.Errorf("%v gave %v, %v", c, got, err)
		}
	}
}

func TestBeyond(t *testing.T) {
	for _, c := range [][3]string{
		{"on", "a.test,*.b.test", ""}, {"on", "off", ""}, {"a.test", "on", ""}, {"off", "on", "on"},
		{"*.a.test:443", "b.a.test,a.test,c.a.test:22", "a.test c.a.test:22"},
		{"on,!a.test", "a.test", "a.test"},
		{"on", "10.0.0.1," + HostName + ":80", "10.0.0.1 " + HostName + ":80"},
		{"10.0.0.0/8", "10.0.0.1", ""},
	} {
		if got := strings.Join(mustParse(t, c[1]).Beyond(mustParse(t, c[0])), " "); got != c[2] {
			t.Errorf("%v gave %q", c, got)
		}
	}
}
