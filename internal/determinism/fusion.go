package determinism

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// Go may fuse a multiplication with an addition that uses its result, unless an
// explicit conversion lies between them. It does so through variables, fields
// and inlined calls. This file follows each product along those paths. A
// product's key is the position of its operator.

// vectorMethods gives, for each method of geom's vectors that adds its receiver
// to something, whether it also adds its first argument.
var vectorMethods = map[string]bool{"Add": true, "Sub": true, "Lerp": true, "AddScaled": false}

// trackFusion is called for n after its children.
func (b *builder) trackFusion(n ast.Node) {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ADD || n.Op == token.SUB {
			b.addFloatFlow(n.X, addendKey)
			b.addFloatFlow(n.Y, addendKey)
		} else if b.isProduct(n) {
			b.addProduct(n)
		}
	case *ast.IncDecStmt:
		b.addFloatFlow(n.X, addendKey)
		b.setUnrounded(n.X, nil)
	case *ast.AssignStmt:
		b.trackAssignment(n)
	case *ast.ValueSpec:
		for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
			b.setUnrounded(n.Names[i], b.findUnrounded(n.Values[min(i, len(n.Values)-1)]))
		}
	case *ast.ReturnStmt:
		b.trackReturn(n)
	case *ast.CallExpr:
		b.trackArguments(n)
	}
}

// beginBranch and endBranch enclose the visit of n. If n is a block or a case that
// ends in a return, its assignments do not reach the code after it.
func (b *builder) beginBranch(n ast.Node) {
	var body []ast.Stmt
	switch n := n.(type) {
	case *ast.BlockStmt:
		body = n.List
	case *ast.CaseClause:
		body = n.Body
	}
	if len(body) == 0 {
		return
	}
	if _, returns := body[len(body)-1].(*ast.ReturnStmt); returns {
		b.getScope().unroundedBefore[n] = maps.Clone(b.getScope().unrounded)
	}
}

func (b *builder) endBranch(n ast.Node) {
	if before, ok := b.getScope().unroundedBefore[n]; ok {
		b.getScope().unrounded = before
	}
}

func (b *builder) trackAssignment(n *ast.AssignStmt) {
	values := make([][]key, len(n.Lhs))
	switch target, operand := n.Lhs[0], n.Rhs[0]; n.Tok {
	case token.ADD_ASSIGN, token.SUB_ASSIGN:
		b.addFloatFlow(target, addendKey)
		b.addFloatFlow(operand, addendKey)
	case token.MUL_ASSIGN:
		if canBeFloat(b.info.TypeOf(target)) && !b.isPowerOfTwo(operand) {
			b.addCompoundProduct(n)
			values[0] = []key{key(n.TokPos)}
		}
	case token.ASSIGN, token.DEFINE:
		for i := range values {
			values[i] = b.findUnrounded(n.Rhs[min(i, len(n.Rhs)-1)])
		}
	}
	for i, target := range n.Lhs {
		b.setUnrounded(target, values[i])
	}
}

// trackReturn omits a parameter that is returned, which would connect every
// caller's argument to every other caller's use of the result.
func (b *builder) trackReturn(n *ast.ReturnStmt) {
	s, results := b.getScope(), n.Results
	if declaration, ok := s.syntax.(*ast.FuncDecl); ok && len(results) == 0 && declaration.Type.Results != nil {
		for _, field := range declaration.Type.Results.List {
			for _, name := range field.Names {
				results = append(results, name)
			}
		}
	}
	for _, result := range results {
		for _, value := range b.findUnrounded(result) {
			if !s.hasParameter(value) {
				b.floatFlows[value] = append(b.floatFlows[value], getResultKey(s.key))
			}
		}
	}
}

func (s *scope) hasParameter(k key) bool {
	declaration, ok := s.syntax.(*ast.FuncDecl)
	return ok && key(declaration.Pos()) <= k && k < key(declaration.Body.Pos())
}

func (b *builder) trackArguments(call *ast.CallExpr) {
	callee := typeutil.StaticCallee(b.info, call)
	if callee == nil {
		return
	}
	selector, isSelector := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if addsArgument, ok := vectorMethods[callee.Name()]; ok && isSelector && getPackagePath(callee) == modulePrefix+"narrowphase/geom" {
		if b.addFloatFlow(selector.X, addendKey); addsArgument && len(call.Args) > 0 {
			b.addFloatFlow(call.Args[0], addendKey)
		}
	}
	for i, argument := range call.Args {
		if parameter := getParameter(callee, i); parameter != nil && !b.isForeign(callee) {
			b.addFloatFlow(argument, key(parameter.Pos()))
		}
	}
}

func (b *builder) addFloatFlow(value ast.Expr, use key) {
	for _, source := range b.findUnrounded(value) {
		b.floatFlows[source] = append(b.floatFlows[source], use)
	}
}

func (b *builder) setUnrounded(target ast.Expr, values []key) {
	held, text := b.getScope().unrounded, types.ExprString(ast.Unparen(target))
	maps.DeleteFunc(held, func(other string, _ []key) bool { return other == text || strings.HasPrefix(other, text+".") })
	if len(values) > 0 {
		held[text] = values
	}
}

// findUnrounded returns the products, parameters and results that e may be, or
// have as a field, with no rounding in between.
func (b *builder) findUnrounded(e ast.Expr) (sources []key) {
	t := b.info.TypeOf(e)
	if _, isStruct := getUnderlying(t).(*types.Struct); !isStruct && !canBeFloat(t) {
		if _, isTuple := t.(*types.Tuple); !isTuple {
			return nil
		}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		if b.isProduct(e) {
			return []key{key(e.OpPos)}
		}
	case *ast.UnaryExpr:
		return b.findUnrounded(e.X)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			sources = append(sources, b.findUnrounded(element)...)
		}
	case *ast.CallExpr:
		if callee := typeutil.StaticCallee(b.info, e); callee != nil && !b.isForeign(callee) {
			return []key{getResultKey(key(callee.Pos()))}
		}
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return b.findStoredValues(e)
	}
	return sources
}

// findStoredValues is findUnrounded for a variable, a field or an element.
func (b *builder) findStoredValues(e ast.Expr) (sources []key) {
	text := types.ExprString(e)
	for held, values := range b.getScope().unrounded {
		if held == text || strings.HasPrefix(held, text+".") || strings.HasPrefix(text, held+".") {
			sources = append(sources, values...)
		}
	}
	if name, ok := e.(*ast.Ident); ok {
		if variable := b.findVariable(name); variable != nil && variable.Kind() == types.ParamVar && sources == nil {
			return []key{key(variable.Pos())}
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

// isProduct reports whether e is a floating-point multiplication that may round.
func (b *builder) isProduct(e *ast.BinaryExpr) bool {
	return e.Op == token.MUL && b.info.Types[e].Value == nil && canBeFloat(b.info.TypeOf(e)) && !b.isPowerOfTwo(e.X) && !b.isPowerOfTwo(e.Y)
}

// isPowerOfTwo reports whether e is a constant by which multiplication is exact,
// so that fusing changes nothing.
func (b *builder) isPowerOfTwo(e ast.Expr) bool {
	value := b.info.Types[e].Value
	if value == nil || constant.ToFloat(value).Kind() != constant.Float {
		return false
	}
	number, _ := constant.Float64Val(constant.ToFloat(value))
	fraction, _ := math.Frexp(number)
	return math.Abs(fraction) == 0.5 || number == 0
}

func (b *builder) getConversionName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == b.pass.Pkg {
			return ""
		}
		return p.Name()
	})
}

// addProduct records a multiplication, with the edit that rounds it.
func (b *builder) addProduct(n *ast.BinaryExpr) {
	conversion, text := b.getConversionName(b.info.TypeOf(n)), types.ExprString(n)
	b.recordProduct(key(n.OpPos), n, text, conversion+"("+text+")", []analysis.TextEdit{
		{Pos: n.Pos(), End: n.Pos(), NewText: []byte(conversion + "(")},
		{Pos: n.End(), End: n.End(), NewText: []byte(")")},
	})
}

// addCompoundProduct is addProduct for x *= y.
func (b *builder) addCompoundProduct(n *ast.AssignStmt) {
	target, operand := types.ExprString(n.Lhs[0]), types.ExprString(n.Rhs[0])
	prefix, suffix := "= "+b.getConversionName(b.info.TypeOf(n.Lhs[0]))+"("+target+" * ", ")"
	if _, isBinary := n.Rhs[0].(*ast.BinaryExpr); isBinary {
		prefix, suffix = prefix+"(", "))"
	}
	edits := []analysis.TextEdit{{Pos: n.TokPos, End: n.Rhs[0].Pos(), NewText: []byte(prefix)}, {Pos: n.End(), End: n.End(), NewText: []byte(suffix)}}
	if strings.Contains(target, "(") {
		edits = nil // The fix would evaluate a call twice.
	}
	b.recordProduct(key(n.TokPos), n, target+" *= "+operand, target+" "+prefix+operand+suffix, edits)
}

func (b *builder) recordProduct(k key, syntax ast.Node, text, fixedText string, edits []analysis.TextEdit) {
	diagnostic := analysis.Diagnostic{
		Pos: syntax.Pos(), End: syntax.End(), Category: categoryFusion,
		Message: fmt.Sprintf("%s can be fused with the addition that uses it, which rounds differently on some processors; write %s", text, fixedText),
	}
	if edits != nil {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: "Round the product", TextEdits: edits}}
	}
	n := b.getCurrentNode()
	n.products = append(n.products, product{k, diagnostic})
}

// A product is a multiplication, which is a violation if it reaches an addition.
type product struct {
	key        key
	diagnostic analysis.Diagnostic
}
