package particles

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The limits on an effect's file.
const (
	maxFileBytes = 1 << 20
	maxEmitters  = 64
	maxCurveKeys = 64
	maxMagnitude = 1e6 // of any number
)

const radiansPerDegree = math.Pi / 180

// Parse implements asset.Definition. A game calls [System.Load] instead.
func (e *Effect) Parse(file string, text []byte, findSprite func(string) (generated.SpriteHandle, bool)) error {
	if len(text) > maxFileBytes {
		return assetfs.Errorf(file, 0, "%w: the file has %d bytes; expected at most %d", assetfs.ErrTooLarge, len(text), maxFileBytes)
	}
	var document, extra yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); err == io.EOF {
		return assetfs.Errorf(file, 0, "the file is empty; expected an emitter, such as \"count: 10\"")
	} else if err != nil {
		return &assetfs.Error{File: file, Err: err}
	}
	if decoder.Decode(&extra) != io.EOF {
		return assetfs.Errorf(file, extra.Line, "the file has a second YAML document; expected several emitters as a list, each starting with \"- \"")
	}
	nodes := document.Content
	if root := nodes[0]; root.Kind == yaml.SequenceNode {
		nodes = root.Content
	}
	if len(nodes) < 1 || len(nodes) > maxEmitters {
		return assetfs.Errorf(file, document.Line, "the file has %d emitters; expected 1 to %d", len(nodes), maxEmitters)
	}
	p := parser{file: file, findSprite: findSprite}
	var emitters []*emitter
	for _, n := range nodes {
		emitters = append(emitters, p.readEmitter(resolveAlias(n)))
	}
	if len(p.errs) == 0 {
		e.emitters, e.seed = emitters, uint64(crc32.ChecksumIEEE([]byte(file)))
	}
	return errors.Join(p.errs...)
}

// A parser collects every error of a file.
type parser struct {
	file       string
	findSprite func(string) (generated.SpriteHandle, bool)
	key        string // being read
	errs       []error
}

func resolveAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// reportValue reports that n is not what the current key takes.
func (p *parser) reportValue(n *yaml.Node, expected string) {
	actual := strconv.Quote(n.Value)
	switch {
	case n.Kind == yaml.SequenceNode:
		actual = fmt.Sprintf("a list of %d values", len(n.Content))
	case n.Kind == yaml.MappingNode:
		actual = fmt.Sprintf("a mapping of %d keys", len(n.Content)/2)
	case n.Value == "":
		actual = "empty"
	}
	p.errs = append(p.errs, assetfs.Errorf(p.file, n.Line, "%s is %s; expected %s", p.key, actual, expected))
}

// listReaders returns, for each key of an emitter, the function that reads its value into e.
func (p *parser) listReaders(e *emitter) map[string]func(*yaml.Node) {
	number := func(destination *float32, lowest, unit float32) func(*yaml.Node) {
		return func(n *yaml.Node) { *destination = p.readNumber(n, lowest, maxMagnitude) * unit }
	}
	distribution := func(destination *valueRange, lowest, unit float32) func(*yaml.Node) {
		return func(n *yaml.Node) {
			r := p.readRange(n, func(n *yaml.Node) float32 { return p.readNumber(n, lowest, maxMagnitude) })
			*destination = valueRange{r.min * unit, r.max * unit}
		}
	}
	numbers := func(destination *numberCurve, highest float32) func(*yaml.Node) {
		return func(n *yaml.Node) {
			*destination = numberCurve(readCurve(p, n, func(n *yaml.Node) float32 { return p.readNumber(n, 0, highest) }))
		}
	}
	readCount := func(n *yaml.Node) float32 { return p.readInteger(n, maxMagnitude) }
	return map[string]func(*yaml.Node){
		"count":               func(n *yaml.Node) { e.count = p.readRange(n, readCount) },
		"rate":                number(&e.rate, 0, 1),
		"lifetime":            distribution(&e.lifetime, 0.001, 1),
		"delay":               distribution(&e.delay, 0, 1),
		"shape":               func(n *yaml.Node) { p.readShape(n, e) },
		"direction":           number(&e.direction, -maxMagnitude, radiansPerDegree),
		"spread":              func(n *yaml.Node) { e.spread = p.readNumber(n, 0, 360) * radiansPerDegree },
		"speed":               distribution(&e.speed, -maxMagnitude, 1),
		"gravity":             func(n *yaml.Node) { e.gravity = p.readVector(n, -maxMagnitude) },
		"drag":                number(&e.drag, 0, 1),
		"radial_acceleration": number(&e.radialAcceleration, -maxMagnitude, 1),
		"swirl":               number(&e.swirl, -maxMagnitude, radiansPerDegree),
		"rotation":            distribution(&e.rotation, -maxMagnitude, radiansPerDegree),
		"spin":                distribution(&e.spin, -maxMagnitude, radiansPerDegree),
		"align":               func(n *yaml.Node) { e.isAligned = p.readChoice(n, "false", "true") == 1 },
		"stretch":             number(&e.stretch, 0, 1),
		"scale":               distribution(&e.scale, 0, 1),
		"size":                numbers(&e.size, maxMagnitude),
		"opacity":             numbers(&e.opacity, 1),
		"color":               func(n *yaml.Node) { e.color = readCurve(p, n, p.readColor) },
		"frame":               func(n *yaml.Node) { e.frame = numberCurve(readCurve(p, n, readCount)) },
		"sprite":              func(n *yaml.Node) { e.sprite = p.readSprite(n) },
		"primitive":           func(n *yaml.Node) { e.primitive = primitive(p.readChoice(n, "glow", "circle", "square")) },
		"blend":               func(n *yaml.Node) { e.blend = draw.Blend(p.readChoice(n, "alpha", "additive", "multiply")) },
		"layer":               func(n *yaml.Node) { e.layer, e.hasLayer = int(p.readInteger(n, 255)), true },
	}
}

// defaultPrimitiveSize is a primitive's width if its emitter has no size.
const defaultPrimitiveSize = 8

func (p *parser) readEmitter(n *yaml.Node) *emitter {
	e := &emitter{
		lifetime: valueRange{1, 1}, scale: valueRange{1, 1}, spread: 2 * math.Pi,
		opacity: numberCurve{{value: 1}}, color: curve[geom.Color]{{value: geom.RGB(0xffffff)}},
	}
	if p.key = "an emitter"; n.Kind != yaml.MappingNode {
		p.reportValue(n, `a mapping, such as "count: 10"`)
		return e
	}
	var values map[string]yaml.Node // Decoding applies merge keys, and rejects duplicates.
	if err := n.Decode(&values); err != nil {
		p.errs = append(p.errs, &assetfs.Error{File: p.file, Err: err})
		return e
	}
	readers := p.listReaders(e)
	keys := slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(keys, func(a, b string) int { return values[a].Line - values[b].Line })
	for _, key := range keys {
		value := values[key]
		if p.key = key; readers[key] != nil {
			readers[key](resolveAlias(&value))
		} else {
			suggestion := new(suggest.SpellChecker).Suggest(key, slices.Sorted(maps.Keys(readers)))
			p.errs = append(p.errs, assetfs.Errorf(p.file, value.Line, "unknown key %q; %s", key, suggestion))
		}
	}
	hasKey := func(key string) bool { return slices.Contains(keys, key) }
	require := func(condition bool, message string) {
		if !condition {
			p.errs = append(p.errs, assetfs.Errorf(p.file, n.Line, "the emitter has %s", message))
		}
	}
	require(hasKey("count") || hasKey("rate"), "neither count nor rate; expected count for Emit, or rate for Stream")
	require(!hasKey("sprite") || !hasKey("primitive"), "both sprite and primitive; expected at most one")
	require(!hasKey("frame") || hasKey("sprite"), "frame but no sprite; expected both")
	require(e.stretch == 0 || e.isAligned, "stretch without align; expected \"align: true\"")
	if e.size == nil && !e.hasSprite() {
		e.size = numberCurve{{value: defaultPrimitiveSize}}
	}
	return e
}

func (p *parser) readNumber(n *yaml.Node, lowest, highest float32) float32 {
	value, err := strconv.ParseFloat(n.Value, 32)
	if err != nil || !(float32(value) >= lowest && float32(value) <= highest) {
		p.reportValue(n, fmt.Sprintf("a number from %s to %s", formatNumber(lowest), formatNumber(highest)))
		return lowest
	}
	return float32(value)
}

func formatNumber(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }

func (p *parser) readInteger(n *yaml.Node, highest int) float32 {
	value, err := strconv.Atoi(n.Value)
	if err != nil || value < 0 || value > highest {
		p.reportValue(n, fmt.Sprintf("an integer from 0 to %d", highest))
		return 0
	}
	return float32(value)
}

// readChoice returns the index of n's value in choices.
func (p *parser) readChoice(n *yaml.Node, choices ...string) int {
	index := slices.Index(choices, strings.ToLower(n.Value))
	if index < 0 {
		p.reportValue(n, "one of "+strings.Join(choices, ", "))
	}
	return max(index, 0)
}

// readRange reads one value, or a list of two in either order.
func (p *parser) readRange(n *yaml.Node, readValue func(*yaml.Node) float32) valueRange {
	if n.Kind == yaml.ScalarNode {
		value := readValue(n)
		return valueRange{value, value}
	}
	if n.Kind != yaml.SequenceNode || len(n.Content) != 2 {
		p.reportValue(n, "a number, or a range such as [1, 2]")
		return valueRange{}
	}
	a, b := readValue(resolveAlias(n.Content[0])), readValue(resolveAlias(n.Content[1]))
	return valueRange{min(a, b), max(a, b)}
}

func (p *parser) readVector(n *yaml.Node, lowest float32) geom.Vec2 {
	if n.Kind != yaml.SequenceNode || len(n.Content) != 2 {
		p.reportValue(n, "two numbers, such as [0, 100]")
		return geom.Vec2{}
	}
	return geom.V(p.readNumber(resolveAlias(n.Content[0]), lowest, maxMagnitude), p.readNumber(resolveAlias(n.Content[1]), lowest, maxMagnitude))
}

func (p *parser) readShape(n *yaml.Node, e *emitter) {
	if n.Kind != yaml.MappingNode || len(n.Content) != 2 {
		p.reportValue(n, "{circle: RADIUS}, {ring: RADIUS} or {box: [WIDTH, HEIGHT]}")
		return
	}
	errorCount := len(p.errs)
	e.shape = shapeCircle + shape(p.readChoice(n.Content[0], "circle", "ring", "box"))
	if size := resolveAlias(n.Content[1]); e.shape == shapeBox {
		e.shapeSize = p.readVector(size, 0)
	} else if len(p.errs) == errorCount {
		e.shapeSize.X = p.readNumber(size, 0, maxMagnitude)
	}
}

func (p *parser) readColor(n *yaml.Node) geom.Color {
	digits, hasPrefix := strings.CutPrefix(n.Value, "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || !hasPrefix || len(digits) != 8 {
		p.reportValue(n, `"#rrggbb" or "#rrggbbaa", in quotes because # starts a comment`)
	}
	return geom.Color{R: uint8(value >> 24), G: uint8(value >> 16), B: uint8(value >> 8), A: uint8(value)}
}

func (p *parser) readSprite(n *yaml.Node) generated.SpriteHandle {
	h, isFound := p.findSprite(n.Value)
	if !isFound {
		p.reportValue(n, "the name of a sprite that is loaded before the effect")
	}
	return h
}

// readCurve reads a constant, a list of evenly spaced values, or a mapping from times to values.
func readCurve[V any](p *parser, n *yaml.Node, readValue func(*yaml.Node) V) (c curve[V]) {
	switch count := len(n.Content); {
	case n.Kind == yaml.ScalarNode:
		return curve[V]{{value: readValue(n)}}
	case n.Kind == yaml.SequenceNode && count >= 1 && count <= maxCurveKeys:
		for i, item := range n.Content {
			c = append(c, curveKey[V]{float32(i) / float32(max(count-1, 1)), readValue(resolveAlias(item))})
		}
	case n.Kind == yaml.MappingNode && count >= 2 && count <= 2*maxCurveKeys:
		for pair := range slices.Chunk(n.Content, 2) {
			errorCount, time := len(p.errs), p.readNumber(pair[0], 0, 1)
			if len(c) > 0 && time <= c[len(c)-1].time && len(p.errs) == errorCount {
				p.reportValue(pair[0], "a time after "+formatNumber(c[len(c)-1].time))
			}
			c = append(c, curveKey[V]{time, readValue(resolveAlias(pair[1]))})
		}
	default:
		p.reportValue(n, fmt.Sprintf("1 to %d values", maxCurveKeys))
	}
	return c
}
