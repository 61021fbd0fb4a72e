package lock

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/akgl-go/akgl/schema"
)

// The bounds on evaluating an expression, which end cycles and large products.
const (
	maxExpressionDepth = 8
	maxValueCount      = 1 << 16
)

// addDefinitions notes the strings in node, and what it declares or assigns.
func (s *sourceScan) addDefinitions(node ast.Node) {
	define := func(name *ast.Ident, values []ast.Expr, i, nameCount int) {
		var value ast.Expr
		if len(values) == nameCount {
			value = values[i]
		}
		s.definitions[name.Name] = append(s.definitions[name.Name], value)
	}
	switch node := node.(type) {
	case *ast.BasicLit:
		s.countLiteral(node, 1)
	case *ast.CallExpr:
		// The name given to one of these calls cannot reach another.
		if method := getSelectedName(node.Fun); len(node.Args) > 0 && slices.Contains([]string{"Sheet", "Sprite", "Character"}, method) {
			s.countLiteral(node.Args[0], -1)
		}
	case *ast.KeyValueExpr:
		if isIdentifier(node.Key, "Sheet") { // It is in a SpriteSpec.
			s.countLiteral(node.Value, -1)
		}
	case *ast.ValueSpec:
		for i, name := range node.Names {
			define(name, node.Values, i, len(node.Names))
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if name, ok := target.(*ast.Ident); ok {
				define(name, node.Rhs, i, len(node.Lhs))
			}
		}
	case *ast.FuncType:
		for _, parameter := range node.Params.List {
			for _, name := range parameter.Names {
				define(name, nil, 0, 1)
			}
		}
	}
}

// countLiteral adds change to the count of expression, if it is a string literal.
func (s *sourceScan) countLiteral(expression ast.Expr, change int) {
	if literal, ok := expression.(*ast.BasicLit); ok {
		for _, text := range s.evaluate(literal, 0) {
			s.literalCounts[text] += change
		}
	}
}

// findDefinition returns the value of an identifier that the code sets only once.
func (s *sourceScan) findDefinition(name string) ast.Expr {
	if values := s.definitions[name]; len(values) == 1 {
		return values[0]
	}
	return nil
}

// evaluate returns the values that a string expression takes: one, or one for
// each iteration of the loops around it. It returns nil if they are unknown.
func (s *sourceScan) evaluate(expression ast.Expr, depth int) []string {
	if depth > maxExpressionDepth {
		return nil
	}
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); e.Kind == token.STRING && err == nil {
			return []string{text}
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return concatenateAll(s.evaluate(e.X, depth+1), s.evaluate(e.Y, depth+1))
		}
	case *ast.CallExpr:
		if len(e.Args) == 1 && getSelectedName(e.Fun) == "Asset" { // A conversion.
			return s.evaluate(e.Args[0], depth+1)
		}
	case *ast.SelectorExpr:
		return s.findAsset(e.Sel.Name)
	case *ast.Ident:
		for _, ancestor := range slices.Backward(s.ancestors) {
			if loop, ok := ancestor.(*ast.RangeStmt); ok && (isIdentifier(loop.Key, e.Name) || isIdentifier(loop.Value, e.Name)) {
				return s.evaluateElements(loop.X, isIdentifier(loop.Key, e.Name), depth+1)
			}
		}
		if value := s.findDefinition(e.Name); value != nil {
			return s.evaluate(value, depth+1)
		}
		return s.findAsset(e.Name)
	}
	return nil
}

func isIdentifier(expression ast.Expr, name string) bool {
	identifier, ok := expression.(*ast.Ident)
	return ok && identifier.Name == name
}

func concatenateAll(prefixes, suffixes []string) (values []string) {
	if len(prefixes)*len(suffixes) > maxValueCount {
		return nil
	}
	for _, prefix := range prefixes {
		for _, suffix := range suffixes {
			values = append(values, prefix+suffix)
		}
	}
	return values
}

// evaluateElements returns the keys or the values of a slice, array or map literal.
func (s *sourceScan) evaluateElements(collection ast.Expr, keys bool, depth int) (values []string) {
	if name, ok := collection.(*ast.Ident); ok {
		collection = s.findDefinition(name.Name)
	}
	literal, ok := collection.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && keys {
			element = pair.Key
		} else if ok {
			element = pair.Value
		}
		texts := s.evaluate(element, depth+1)
		if values = append(values, texts...); texts == nil || len(values) > maxValueCount {
			return nil
		}
	}
	return values
}

// findAsset returns the path that a generated constant stands for.
func (s *sourceScan) findAsset(constant string) []string {
	files := s.schema.Assets.Files
	if i := slices.IndexFunc(files, func(file schema.Decl) bool { return file.Go == constant }); i >= 0 {
		return []string{files[i].Name}
	}
	return nil
}
