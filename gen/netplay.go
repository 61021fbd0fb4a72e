package gen

import (
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

// addNetplay adds the netplay block, if there is one, to the items of a Declaration.
func addNetplay(declaration *keyedElements, n schema.Netplay) {
	if n.Players == 0 {
		return
	}
	var items keyedElements
	items.add("Players", jen.Lit(n.Players))
	items.add("Spectators", jen.Lit(n.Spectators))
	items.add("RollbackTicks", jen.Lit(n.RollbackTicks))
	items.add("InputDelay", jen.Lit(n.InputDelay))
	items.add("MaxSaveBytes", jen.Lit(n.MaxSaveBytes))
	items.add("Mouse", jen.Lit(n.Mouse))
	declaration.add("Netplay", jen.Qual(enginePkg, "NetplayLimits").Custom(multilineBraces, items...))
}
