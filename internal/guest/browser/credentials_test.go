package browser

import (
	"strings"
	"testing"
)

func TestCredentialsAreHiddenAndTheRestIsKept(t *testing.T) {
	c := &concealer{known: []string{`p@ss "wörd"&`}}
	c.learn(map[string]string{"Cookie": "a=1; s=cookie-value", "Set-Cookie": "n=newer-value; Domain=shop.example"})
	for text, want := range map[string]string{
		"https://u:pw@a.test/x?page=2&api_key=K&code=C#id_token=T":            "https://*@a.test/x?page=2&api_key=*&code=*#id_token=*",
		"next=%2Fa%3Ftoken%3DT&q=a+b%21":                                      "next=*&q=a+b%21",
		"user%5Bpassword%5D=P&f=p%40ss+%22w%C3%B6rd%22%26":                    "user%5Bpassword%5D=*&f=*",
		`{"a": {"accessToken": "T\"", "otp": 123456}, "code": 7}`:             `{"a": {"accessToken": "*", "otp": "*"}, "code": 7}`,
		`{"f": "p@ss \"w\u00f6rd\"&", "author": "Ada"}`:                       `{"f": "*", "author": "Ada"}`,
		`{"body": "{\"secret\": \"S\"}", "total_tokens": 5}`:                  `{"body": "*", "total_tokens": 5}`,
		"--b\r\nContent-Disposition: form-data; name=\"pwd\"\r\n\r\nP\r\n--b": "--b\r\nContent-Disposition: form-data; name=\"pwd\"\r\n\r\n*\r\n--b",
		`<meta name="csrf-token" content="T"><Password>P</Password><b>x</b>`:  `<meta name="csrf-token" content="*"><Password>*</Password><b>x</b>`,
		"eyJhbGciOiJIUzI1NiJ9.e30.c2ln cookie-value newer-value shop.example": "* * * shop.example",
	} {
		if got := strings.ReplaceAll(c.text(text), hidden, "*"); got != want {
			t.Errorf("%s\n gave %s\n want %s", text, got, want)
		}
	}
}

func TestAFieldsEarlierPasswordStaysKnownOnceItWasSent(t *testing.T) {
	var l requestLog
	for _, typed := range []string{"firs", "first"} {
		l.hearPassword("field " + typed)
	}
	l.last++
	for _, typed := range []string{"seco", "second"} {
		l.hearPassword("field " + typed)
	}
	if len(l.passwords) != 2 || l.passwords["field"] != "second" || l.passwords[l.fields[1]] != "first" {
		t.Errorf("the known passwords are %v", l.passwords)
	}
}
