package gen

import (
	"strconv"

	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

const assetsName = privatePrefix + "Assets"

// emitConstants emits what a game's schema declares besides its types.
func (e *emitter) emitConstants() {
	s := e.s
	e.declare("The game's identity, which its saves and play reports record.").Const().Defs(
		jen.Id("GameName").Op("=").Lit(s.Game.Name),
		jen.Id("GameVersion").Op("=").Lit(s.Game.Version),
		jen.Id("GameURI").Op("=").Lit(s.Game.URI),
	)
	e.emitArenaConstants()
	e.emitConstSequence("The collision layers. Each is one bit, so | makes a mask.", s.Layers, jen.Op("=").Add(firstBit()))
	e.emitConstSequence("The input actions.", s.Input.Actions, jen.Qual(inputPkg, "Action").Op("=").Iota())
	e.emitConstSequence("The input axes.", s.Input.Axes, jen.Qual(inputPkg, "Axis").Op("=").Iota())
	if len(s.Assets.Files) == 0 {
		return
	}
	e.declare("The files of the assets directory.").Const().DefsFunc(func(g *jen.Group) {
		for _, file := range s.Assets.Files {
			g.Id(file.Go).Qual(enginePkg, "Asset").Op("=").Lit(file.Name)
		}
	})
	e.declare("").Comment("//go:embed "+strconv.Quote(s.Assets.Directory)).Line().Var().Id(assetsName).Qual("embed", "FS")
}

// getArenaBoundNames returns the names of the constants for a's minimum and maximum.
func getArenaBoundNames(a *schema.Arena) (minName, maxName string) {
	if !a.Ranged {
		return a.Go + "ArenaSize", a.Go + "ArenaSize"
	}
	return a.Go + "ArenaMin", a.Go + "ArenaMax"
}

func (e *emitter) emitArenaConstants() {
	if len(e.s.Arenas) == 0 {
		return
	}
	e.declare("The bounds of the arenas. Sizes are in bytes.").Const().DefsFunc(func(g *jen.Group) {
		for _, a := range e.s.Arenas {
			if a.MaxIterations > 0 {
				g.Id(a.Go + "MaxIterations").Op("=").Lit(a.MaxIterations)
			}
			minName, maxName := getArenaBoundNames(a)
			g.Id(minName).Op("=").Lit(a.Min)
			if maxName != minName {
				g.Id(maxName).Op("=").Lit(a.Max)
			}
		}
	})
}

// buildControls returns the literal of the game's input.Map.
func (e *emitter) buildControls() jen.Code {
	m := e.s.Input.Map
	var items keyedElements
	items.setInt("Players", m.Players)
	if m.DeadZone != 0 {
		items.add("DeadZone", jen.Id(formatFloat(float64(m.DeadZone), 32)))
	}
	if len(m.Actions) > 0 {
		items.add("Actions", jen.Index().Qual(inputPkg, "ActionDef").CustomFunc(multilineBraces, func(g *jen.Group) {
			for _, action := range m.Actions {
				var def keyedElements
				def.setString("Name", action.Name)
				def.setStrings("Bindings", action.Bindings)
				g.Values(def...)
			}
		}))
	}
	if len(m.Axes) > 0 {
		items.add("Axes", jen.Index().Qual(inputPkg, "AxisDef").CustomFunc(multilineBraces, func(g *jen.Group) {
			for _, axis := range m.Axes {
				var def keyedElements
				def.setString("Name", axis.Name)
				def.setStrings("Negative", axis.Negative)
				def.setStrings("Positive", axis.Positive)
				g.Values(def...)
			}
		}))
	}
	return jen.Qual(inputPkg, "Map").Custom(multilineBraces, items...)
}
