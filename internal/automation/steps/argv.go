package steps

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// interpreters holds the programs that take code as an argument, each with the flag that comes before it.
var interpreters = []struct {
	language      string
	program, flag *regexp.Regexp
}{
	{shell, regexp.MustCompile(`^((ba|da|z|k|a)?sh|su|runuser)$`), regexp.MustCompile(`^(-[a-zA-Z]*c[a-zA-Z]*|--command)$`)},
	{powershell, regexp.MustCompile(`^(pwsh|powershell)$`), regexp.MustCompile(`(?i)^[-/]c(ommand)?$`)},
	{python, regexp.MustCompile(`^python[\d.]*$`), regexp.MustCompile(`^-[a-zA-Z]*c$`)},
	{javascript, regexp.MustCompile(`^node(js)?$`), regexp.MustCompile(`^(-[ep]+|--eval|--print)$`)},
}

// codeIn finds the word of a command line that an interpreter runs, as in sudo bash -c CODE.
func codeIn(written, argv []any) (index int, language string) {
	for i, word := range argv {
		for _, in := range interpreters {
			if !in.program.MatchString(programName(word)) {
				continue
			}
			for j := i + 1; j < len(argv)-1; j++ {
				if in.flag.MatchString(asText(argv[j])) {
					return pastOptions(in.language, written, j+1), in.language
				}
			}
		}
	}
	return 0, ""
}

// joinedFlags holds, by program, the flags that can share a word with their code.
var joinedFlags = []struct{ program, flag *regexp.Regexp }{
	{regexp.MustCompile(`^(su|runuser)$`), regexp.MustCompile(`^(-[flmpP]*c|--(session-)?command=)`)},
	{regexp.MustCompile(`^python[\d.]*$`), regexp.MustCompile(`^-[bBdEiIOPqRsSuvx]*c`)},
	{regexp.MustCompile(`^node(js)?$`), regexp.MustCompile(`^--(eval|print)=`)},
}

// checkJoinedCode refuses a variable in code that shares a word with its flag, as in python -cCODE.
func (v variables) checkJoinedCode(written, filled []any) error {
	for i, word := range filled {
		for _, joined := range joinedFlags {
			if !joined.program.MatchString(programName(word)) {
				continue
			}
			for _, later := range written[i+1:] {
				text := asText(later)
				if joined.flag.MatchString(text) && v.standsIn(text) {
					return action.Errorf(action.Invalid, "it stands in %s, where it would be run as code", action.Quote(action.Shorten(text, 40))).
						Then("make the flag and what follows it two words")
				}
				if scriptFile.MatchString(text) {
					break // The rest are the script's own.
				}
			}
		}
	}
	return nil
}

var scriptFile = regexp.MustCompile(`^(-m|[^-].*\.(py|[cm]?js))$`)

var option = regexp.MustCompile(`^[-+][\w-]*$`)

// pastOptions skips the options between a flag and its code, as in sh -c -- CODE or node -p -e CODE.
// It reads the words as they were written, so that a value cannot pass for an option.
func pastOptions(language string, written []any, at int) int {
	for (language == shell || language == javascript) && at < len(written)-1 {
		word, before := asText(written[at]), asText(written[at-1])
		namesOption := language == shell && option.MatchString(before) && !strings.HasPrefix(before, "--") && strings.ContainsAny(before, "oO")
		if !option.MatchString(word) && !namesOption { // -o takes a name, such as pipefail.
			break
		}
		at++
	}
	return at
}

// programName returns a program's name without its folder, on either system.
func programName(word any) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(asText(word), `\`, "/"))), ".exe")
}

// standsIn reports whether one of the variables has a placeholder in text.
func (v variables) standsIn(text string) bool {
	return slices.ContainsFunc(placeholder.FindAllStringSubmatch(text, -1), func(found []string) bool { _, known := v[found[1]]; return known })
}

var scriptFlag = regexp.MustCompile(`(?i)^[-/]f(ile)?$`)

// checkWindowsShell refuses a variable among the arguments of cmd or PowerShell, which join them all into code.
// It allows one in the word at code, which is quoted, and after PowerShell's -File.
func (v variables) checkWindowsShell(written, filled []any, code int) error {
	if len(filled) == 0 {
		return nil
	}
	program := programName(filled[0])
	if program != "cmd" && program != "pwsh" && program != "powershell" {
		return nil
	}
	for i := 1; i < len(written); i++ {
		switch word := asText(written[i]); {
		case program != "cmd" && (code == 0 || i < code) && scriptFlag.MatchString(word):
			return nil
		case (i != code || program == "cmd") && v.standsIn(word):
			return unsafe("in the command line of " + program)
		}
	}
	return nil
}
