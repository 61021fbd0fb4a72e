package determinism

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// exactMathFunctions have a result that IEEE 754 or their definition fixes.
var exactMathFunctions = strings.Fields(`Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits
	Floor Frexp Ilogb Inf IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven
	Signbit Sqrt Trunc`)

var mathReplacements = map[string]string{
	"Sin": "geom.Sincos", "Cos": "geom.Sincos", "Tan": "geom.Sincos", "Sincos": "geom.Sincos",
	"Atan": "geom.Atan2", "Atan2": "geom.Atan2", "Asin": "geom.Atan2 and math.Sqrt", "Acos": "geom.Atan2 and math.Sqrt",
	"Hypot": "geom.V(x, y).Len()", "Pow": "repeated multiplication, or a table of constants",
}

var (
	clockFunctions = strings.Fields("Now Since Until After AfterFunc Tick NewTicker NewTimer")
	// frameMethods are the methods of engine.Game whose results follow real time.
	frameMethods   = strings.Fields("FPS Frames Fraction DrawnAt View")
	randomPackages = []string{"math/rand", "math/rand/v2", "crypto/rand", "hash/maphash"}
)

const mapOrderMessage = "visits a map in a random order; iterate over a pool, a slice or sorted keys"

func (b *builder) addViolation(syntax ast.Node, category, format string, args ...any) {
	n := b.getCurrentNode()
	n.violations = append(n.violations, analysis.Diagnostic{Pos: syntax.Pos(), End: syntax.End(), Category: category, Message: fmt.Sprintf(format, args...)})
}

// checkFunction checks one use of a function, whether or not it is a call.
func (b *builder) checkFunction(function *types.Func, use ast.Expr) {
	path, name, text := getPackagePath(function), function.Name(), types.ExprString(use)
	isMethod := function.Signature().Recv() != nil
	switch {
	case path == "math" && !slices.Contains(exactMathFunctions, name) || path == "math/cmplx":
		replacement := mathReplacements[name]
		if replacement == "" {
			replacement = "arithmetic and math.Sqrt, or a table of constants"
		}
		b.addViolation(use, categoryMath, "%s is not exact, so its result differs between processors; use %s", text, replacement)
	case path == "time" && !isMethod && slices.Contains(clockFunctions, name),
		isMethodOf(function, enginePath, "Game") && slices.Contains(frameMethods, name),
		isMethodOf(function, enginePath+"/audio", "Mixer") && name == "Playing":
		b.addViolation(use, categoryClock, "%s depends on the real clock, which differs between runs; count time with g.Tick() or in a field", text)
	case slices.Contains(randomPackages, path):
		b.addViolation(use, categoryRandom, "%s is from %s, whose state is not saved or replayed; use g.Random", text, path)
	case path == "maps" && (name == "All" || name == "Keys" || name == "Values"), isMethodOf(function, "sync", "Map") && name == "Range":
		b.addViolation(use, categoryOrder, "%s %s", text, mapOrderMessage)
	}
}

// checkStatement checks the statements whose order of execution is random.
func (b *builder) checkStatement(n ast.Node) {
	switch n := n.(type) {
	case *ast.RangeStmt:
		if _, isMap := getUnderlying(b.info.TypeOf(n.X)).(*types.Map); isMap && n.Key != nil {
			b.addViolation(n, categoryOrder, "range %s %s", types.ExprString(n.X), mapOrderMessage)
		}
	case *ast.GoStmt:
		b.addViolation(n, categoryClock, "a goroutine's timing differs between runs; do the work in the tick")
	case *ast.SelectStmt:
		b.addViolation(n, categoryClock, "select depends on other goroutines' timing, which differs between runs; pass the value as input")
	}
}
