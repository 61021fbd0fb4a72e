package schema

import (
	"strings"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/layout"
	"go.yaml.in/yaml/v3"
)

// The keys of the input: block.
var (
	inputKeys = []string{"players", "dead_zone", "actions", "axes"}
	axisKeys  = []string{"negative", "positive"}
)

// Input is a game's control map, and the names of its constants.
type Input struct {
	Map           input.Map
	Actions, Axes []Decl // in the order of Map's
}

// layersName is the key that lists the collision layers, and the type of a field of them.
const layersName = layout.LayersName

// LayerNames returns the names of the collision layers, from the lowest bit.
func (s *Schema) LayerNames() []string {
	names := make([]string, len(s.Layers))
	for i, layer := range s.Layers {
		names[i] = layer.Name
	}
	return names
}

func (p *parser) readLayers(d *document, n *yaml.Node) {
	b, nameHistory, table := d.readValueList(n, layersName), newNameHistory(d, layersName), &p.schema.layers
	items := d.readList(b["values"], layersName)
	if len(items) > maxLayers {
		d.reportError(items[maxLayers], "there are %d layers, and the limit is %d", len(items), maxLayers)
	}
	for _, item := range items {
		v := d.readNamedValue(item, layersName)
		if v["name"] == nil {
			continue
		}
		layer := d.readDecl(v["name"], nil, "a layer", "Layer")
		if nameHistory.live[layer.Name] {
			d.reportError(item, "duplicate %s in layers", quote(layer.Name))
			continue
		}
		table.Values = append(table.Values, EnumValue{layer, nameHistory.addCurrent(layer.Name, v["was"])})
		p.global.claim(layer, "", "layer "+layer.Name)
		p.schema.Layers = append(p.schema.Layers, layer)
	}
	table.Name, table.Dropped = layersName, nameHistory.finish(b["dropped"])
}

func (p *parser) readInput(d *document, n *yaml.Node) {
	if n == nil {
		return
	}
	p.requireEngine(d, n, "input")
	b, in := d.readBlock(n, "input", inputKeys), &p.schema.Input
	in.Map.Players = d.readCount(b["players"], "players", 1, input.MaxPlayers, 0)
	if zone := b["dead_zone"]; zone != nil {
		before := len(p.diagnostics)
		in.Map.DeadZone = float32(d.readFloat(zone, "dead_zone", 32))
		if len(p.diagnostics) == before && (in.Map.DeadZone <= 0 || in.Map.DeadZone >= 1) {
			d.reportError(zone, "dead_zone is %s; expected a number above 0 and below 1, such as 0.001", describeNode(zone))
		}
	}
	for i, e := range d.readEntries(b["actions"], "actions") {
		action := p.declareControl(d, e, "action", "Action", i, input.MaxActions)
		in.Actions = append(in.Actions, action)
		in.Map.Actions = append(in.Map.Actions, input.ActionDef{Name: action.Name, Bindings: p.readBindings(d, e.value, action.Name)})
	}
	for i, e := range d.readEntries(b["axes"], "axes") {
		axis := p.declareControl(d, e, "axis", "Axis", i, input.MaxAxes)
		directions := d.readBlock(e.value, "axis "+axis.Name, axisKeys)
		in.Axes = append(in.Axes, axis)
		in.Map.Axes = append(in.Map.Axes, input.AxisDef{
			Name:     axis.Name,
			Negative: p.readBindings(d, directions["negative"], axis.Name+".negative"),
			Positive: p.readBindings(d, directions["positive"], axis.Name+".positive"),
		})
	}
}

// declareControl declares the i'th action or axis.
func (p *parser) declareControl(d *document, e entry, noun, prefix string, i, maxCount int) Decl {
	if i == maxCount {
		d.reportError(e.key, "%s %s is one more than the limit of %d", noun, e.key.Value, maxCount)
	}
	decl := d.readDecl(e.key, e.value, "an "+noun, prefix)
	p.global.claim(decl, "", noun+" "+decl.Name)
	return decl
}

// readBindings reads the default buttons of one control.
func (p *parser) readBindings(d *document, n *yaml.Node, control string) []string {
	var texts []string
	for _, item := range listItems(n) {
		text, ok := d.readText(item, "a binding of "+control)
		if !ok {
			continue
		}
		if _, err := input.ParseBinding(text); err == nil {
			texts = append(texts, text)
			continue
		}
		button := text[strings.IndexByte(text, '.')+1:]
		switch closest := d.spellChecker.Closest(button, input.ButtonNames()); closest {
		case button:
			d.reportError(item, "%s for %s names no player; start it with p1. to p%d.", quote(text), control, input.MaxPlayers)
		case "":
			d.reportError(item, "unknown button %s for %s; use a name such as space, left, w, mouse_left or pad_a", quote(text), control)
		default:
			d.reportError(item, "unknown button %s for %s; did you mean %s?", quote(text), control, quote(strings.TrimSuffix(text, button)+closest))
		}
	}
	singleAction := input.Map{Players: p.schema.Input.Map.Players, Actions: []input.ActionDef{{Name: control, Bindings: texts}}}
	if err := singleAction.Check(); err != nil && len(texts) > 0 {
		d.reportError(n, "%v", err)
	}
	return texts
}
