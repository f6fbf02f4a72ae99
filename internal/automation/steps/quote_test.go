package steps

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAValueStaysTextInCode(t *testing.T) {
	const head = `$cubicle_1 = 'it''s’’; $(x)'; `
	for step, want := range map[string]string{
		`{"command":"echo {{v}}"}`:                                       `"language":"bash"`,
		`{"command":"echo a"}`:                                           `{"command":"echo a"}`,
		`{"command":"dir \"C:\\\" {{v}}","language":"PowerShell"}`:       head + `dir \"C:\\\" ${cubicle_1}`,
		"{\"code\":\"\\\"`\\\"'{{v}}\\\"\",\"language\":\"powershell\"}": head + "\\\"`\\\"'${cubicle_1}",
		`{"code":"echo '{{v}}'","language":"powershell"}`:                "single quotes",
		`{"argv":["C:\\a\\PowerShell.exe","-command","{{v}}"]}`:          head + "${cubicle_1}",
		`{"argv":["pwsh","-File","a.ps1","{{v}}"]}`:                      `"a.ps1","it's’; $(x)"`,
		`{"argv":["pwsh","-c","echo","-f","{{v}}"]}`:                     "command line of pwsh",
		`{"argv":["powershell","echo {{v}}"]}`:                           "command line of powershell",
		`{"argv":["cmd.exe","/c","python","-c","{{v}}"]}`:                "command line of cmd",
		`{"argv":["node","-p","-e","'{{v}}'"]}`:                          `"'it\\u0027s`,
		`{"argv":["su","agent","--command","echo {{v}}"]}`:               `echo \"${cubicle_1}\"`,
		`{"argv":["sh","-c","echo $1","sh","{{v}}"]}`:                    `"sh","it's’; $(x)"`,
		`{"argv":["sh","-c","{{option}}","a"]}`:                          `"cubicle_1='-e'; `,
		`{"argv":["python3","-u","-cprint('{{v}}')"]}`:                   "two words",
		`{"argv":["sudo","node","--eval={{v}}"]}`:                        "two words",
		`{"argv":["su","agent","--command=echo {{v}}"]}`:                 "two words",
		`{"argv":["python3","a.py","-c{{v}}"]}`:                          `"-cit's’; $(x)"`,
		`{"code":"rf'{{v}}'","language":"python"}`:                       "raw or a bytes literal",
		`{"code":"a or'{{v}}'","language":"python"}`:                     `or'it\\u0027s`,
	} {
		var written object
		if err := json.Unmarshal([]byte(step), &written); err != nil {
			t.Fatal(err)
		}
		args, err := variables{"v": "it's’; $(x)", "option": "-e"}.fillQuoted("exec", written)
		got := string(encode(args))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", step, got, want)
		}
	}
}
