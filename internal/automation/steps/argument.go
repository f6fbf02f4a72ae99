package steps

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// A program may read any of its arguments as code. So a value is free only where that is known not to
// happen: with a program that takes nothing but text, or as an argument of its own. Elsewhere it must
// be too plain to end a quote or to begin a statement.

const formThatWorks = `pass it as an argument of its own, or through env or stdin, ` +
	`as in {"argv": ["python3", "-c", "import sys; print(sys.argv[1])", "{{NAME}}"]}`

// limit is what a value may hold in some place. The nil limit allows any text.
type limit struct {
	allowed *regexp.Regexp
	// place and holds complete the refusal.
	place, holds string
	// noOption says that the value begins an argument, so that the program could take it for an option.
	noOption bool
}

var (
	inArgument = &limit{
		allowed: regexp.MustCompile(`^[\pL\pM\pN _.,:@%+=/-]*$`),
		place:   "inside what another program reads",
		holds:   "letters, digits, spaces and _.,:@%+=/-",
	}
	inQuotes  = &limit{allowed: regexp.MustCompile(`^[\pL\pM\pN _.-]*$`), place: "inside another program's code", holds: "letters, digits, spaces and _.-"}
	inCommand = &limit{allowed: regexp.MustCompile(`^[\pL\pM\pN_.@/-]*$`), place: "where it would be run", holds: "one plain word"}
	inFormula = &limit{allowed: regexp.MustCompile(`^-?\d+(\.\d+)?$`), place: "in arithmetic or other code, outside quotes", holds: "a number"}

	startsOption = regexp.MustCompile(`^--?\pL`)
)

// check refuses a value that is over the limit. An apostrophe passes in a text that has no other, where it can end nothing.
func (l *limit) check(at *slot, around string) error {
	text := at.text
	if l != nil && l.noOption && startsOption.MatchString(text) {
		return action.Errorf(action.Invalid, "%s begins an argument, so %s would be read as an option", at.written, action.Quote(action.Shorten(text, 60))).
			Then("put -- before that argument, or write it as ./%[1]s or --option=%[1]s", at.written)
	}
	if l == inFormula || l == inCommand {
		text = strings.TrimSuffix(text, "\n") // As a command prints it.
		at.value = text
	} else if !strings.Contains(around, "'") {
		text = strings.ReplaceAll(text, "'", "")
	}
	if l == nil || l.allowed == nil || at.unknown || l.allowed.MatchString(text) {
		return nil
	}
	return action.Errorf(action.Invalid, "%s stands %s, so it can hold only %s, and not %s", at.written, l.place, l.holds,
		action.Quote(action.Shorten(at.text, 60))).Then(formThatWorks)
}

var (
	// textPrograms run none of their arguments, and none of their input.
	textPrograms = regexp.MustCompile(`^(echo|printf|cat|tee|cp|mv|rm|ls|ln|cd|mkdir|rmdir|touch|chmod|chown|stat|du|test|\[|cmp|diff|[ef]?grep|` +
		`head|tail|wc|cut|tr|sort|uniq|rev|basename|dirname|realpath|readlink|date|base64|(md5|sha\d+)sum|true|false|:|notify-send|logger|xclip|xsel)$`)
	// commandPrograms join their arguments into a command.
	commandPrograms = regexp.MustCompile(`^(eval|trap|alias|ssh|watch|parallel|cmd|pwsh|powershell)$`)
	// commandReaders run what they read.
	commandReaders = regexp.MustCompile(`^(ssh|source|\.|at|batch|crontab)$`)
	// filterPrograms take code as their first operand.
	filterPrograms = regexp.MustCompile(`^([gmn]?awk|sed)$`)
	// otherInterpreters have a language in which even a plain word can do harm.
	otherInterpreters = regexp.MustCompile(`^(perl|ruby|php|lua|rscript|tclsh|expect|julia|deno|bun|osascript|python|node)(js)?[\d.]*$`)

	// codeFlag matches what comes before code with most programs, and interpreterFlag with an interpreter, in its word or the one before.
	codeFlag        = regexp.MustCompile(`^(-[ce] |--(eval|exec|execute|(session-)?command)[ =])`)
	interpreterFlag = regexp.MustCompile(`^(-[a-zA-Z0-9]{0,4}[ceEr]|--print)`)
	scriptFile      = regexp.MustCompile(`(?i)^(-m|[-/]f(ile)?|[^-].*\.(py|[cm]?js|pl|rb|php|lua|sh))$`)
	option          = regexp.MustCompile(`^[-+][\w-]*$`)
	// plainName is a path, an address or an option's value, which has no quote to end and no second word.
	plainName = regexp.MustCompile(`^[\pL\pN_.,:@%+=/?&#~\\-]*$`)
)

// interpreters holds the programs in whose code any value can be written as text, each with the flag that comes before it.
var interpreters = []struct {
	language      string
	program, flag *regexp.Regexp
}{
	{shell, regexp.MustCompile(`^((ba|da|z|k|a)?sh|su|runuser)$`), regexp.MustCompile(`^(-[a-zA-Z]*c[a-zA-Z]*|--command)$`)},
	{powershell, regexp.MustCompile(`^(pwsh|powershell)$`), regexp.MustCompile(`(?i)^[-/]c(ommand)?$`)},
	{python, regexp.MustCompile(`^python[\d.]*$`), regexp.MustCompile(`^-[a-zA-Z]*c$`)},
	{javascript, regexp.MustCompile(`^node(js)?$`), regexp.MustCompile(`^(-[ep]+|--eval|--print)$`)},
}

// programName returns a program's name without its folder, on either system.
func programName(word string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/"))), ".exe")
}

// lastProgram returns the index of the last word that names one of the programs, or -1.
// It need not be the first word, which may be sudo, env or timeout.
func lastProgram(words []string, programs *regexp.Regexp) int {
	for i, word := range slices.Backward(words) {
		if programs.MatchString(programName(word)) {
			return i
		}
	}
	return -1
}

func lastInterpreter(words []string) int {
	return max(lastProgram(words, otherInterpreters), lastProgram(words, interpreters[0].program), lastProgram(words, interpreters[1].program))
}

func takesOnlyText(words []string) bool {
	if len(words) > 1 && words[0] == "sudo" {
		words = words[1:]
	}
	return len(words) > 0 && textPrograms.MatchString(programName(words[0]))
}

// protectArgument makes the values in one word of a command line safe, or refuses them. It returns what must come before the word.
func (s *slots) protectArgument(words []string, i int) (head string, _ error) {
	if !marker.MatchString(words[i]) {
		return "", nil
	}
	language := languageAt(words, i)
	if language != "" {
		return s.protect(language, words[i])
	}
	return "", s.each(words[i], func(at *slot, before string) error {
		return limitAt(words, i, before).check(at, words[i])
	})
}

// languageAt returns the language of a word that one of the interpreters runs, or "".
func languageAt(words []string, i int) string {
	if takesOnlyText(words) {
		return ""
	}
	for _, in := range interpreters {
		start := lastProgram(words[:i], in.program)
		if start < 0 || lastProgram(words[:start], commandPrograms) >= 0 {
			continue
		}
		options := words[start+1 : i]
		flag := slices.IndexFunc(options, in.flag.MatchString)
		if flag >= 0 && !slices.ContainsFunc(options[:flag], scriptFile.MatchString) && onlyOptions(options[flag:], "oO") {
			return in.language
		}
	}
	return ""
}

// onlyOptions reports whether words are options, or the values of those that end in one of the letters.
func onlyOptions(words []string, letters string) bool {
	isValue := false
	for _, word := range words {
		if !isValue && !strings.HasPrefix(word, "-") && !option.MatchString(word) {
			return false
		}
		isValue = !isValue && option.MatchString(word) && !strings.HasPrefix(word, "--") && strings.ContainsAny(word[len(word)-1:], letters)
	}
	return !isValue
}

// limitAt returns the limit for a value in word i of a command line. before is the part of the word that comes before it.
func limitAt(words []string, i int, before string) *limit {
	word, earlier := words[i], words[:i]
	quote, _ := openQuote("", before)
	inCode := func(unquoted *limit) *limit {
		if quote != "" {
			return inQuotes
		}
		return unquoted
	}
	filter := lastProgram(earlier, filterPrograms)
	interpreter := lastInterpreter(earlier)
	follows := func(flag *regexp.Regexp) bool {
		return flag.MatchString(before) || i > 0 && flag.MatchString(words[i-1]+" ") && option.MatchString(words[i-1])
	}
	afterFlag := follows(codeFlag) || interpreter >= 0 && follows(interpreterFlag)
	hasScript := interpreter >= 0 && slices.ContainsFunc(earlier[interpreter:], scriptFile.MatchString)
	command := lastProgram(earlier, commandPrograms)
	switch {
	case i == 0 && (word == marker.FindString(word) || !plainName.MatchString(word)):
		return inCommand
	case i == 0:
		return nil
	case takesOnlyText(words):
		return asOperand(nil, earlier, before)
	case languageAt(words, i) != "":
		return inCode(inCommand)
	case filter >= 0 && (afterFlag || onlyOptions(earlier[filter+1:], "vF")):
		if programName(words[filter]) == "sed" {
			return inQuotes
		}
		return inCode(inFormula)
	case command >= 0 && !runsScriptFile(words[command:i]):
		return inCode(inCommand)
	case afterFlag && !hasScript && lastProgram(earlier, otherInterpreters) >= 0:
		return inCode(inFormula)
	case afterFlag && !hasScript:
		return inCode(inCommand)
	case hasScript && plainName.MatchString(word):
		return nil
	case plainName.MatchString(word):
		return asOperand(nil, earlier, before)
	}
	return asOperand(inArgument, earlier, before)
}

// asOperand adds to a limit that the value is no option, as git's --upload-pack and perl's -e are, which run their text.
func asOperand(l *limit, earlier []string, before string) *limit {
	program := programName(earlier[0])
	prints := program == "echo" || program == "[" || program == "test" || program == "printf" && len(earlier) > 1
	if before != "" || prints || slices.Contains(earlier, "--") || followsCode(earlier) {
		return l
	}
	operand := *cmp.Or(l, &limit{})
	operand.noOption = true
	return &operand
}

// followsCode reports whether the words hold a script for a shell or for Python, which read no options after that.
func followsCode(words []string) bool {
	for i := range words {
		language := languageAt(words, i)
		if language == shell || language == python {
			return true
		}
	}
	return false
}

// runsScriptFile reports whether PowerShell gives the words that follow to a script.
func runsScriptFile(words []string) bool {
	powerShell := interpreters[1]
	return powerShell.program.MatchString(programName(words[0])) &&
		slices.ContainsFunc(words, scriptFile.MatchString) && !slices.ContainsFunc(words, powerShell.flag.MatchString)
}

// inputLimit returns the limit for what is piped into a command.
func inputLimit(words []string) *limit {
	if len(words) == 0 || takesOnlyText(words) || filterPrograms.MatchString(programName(words[0])) {
		return nil
	}
	interpreter := lastInterpreter(words)
	if interpreter >= 0 && (onlyOptions(words[interpreter+1:], "") || slices.Contains(words, "xargs")) || commandReaders.MatchString(words[0]) {
		return inCommand
	}
	return inArgument
}
