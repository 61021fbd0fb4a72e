package gen

import (
	"github.com/akgl-go/akgl/engine/save"
	"github.com/dave/jennifer/jen"
)

// addRenames adds the Renames field of a save.Game, if there are any.
func addRenames(game *keyedElements, renames save.Renames) {
	if len(renames) == 0 {
		return
	}
	game.add("Renames", jen.Qual(savePkg, "Renames").CustomFunc(multilineBraces, func(g *jen.Group) {
		for _, rename := range renames {
			var items keyedElements
			items.setString("Kind", string(rename.Kind))
			items.setString("Old", rename.Old)
			items.setString("New", rename.New)
			g.Values(items...)
		}
	}))
}
