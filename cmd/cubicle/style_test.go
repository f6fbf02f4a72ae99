package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"testing"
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
