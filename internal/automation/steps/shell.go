package steps

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cubicle-computer/cubicle/action"
)

// script is a shell script whose slots are being protected. Each value is given to a variable ahead of
// the code, so the shell itself runs none. The checks are of what the script hands a value on to.
type script struct {
	*slots
	// path holds the nodes from the file down to the one that is being visited.
	path []syntax.Node
	// setNames holds the words that may name a variable which the script sets.
	setNames map[string]bool
	// assignments come before the code.
	assignments strings.Builder
	// kept holds the slots whose value goes into a variable or a pipe, each with the text around it.
	kept map[*slot]string
	// reached holds the limits of the places that such a value may get to from there.
	reached []reach
}

type reach struct {
	*limit
	around string
	// isInput says that a program reads it from a pipe, where a value that stands alone is data.
	isInput bool
}

// protectShell sets a variable for each value, ahead of the code.
func (s *slots) protectShell(code string) (head string, failure error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(code), "")
	if err != nil {
		return "", action.Errorf(action.Invalid, "it has variables, and cannot be read as bash: %v", err).Then(`mend it, or add "language": "powershell"`)
	}
	sc := &script{slots: s, setNames: setNames(file), kept: map[*slot]string{}}
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			sc.path = sc.path[:len(sc.path)-1]
			return true
		}
		sc.path = append(sc.path, node)
		if failure == nil {
			failure = sc.visit(node)
		}
		return true
	})
	if failure != nil {
		return "", failure
	}
	err = s.each(code, func(at *slot, _ string) error {
		if !at.placed { // It is in a comment.
			at.value = ""
		}
		return sc.checkKept(at)
	})
	return s.add("", sc.assignments.String()), err
}

// setNames returns every word of a script but those that only read a variable, and each function's name with ().
func setNames(file *syntax.File) map[string]bool {
	names, read := map[string]bool{}, map[*syntax.Lit]bool{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.ParamExp:
			read[node.Param] = node.Exp == nil // ${name:=value} sets it too.
		case *syntax.FuncDecl:
			if node.Name != nil {
				names[node.Name.Value+"()"] = true
			}
		case *syntax.Lit:
			names[node.Value] = names[node.Value] || !read[node]
		}
	}
	return names
}

var shellParameter = regexp.MustCompile(`^([1-9]\d*|[@*_]|REPLY|MAPFILE|BASH_REMATCH)$`)

func (sc *script) visit(node syntax.Node) error {
	switch node := node.(type) {
	case *syntax.CallExpr:
		return sc.visitCall(node)
	case *syntax.SglQuoted:
		if node.Dollar {
			return sc.place(node.Value, `'"${%s}"$'`)
		}
		return sc.place(node.Value, `'"${%s}"'`)
	case *syntax.Lit:
		_, owner := sc.word()
		_, isArgument := owner.(*syntax.CallExpr)
		if !isArgument && sc.limitHere("") == inFormula && !marker.MatchString(node.Value) && !inFormula.allowed.MatchString(node.Value) {
			sc.reached = append(sc.reached, reach{limit: inArgument, around: "'"}) // Arithmetic reads a variable as a formula.
		}
		return sc.place(node.Value, sc.variableForm())
	case *syntax.ParamExp:
		if node.Param == nil || sc.setNames[node.Param.Value] || shellParameter.MatchString(node.Param.Value) {
			sc.reachHere(node)
		}
	case *syntax.CmdSubst, *syntax.ProcSubst:
		sc.reachHere(node)
	case *syntax.DeclClause:
		if slices.ContainsFunc(node.Args, func(a *syntax.Assign) bool { return a.Name == nil && strings.ContainsAny(textOf(a.Value), "in") }) {
			sc.reached = append(sc.reached, reach{limit: inArgument, around: "'"}) // With -i or -n, an assignment is read as a formula.
		}
	}
	return nil
}

// inside reports whether one of the last few nodes of a path has the type N.
func inside[N syntax.Node](path []syntax.Node, few int) bool {
	return slices.ContainsFunc(path[max(len(path)-few, 0):], func(node syntax.Node) bool {
		_, is := node.(N)
		return is
	})
}

// visitCall checks the values in a command's words, and notes what it may do with its input.
func (sc *script) visitCall(call *syntax.CallExpr) error {
	words := wordsOf(call)
	if slices.ContainsFunc(sc.path, isFed) {
		sc.reachInput(words)
	}
	for i, word := range words {
		language := languageAt(words, i)
		if language == python || language == javascript {
			err := sc.protectLiterals(language, word)
			if err != nil {
				return err
			}
			continue
		}
		err := sc.each(word, func(at *slot, before string) error { return limitAt(words, i, before).check(at, word) })
		if err != nil {
			return err
		}
	}
	return nil
}

// isFed reports whether a node joins commands by a pipe, or gives one a here-document or the like.
func isFed(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.BinaryCmd:
		return node.Op == syntax.Pipe || node.Op == syntax.PipeAll
	case *syntax.Stmt:
		return slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool {
			return r.Hdoc != nil || r.Op == syntax.WordHdoc || strings.Contains(textOf(r.Word), expansion) && r.Op == syntax.RdrIn
		})
	}
	return false
}

// word returns the innermost word that is being visited, and the node that it is a part of.
func (sc *script) word() (*syntax.Word, syntax.Node) {
	for i, node := range slices.Backward(sc.path) {
		if word, ok := node.(*syntax.Word); ok {
			return word, sc.path[i-1]
		}
	}
	return nil, nil
}

// limitHere returns the limit for a value in the word that is being visited. before is the part of it that comes first.
func (sc *script) limitHere(before string) *limit {
	word, owner := sc.word()
	isText := false
	switch owner := owner.(type) {
	case nil:
		return inCommand
	case *syntax.CallExpr:
		return limitAt(wordsOf(owner), slices.Index(owner.Args, word), before)
	case *syntax.Redirect, *syntax.WordIter, *syntax.CaseClause, *syntax.CaseItem, *syntax.TestClause, *syntax.ParenTest:
		isText = true
	case *syntax.Assign:
		isText = word == owner.Value && owner.Name != nil
	case *syntax.ArrayElem:
		isText = word == owner.Value
	case *syntax.ParamExp:
		isText = owner.Exp != nil && word == owner.Exp.Word || owner.Repl != nil && (word == owner.Repl.Orig || word == owner.Repl.With)
	case *syntax.BinaryTest:
		isText = owner.Op < syntax.TsEql || owner.Op > syntax.TsGtr
	case *syntax.UnaryTest:
		isText = owner.Op != syntax.TsVarSet && owner.Op != syntax.TsRefVar
	}
	if isText {
		return nil
	}
	return inFormula
}

// reachHere notes that an expansion may bring a kept value into the word that is being visited.
func (sc *script) reachHere(node syntax.Node) {
	word, owner := sc.word()
	var before strings.Builder
	writeParts(&before, word.Parts, node, escapedOutside)
	limit := sc.limitHere(before.String())
	call, isArgument := owner.(*syntax.CallExpr)
	_, isPipe := node.(*syntax.ProcSubst)
	switch {
	case isArgument && isPipe:
		sc.reachInput(wordsOf(call)[:slices.Index(call.Args, word)])
	case !isArgument && limit == inFormula:
		limit = inArgument
	}
	sc.reached = append(sc.reached, reach{limit: limit, around: textOf(word)})
}

// reachInput notes that a kept value may be read by a command.
func (sc *script) reachInput(words []string) {
	limit := inputLimit(words)
	sc.reached = append(sc.reached, reach{limit: limit, isInput: limit == inArgument})
}

// variableForm returns how a variable is written in the place of the plain text that is being visited, or "" if none can be.
func (sc *script) variableForm() string {
	word, owner := sc.word()
	redirect, _ := owner.(*syntax.Redirect)
	isDocument := redirect != nil && redirect.Hdoc == word
	switch {
	case isDocument && textOf(redirect.Word) != redirect.Word.Lit():
		return ""
	case isDocument, inside[*syntax.DblQuoted](sc.path, 3) && !inside[*syntax.Word](sc.path, 2):
		return "${%s}"
	}
	return `"${%s}"`
}

// place checks the slots of a piece of plain text, and makes each a variable that is written in that form.
func (sc *script) place(text, form string) error {
	return sc.each(text, func(at *slot, before string) error {
		word, owner := sc.word()
		_, isArgument := owner.(*syntax.CallExpr)
		at.placed = true
		if !isArgument && sc.limitHere(before) != nil { // visitCall has checked an argument.
			return sc.limitHere(before).check(at, "")
		}
		if !isArgument || sc.isKept() {
			sc.kept[at] = textOf(word)
		}
		if form == "" {
			return checkDocumentLine(at, textOf(owner.(*syntax.Redirect).Word))
		}
		value, name := AsText(at.value), sc.variableFor(at)
		at.value = fmt.Sprintf(form, name)
		trimmed := strings.TrimSuffix(value, "\n")
		switch {
		case form[0] != '\'' && before == "" && inside[*syntax.ParamExp](sc.path, 2): // It follows a dollar sign, as a price does.
			at.value, value = "{"+name+"}", "$"+value
		case form == `"${%s}"` && inCommand.allowed.MatchString(trimmed): // Outside quotes, a word that a command printed loses its line end.
			value = trimmed
		}
		fmt.Fprintf(&sc.assignments, "%s='%s'; ", name, strings.ReplaceAll(value, "'", `'\''`))
		return nil
	})
}

// checkDocumentLine refuses a value that could end the here-document that it is written into.
func checkDocumentLine(at *slot, delimiter string) error {
	text := strings.TrimLeft(at.text, "\t")
	if strings.Contains(text, "\n") || len(text) > 0 && (strings.HasPrefix(delimiter, text) || strings.HasSuffix(delimiter, text)) {
		return action.Errorf(action.Invalid, "%s could end the here-document that it stands in", at.written).
			Then("take the quotes off %s, or use stdin", delimiter)
	}
	return nil
}

// isKept reports whether the argument that is being visited may come out again, as a command's output or a function's parameter.
func (sc *script) isKept() bool {
	_, owner := sc.word()
	words := wordsOf(owner.(*syntax.CallExpr))
	return words[0] == "set" || words[0] == "printf" && slices.Contains(words, "-v") || sc.setNames[words[0]+"()"] ||
		slices.ContainsFunc(sc.path, isFed) || inside[*syntax.CmdSubst](sc.path, len(sc.path)) || inside[*syntax.ProcSubst](sc.path, len(sc.path))
}

// checkKept holds a value that went into a variable or a pipe to the limit of each place that it may reach.
func (sc *script) checkKept(at *slot) error {
	around, isKept := sc.kept[at]
	for _, r := range sc.reached {
		if !isKept || r.isInput && plainName.MatchString(around) {
			continue
		}
		err := r.check(&slot{written: at.written, text: at.text, unknown: at.unknown}, around+r.around)
		if err != nil {
			return err
		}
	}
	return nil
}

// expansion stands, in a word's text, for what the shell works out.
const expansion = "cubicle_expansion"

func wordsOf(call *syntax.CallExpr) (words []string) {
	for _, word := range call.Args {
		words = append(words, textOf(word))
	}
	return words
}

// textOf returns a word as its program gets it.
func textOf(word *syntax.Word) string {
	var out strings.Builder
	if word != nil {
		writeParts(&out, word.Parts, nil, escapedOutside)
	}
	return out.String()
}

var (
	escapedOutside  = regexp.MustCompile(`(?s)\\(.)`)
	escapedInQuotes = regexp.MustCompile("\\\\([\"\\\\$`])")
)

// writeParts writes a word's parts without their quotes, up to the part end. It reports whether it came to that.
func writeParts(out *strings.Builder, parts []syntax.WordPart, end syntax.Node, escaped *regexp.Regexp) bool {
	for _, part := range parts {
		if part == end {
			return true
		}
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(escaped.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			out.WriteString(part.Value)
		case *syntax.DblQuoted:
			if writeParts(out, part.Parts, end, escapedInQuotes) {
				return true
			}
		case *syntax.ParamExp:
			out.WriteString(expansion)
			if part.Param != nil { // A placeholder that follows a variable is read as more of its name.
				out.WriteString(strings.Join(marker.FindAllString(part.Param.Value, -1), ""))
			}
		default:
			out.WriteString(expansion)
		}
	}
	return false
}
