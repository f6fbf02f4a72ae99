package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// isTested reports whether the statement in an if's header only gives a value to something that the condition reads.
func isTested(s *ast.IfStmt) bool {
	assign, ok := s.Init.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN {
		return ok && assign.Tok == token.DEFINE
	}
	for node := range ast.Preorder(s.Cond) {
		read, ok := node.(ast.Expr)
		if ok && slices.ContainsFunc(assign.Lhs, func(set ast.Expr) bool { return types.ExprString(set) == types.ExprString(read) }) {
			return true
		}
	}
	return false
}

func TestIfHeadersHoldOnlyWhatTheyTest(t *testing.T) {
	files := token.NewFileSet()
	headers := 0
	for _, file := range sources(t) {
		source, err := parser.ParseFile(files, path.Join("../..", file), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(source) {
			s, ok := node.(*ast.IfStmt)
			if !ok || s.Init == nil {
				continue
			}
			headers++
			if !isTested(s) {
				t.Errorf("%s: put the header's first statement on a line of its own", files.Position(s.Pos()))
			}
		}
	}
	if headers == 0 {
		t.Fatal("the source was not read")
	}
}

// maxLineLength is in characters, of which a tab is one.
const maxLineLength = 160

// unbreakableLines gives the numbers of the lines that hold any part of a raw string, as a struct tag is.
func unbreakableLines(files *token.FileSet, source *ast.File) map[int]bool {
	lines := map[int]bool{}
	for node := range ast.Preorder(source) {
		literal, ok := node.(*ast.BasicLit)
		if !ok || !strings.HasPrefix(literal.Value, "`") {
			continue
		}
		first := files.Position(literal.Pos()).Line
		for i := range strings.Count(literal.Value, "\n") + 1 {
			lines[first+i] = true
		}
	}
	return lines
}

func TestLinesAreShort(t *testing.T) {
	files := token.NewFileSet()
	for _, file := range sources(t) {
		text, err := os.ReadFile(path.Join("../..", file))
		if err != nil {
			t.Fatal(err)
		}
		source, err := parser.ParseFile(files, file, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if ast.IsGenerated(source) {
			continue
		}
		unbreakable := unbreakableLines(files, source)
		for i, line := range strings.Split(string(text), "\n") {
			if length := utf8.RuneCountInString(line); length > maxLineLength && !unbreakable[i+1] {
				t.Errorf("%s:%d: break this line of %d characters; the most is %d", file, i+1, length, maxLineLength)
			}
		}
	}
}
