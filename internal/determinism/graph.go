package determinism

import (
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A key identifies a node. It is the position of a function's or a variable's
// declaration, the negated position of a function for its results, or one of
// the constants below.
type key token.Pos

// The keys of nodes that have no declaration. No function starts this early in a file.
const (
	tickRoot  key = -1 // the callbacks that run in a tick
	setupRoot key = -2 // those that build the world before the first tick
	viewRoot  key = -3 // those that run once per frame
	noRoot    key = -4 // the callbacks that are not analyzed
	addendKey key = -5 // stands for any operand of an addition
)

func getResultKey(function key) key { return -function }

// A node is a function, or a variable that holds functions or has an initializer.
type node struct {
	references     []key    // the functions that it may call, and the variables that it reads
	dynamicMethods []string // the interface methods that it calls
	isSetup        bool     // it runs before any tick, as an initializer does

	violations []analysis.Diagnostic
	products   []product
	accesses   []access
	captures   []capture
}

// A graph is the nodes of one package, or of several merged. It is the
// analyzer's fact about a package.
type graph struct {
	nodes   map[key]*node
	methods map[string][]key // by name and signature
	// floatFlows gives where an unrounded product, a parameter or a result is used.
	floatFlows   map[key][]key
	ignoredLines map[token.Pos]bool
}

func newGraph() *graph {
	return &graph{map[key]*node{}, map[string][]key{}, map[key][]key{}, map[token.Pos]bool{}}
}

// AFact marks graph as an [analysis.Fact].
func (*graph) AFact() {}

func (g *graph) getNode(k key) *node {
	if g.nodes[k] == nil {
		g.nodes[k] = &node{}
	}
	return g.nodes[k]
}

func (g *graph) addReference(from, to key) {
	n := g.getNode(from)
	n.references = append(n.references, to)
}

func (g *graph) mergeGraph(other *graph) {
	for k, n := range other.nodes {
		own := g.getNode(k)
		*own = node{
			append(own.references, n.references...), append(own.dynamicMethods, n.dynamicMethods...), own.isSetup || n.isSetup,
			append(own.violations, n.violations...), append(own.products, n.products...),
			append(own.accesses, n.accesses...), append(own.captures, n.captures...),
		}
	}
	for name, methods := range other.methods {
		g.methods[name] = append(g.methods[name], methods...)
	}
	for k, uses := range other.floatFlows {
		g.floatFlows[k] = append(g.floatFlows[k], uses...)
	}
	maps.Copy(g.ignoredLines, other.ignoredLines)
}

// findReachable returns the nodes that the roots lead to. It enters setup nodes
// only if includeSetup is set.
func (g *graph) findReachable(includeSetup bool, roots ...key) map[key]*node {
	reached := map[key]*node{}
	for pending := roots; len(pending) > 0; {
		k := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		n := g.nodes[k]
		if n == nil || reached[k] != nil || n.isSetup && !includeSetup {
			continue
		}
		reached[k], pending = n, append(pending, n.references...)
		for _, method := range n.dynamicMethods {
			pending = append(pending, g.methods[method]...)
		}
	}
	return reached
}

func (g *graph) findDiagnostics() []analysis.Diagnostic {
	tickNodes, added := g.findReachable(false, tickRoot), g.findAddedValues()
	diagnostics := findStateDiagnostics(tickNodes, g.findReachable(false, viewRoot))
	// Setup code computes values that ticks use, so its arithmetic must be exact too.
	for k, n := range g.findReachable(true, tickRoot, setupRoot) {
		for _, violation := range n.violations {
			if tickNodes[k] != nil || violation.Category != categoryClock {
				diagnostics = append(diagnostics, violation)
			}
		}
		for _, product := range n.products {
			if added[product.key] {
				diagnostics = append(diagnostics, product.diagnostic)
			}
		}
	}
	return diagnostics
}

// findAddedValues returns the keys of floatFlows that lead to an addition.
func (g *graph) findAddedValues() map[key]bool {
	added := map[key]bool{addendKey: true}
	for previousCount := 0; len(added) > previousCount; {
		previousCount = len(added)
		for k, uses := range g.floatFlows {
			if slices.ContainsFunc(uses, func(use key) bool { return added[use] }) {
				added[k] = true
			}
		}
	}
	return added
}
