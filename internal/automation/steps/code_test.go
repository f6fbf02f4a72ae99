package steps

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// hostileValues each try to make the file "owned", by ending one kind of quote.
var hostileValues = []string{
	`$(touch owned)`, "`touch owned`", `; touch owned; `, `'; touch owned; '`, `"; touch owned; "`, "x\ntouch owned\n", `touch owned`, `a[$(touch owned)]`,
	`'); open('owned', 'w'); ('`, `"); open("owned", "w"); ("`, `"; system("touch owned"); "`, `'; system('touch owned'); '`, `@{[system "touch owned"]}`,
	`system("touch owned")`, "x/;e touch owned\ns/x/y", "EOF\ntouch owned", `\`,
}

// runStep runs an exec step on this machine, in a folder of its own. It fails the test if the value was run.
func runStep(t *testing.T, step object, value string) (output string, refusal error) {
	args, err := variables{"v": value}.fillStep("exec", step)
	if err != nil {
		return "", err
	}
	var request action.ExecRequest
	err = action.DecodeValue(args, &request)
	if err != nil {
		t.Fatal(err)
	}
	argv := request.Argv
	if argv == nil {
		argv = []string{"bash", "-c", request.Command}
	}
	command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	command.Dir = t.TempDir()
	printed, _ := command.Output()
	_, err = os.Stat(filepath.Join(command.Dir, "owned"))
	if err == nil {
		t.Errorf("%s ran %q, as %q", encode(step), value, argv)
	}
	return string(printed), nil
}

func needPrograms(t *testing.T) {
	for _, program := range []string{"bash", "awk", "perl", "python3"} {
		_, err := exec.LookPath(program)
		if err != nil && os.Getenv("CI") != "true" {
			t.Skip(err)
		}
	}
}

func TestAnyValueArrivesAsText(t *testing.T) {
	needPrograms(t)
	steps := []object{
		{"argv": []any{"sh", "-c", "--", `printf %s "{{v}}"`}},
		{"argv": []any{"env", "bash", "-co", "pipefail", "-e", `printf %s {{v}}`}},
		{"argv": []any{"sh", "-c", `printf %s "$1"`, "sh", "{{v}}"}},
		{"argv": []any{"perl", "-e", `print $ARGV[0]`, "--", "{{v}}"}},
	}
	for _, command := range []string{
		`printf %s {{v}}`, `printf %s "{{v}}"`, `printf %s '{{v}}'`, `printf %s $'{{v}}'`, "# it's {{v}}\nprintf %s {{v}}",
		`a={{v}}; printf %s "$a"`, `printf %s "${unset:-{{v}}}"`, `printf %s {{v}} | cat`, `for a in {{v}}; do printf %s "$a"; done`,
		`X={{v}} perl -e 'print $ENV{X}'`, `python3 -S -c "print('{{v}}', end='')"`, `[[ {{v}} == "{{v}}" ]] && printf %s {{v}}`,
		`for i in 1; do n=$((i + 1)); printf %s {{v}}; done`, "head -c -1 <<EOF\n{{v}}\nEOF", `printf %s {{v}} | perl -0 -pe 1`,
	} {
		steps = append(steps, object{"command": command})
	}
	for _, step := range steps {
		for _, value := range []string{"O'Brien", "", strings.Join(hostileValues, " é 😀 ")} {
			got, err := runStep(t, step, value)
			if got != value || err != nil {
				t.Errorf("%s gave %q and %v, for %q", encode(step), got, err, value)
			}
		}
	}
}

func TestAValueInOtherCodeIsPlainOrRefused(t *testing.T) {
	needPrograms(t)
	for written, plain := range map[string]string{
		`perl -e 'print "{{v}}"'`:                      "Ada O'Brien",
		`perl -e "print '{{v}}'"`:                      "Ada Lovelace",
		`perl -e 'print {{v}}'`:                        "7",
		`awk 'BEGIN { printf "{{v}}" }'`:               "Ada O'Brien",
		`awk -v a=1 'BEGIN { printf {{v}} }'`:          "7",
		`printf x | sed 's/x/{{v}}/'`:                  "Ada O'Brien",
		`sh -c "printf %s '{{v}}'"`:                    "Ada Lovelace",
		`eval printf %s {{v}}`:                         "ada",
		`a={{v}}; eval "printf %s $a"`:                 "ada",
		`f() { eval "printf %s $1"; }; f {{v}}`:        "ada",
		`a={{v}}; python3 -S -c "print('$a', end='')"`: "Ada Lovelace",
		`echo printf %s {{v}} | sh`:                    "ada",
		`sh -c "$(echo printf %s {{v}})"`:              "ada",
		`bash <(echo printf %s {{v}})`:                 "ada",
		"sh <<EOF\nprintf %s {{v}}\nEOF":               "ada",
		"head -c -1 <<'EOF'\n{{v}}\nEOF":               "$HOME's",
		`printf %s $(({{v}} + 0))`:                     "7",
		`a={{v}}; printf %s $((a))`:                    "7",
		`declare -i a; a={{v}}; printf %s $a`:          "7",
		`[[ {{v}} -gt 1 ]] && printf 7`:                "7",
		`{{v}} printf`:                                 "printf",
		`["perl", "-e", "print '{{v}}'"]`:              "Ada Lovelace",
		`["perl", "-eprint '{{v}}'"]`:                  "Ada Lovelace",
		`["awk", "BEGIN { printf \"{{v}}\" }"]`:        "Ada Lovelace",
		`["python3", "-Scprint('{{v}}', end='')"]`:     "Ada Lovelace",
	} {
		var argv []any
		step := object{"command": written}
		if json.Unmarshal([]byte(written), &argv) == nil {
			step = object{"argv": argv}
		}
		got, err := runStep(t, step, plain)
		if got != plain || err != nil {
			t.Errorf("%s gave %q and %v, for %q", written, got, err, plain)
		}
		for _, value := range hostileValues {
			_, err := runStep(t, step, value)
			if err != nil && !action.Is(err, action.Invalid) {
				t.Errorf("%s gave %v", written, err)
			}
		}
	}
}

func TestAValueIsNoOption(t *testing.T) {
	needPrograms(t)
	for command, value := range map[string]string{
		`perl -e 'print 1;' {{v}}`:        `-esystem("touch owned")`,
		`a={{v}}; perl -e '1;' "$a"`:      `-esystem("touch owned")`,
		`printf {{v}} x`:                  `-va[$(touch owned)]`,
		`git ls-remote "{{v}}" .`:         `--upload-pack=touch owned`,
		`git ls-remote "{{v}} owned" .`:   `--upload-pack=touch`,
		`touch kept; rm {{v}} kept other`: `-f`,
	} {
		_, err := runStep(t, object{"command": command}, value)
		if !action.Is(err, action.Invalid) {
			t.Errorf("%s gave %v for %q", command, err, value)
		}
	}
}

func TestOrdinaryCommandsKeepWorking(t *testing.T) {
	needPrograms(t)
	for _, c := range []struct{ command, value, want string }{
		{`echo "Hello {{v}}"`, "O'Brien", "Hello O'Brien\n"},
		{`echo "Total: ${{v}}"`, "5", "Total: $5\n"},
		{`a=x; echo $a{{v}} {{v}}>f; cat f`, "2", "x2 2\n"},
		{`echo {{v}} done $(({{v}} + 1))`, "41\n", "41 done 42\n"},
		{`touch {{v}}.txt; find . -name {{v}}.txt`, "O'Brien & Co", "./O'Brien & Co.txt\n"},
		{`echo a | awk -v name={{v}} '{ print name }'`, "O'Brien & Co", "O'Brien & Co\n"},
		{`touch ./{{v}}; ls -- {{v}}; echo {{v}}; sh -c 'echo "$1"' sh {{v}}`, "--all", "--all\n--all\n--all\n"},
		{`seq {{v}} -4`, "-5", "-5\n-4\n"},
		{`env printf %s "Dear {{v}}"`, "O'Brien", "Dear O'Brien"},
	} {
		got, err := runStep(t, object{"command": c.command}, c.value)
		if got != c.want || err != nil {
			t.Errorf("%s gave %q and %v, want %q", c.command, got, err, c.want)
		}
	}
}

// These languages are not on every machine, so the code itself is compared. An empty want stands for a refusal.
func TestAValueStaysTextInOtherLanguages(t *testing.T) {
	const head = `$cubicle_1 = 'it''s’’; $(x)'; `
	for step, want := range map[string]string{
		`{"command":"echo {{v}}"}`:                                       `"language":"bash"`,
		`{"command":"echo a"}`:                                           `{"command":"echo a"}`,
		`{"command":"echo \"{{v}}"}`:                                     "",
		`{"command":"dir \"C:\\\" {{v}}","language":"PowerShell"}`:       head + `dir \"C:\\\" ${cubicle_1}`,
		"{\"code\":\"\\\"`\\\"'{{v}}\\\"\",\"language\":\"powershell\"}": head + "\\\"`\\\"'${cubicle_1}",
		`{"code":"echo '{{v}}'","language":"powershell"}`:                "",
		`{"argv":["C:\\a\\PowerShell.exe","-command","{{v}}"]}`:          head + "${cubicle_1}",
		`{"argv":["pwsh","-File","a.ps1","{{v}}"]}`:                      `"a.ps1","it's’; $(x)"`,
		`{"argv":["pwsh","-c","echo","-f","{{v}}"]}`:                     "",
		`{"argv":["powershell","echo {{v}}"]}`:                           "",
		`{"argv":["cmd.exe","/c","python","-c","{{v}}"]}`:                "",
		`{"argv":["node","-p","-e","'{{v}}'"]}`:                          `"'it\\u0027s`,
		`{"argv":["su","agent","--command","echo {{v}}"]}`:               `echo \"${cubicle_1}\"`,
		`{"argv":["sudo","node","--eval={{v}}"]}`:                        "",
		`{"argv":["su","agent","--command=echo {{v}}"]}`:                 "",
		`{"argv":["python3","a.py","-c{{v}}"]}`:                          `"-cit's’; $(x)"`,
		`{"argv":["sqlite3","a.db","select '{{v}}'"]}`:                   "",
		`{"command":"echo \"select '{{v}}'\" | sqlite3 a.db"}`:           "",
		`{"code":"rf'{{v}}'","language":"python"}`:                       "",
		`{"code":"a or'{{v}}'","language":"python"}`:                     `or'it\\u0027s`,
	} {
		var written object
		err := json.Unmarshal([]byte(step), &written)
		if err != nil {
			t.Fatal(err)
		}
		args, err := variables{"v": "it's’; $(x)"}.fillStep("exec", written)
		got := action.JSON(args)
		if action.Is(err, action.Invalid) != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s, %v\nwant %s", step, got, err, want)
		}
	}
}
