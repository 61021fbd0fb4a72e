// Package determinism finds code that can make a game's simulation differ
// between two runs or two processors.
//
// [Analyzer] builds a graph of each package's functions, in which a function
// lists its violations and what it refers to, and reports the violations that
// are reachable from a tick. [Check] loads a game and runs it. docs/determinism.md
// describes each rule.
package determinism

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports nondeterminism in code that a tick can reach.
//
// A callee is in the same package as its caller or in one that it imports, so a
// diagnostic can lie in an imported package. The facts hold token positions, so
// the driver must analyze all packages in one process with one file set.
var Analyzer = &analysis.Analyzer{
	Name:             "determinism",
	Doc:              "report code reachable from a tick that can differ between runs or processors",
	Run:              runAnalysis,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(graph)},
}

// The categories of diagnostics.
const (
	categoryFusion = "fusion"
	categoryMath   = "math"
	categoryOrder  = "order"
	categoryClock  = "clock"
	categoryRandom = "random"
	categoryState  = "state"
)

// ignoreDirective starts a comment that silences one line.
const ignoreDirective = "akgl:ignore"

func runAnalysis(pass *analysis.Pass) (_ any, err error) {
	if len(pass.TypeErrors) > 0 {
		// The type information of such code has gaps, which must not crash akglgen check.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("cannot analyze %s until it compiles: %v", pass.Pkg.Path(), cause)
			}
		}()
	}
	merged := newGraph()
	pass.ExportPackageFact(buildGraph(pass))
	for _, fact := range pass.AllPackageFacts() {
		merged.mergeGraph(fact.Fact.(*graph))
	}
	diagnostics := slices.DeleteFunc(merged.findDiagnostics(), func(d analysis.Diagnostic) bool {
		// Silencing a variable's declaration silences every use of it.
		return merged.ignoredLines[getLineStart(pass.Fset, d.Pos)] || len(d.Related) > 0 && merged.ignoredLines[getLineStart(pass.Fset, d.Related[0].Pos)]
	})
	slices.SortFunc(diagnostics, func(a, b analysis.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), strings.Compare(a.Message, b.Message))
	})
	for _, diagnostic := range diagnostics {
		pass.Report(diagnostic)
	}
	return nil, nil
}

func getLineStart(fileSet *token.FileSet, pos token.Pos) token.Pos {
	file := fileSet.File(pos)
	if file == nil {
		return token.NoPos
	}
	return file.LineStart(file.PositionFor(pos, false).Line)
}

// addIgnoredLines records the line of each directive that follows code, and the
// line after the comment group of each other one.
func (g *graph) addIgnoredLines(fileSet *token.FileSet, file *ast.File) {
	var codeLines map[token.Pos]bool
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(strings.TrimSpace(comment.Text[2:]), ignoreDirective) {
				continue
			}
			if codeLines == nil {
				codeLines = findCodeLines(fileSet, file)
			}
			line := getLineStart(fileSet, comment.Pos())
			if tokenFile := fileSet.File(line); !codeLines[line] {
				line = tokenFile.LineStart(min(tokenFile.PositionFor(group.End(), false).Line+1, tokenFile.LineCount()))
			}
			g.ignoredLines[line] = true
		}
	}
	if codeLines == nil {
		return
	}
	// Silencing a struct type silences the declarations of its fields.
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.TypeSpec); ok && g.ignoredLines[getLineStart(fileSet, spec.Pos())] {
			for inner := range ast.Preorder(spec.Type) {
				g.ignoredLines[getLineStart(fileSet, inner.Pos())] = true
			}
		}
	}
}

// findCodeLines returns the start of each line on which a syntax node starts or ends.
func findCodeLines(fileSet *token.FileSet, file *ast.File) map[token.Pos]bool {
	lines := map[token.Pos]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		if _, isComment := n.(*ast.CommentGroup); n == nil || isComment {
			return false
		}
		lines[getLineStart(fileSet, n.Pos())], lines[getLineStart(fileSet, n.End()-1)] = true, true
		return true
	})
	return lines
}
