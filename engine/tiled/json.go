package tiled

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// A jsonValue is any JSON value, with the members of an object in file order.
type jsonValue struct {
	key   string // in the object that holds it
	kind  string // "class" for an object, "list", "string", "float", "bool", or "" for null
	text  string
	items []jsonValue
	line  int
}

func (v *jsonValue) getMember(key string) *jsonValue {
	for i := range v.items {
		if v.items[i].key == key {
			return &v.items[i]
		}
	}
	return &jsonValue{}
}

// listTexts returns the text of each item of a list, or nil if there is none.
func (v *jsonValue) listTexts() (texts []string) {
	for _, item := range v.items {
		texts = append(texts, item.text)
	}
	return texts
}

// appendFlattened appends text that is equal for two values exactly if they are equal.
func (v *jsonValue) appendFlattened(text []byte) []byte {
	text = fmt.Appendf(text, "%q%s%q(", v.key, v.kind, v.text)
	for i := range v.items {
		text = v.items[i].appendFlattened(text)
	}
	return append(text, ')')
}

// indexMembers indexes the members of an object.
func (v *jsonValue) indexMembers() func(key string) *jsonValue {
	index := make(map[string]*jsonValue, len(v.items))
	for i := range v.items {
		index[v.items[i].key] = &v.items[i]
	}
	return func(key string) *jsonValue {
		if member := index[key]; member != nil {
			return member
		}
		return &jsonValue{}
	}
}

// A jsonReader builds jsonValues from a token stream, and tracks line numbers.
type jsonReader struct {
	*document
	decoder *jsontext.Decoder
	text    []byte
	offset  int // in text, up to which line is counted
	line    int
}

// parseJSONValue returns the top-level value, which is valid if d.err is nil.
func (d *document) parseJSONValue(text []byte) jsonValue {
	// The decoder reads a bytes.Buffer in place.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	r := jsonReader{document: d, decoder: decoder, text: text, line: 1}
	root := r.readValue("", 1, false)
	if rest := bytes.TrimSpace(text[decoder.InputOffset():]); d.err == nil && len(rest) > 0 {
		d.setError(r.advanceLine(bytes.LastIndex(text, rest)), "not valid JSON: %.20q follows the top-level value", rest)
	}
	return root
}

// parseJSON returns the root object as an element with that tag, or nil after
// a failure.
func (d *document) parseJSON(text []byte, tag string) *node {
	root := d.parseJSONValue(text)
	if d.err != nil {
		return nil
	}
	if declared := root.getMember("type").text; declared == "map" || declared == "tileset" || declared == "template" {
		tag = declared
	}
	return d.convertElement(tag, &root)
}

// advanceLine returns the line of offset, which must not decrease between calls.
func (r *jsonReader) advanceLine(offset int) int {
	r.line += bytes.Count(r.text[r.offset:offset], []byte{'\n'})
	r.offset = offset
	return r.line
}

func (r *jsonReader) recordError(err error) {
	if err != nil && r.err == nil {
		r.err = assetfs.WrapJSONError(r.name, r.text, err)
	}
}

func (r *jsonReader) readToken() jsontext.Token {
	token, err := r.decoder.ReadToken()
	r.recordError(err)
	return token
}

// readValue reads the next value. If inProperties is set, no key is special.
func (r *jsonReader) readValue(key string, depth int, inProperties bool) jsonValue {
	if key == "data" && !inProperties && r.decoder.PeekKind() == jsontext.KindBeginArray {
		return r.readCellArray(depth)
	}
	token := r.readToken()
	v := jsonValue{key: key, line: r.advanceLine(int(r.decoder.InputOffset()))}
	if !r.addElement(v.line, depth) {
		return v
	}
	inProperties = inProperties || strings.HasSuffix(key, "properties") || key == "members"
	switch token.Kind() {
	case jsontext.KindString:
		v.kind, v.text = "string", token.String()
	case jsontext.KindNumber:
		v.kind, v.text = "float", token.String()
	case jsontext.KindTrue, jsontext.KindFalse:
		v.kind, v.text = "bool", token.String()
	case jsontext.KindBeginObject:
		for v.kind = "class"; r.err == nil && r.decoder.PeekKind() != jsontext.KindEndObject; {
			v.items = append(v.items, r.readValue(r.readToken().String(), depth+1, inProperties))
		}
		r.readToken()
	case jsontext.KindBeginArray:
		for v.kind = "list"; r.err == nil && r.decoder.PeekKind() != jsontext.KindEndArray; {
			v.items = append(v.items, r.readValue("", depth+1, inProperties))
		}
		r.readToken()
	}
	return v
}

// readCellArray reads a layer's data array as CSV text, because a jsonValue
// for each cell would take most of the load time.
func (r *jsonReader) readCellArray(depth int) jsonValue {
	raw, err := r.decoder.ReadValue()
	if r.recordError(err); err != nil {
		return jsonValue{}
	}
	line := r.advanceLine(int(r.decoder.InputOffset()) - len(raw))
	r.addElement(line, depth)
	return jsonValue{key: "data", kind: "list", text: string(raw[1 : len(raw)-1]), line: line}
}

func (n *node) addChild(tag string, line int, attrs ...attr) *node {
	child := &node{doc: n.doc, line: line, tag: tag, attrs: attrs}
	n.children = append(n.children, child)
	return child
}

// convertElement returns the XML element that is equivalent to a JSON object.
func (d *document) convertElement(tag string, v *jsonValue) *node {
	n := &node{doc: d, line: v.line, tag: tag}
	if v.kind != "class" {
		n.setError("each %s must be a JSON object", tag)
	}
	for i := range v.items {
		if member := &v.items[i]; member.kind != "" && !n.addChildren(member) {
			n.attrs = append(n.attrs, attr{member.key, member.text})
		}
	}
	n.addProperties(v.getMember("properties"), v.getMember("propertytypes"))
	if source := n.getString("image"); source != "" {
		n.addChild("image", v.getMember("image").line, attr{"source", source}, attr{"trans", n.getString("transparentcolor")})
	}
	switch tag {
	case "tileset":
		n.addOldTileProperties(v.getMember("tileproperties"), v.getMember("tilepropertytypes"))
	case "layer":
		n.moveCellsToData(v)
	}
	return n
}

// addChildren adds the child elements that are equivalent to a member. It
// reports false if the member is an attribute.
func (n *node) addChildren(member *jsonValue) bool {
	each := func(parent *node, tag string) {
		for i := range member.items {
			parent.children = append(parent.children, n.doc.convertElement(tag, &member.items[i]))
		}
	}
	switch member.key {
	case "layers":
		for i := range member.items {
			layer := &member.items[i]
			if tag := strings.Replace(layer.getMember("type").text, "tilelayer", "layer", 1); tag != "" {
				n.children = append(n.children, n.doc.convertElement(tag, layer))
			} else {
				n.doc.setError(layer.line, `a layer must have a "type"`)
			}
		}
	case "tilesets", "objects", "chunks":
		each(n, strings.TrimSuffix(member.key, "s"))
	case "tiles":
		for i := range member.items {
			tile := n.doc.convertElement("tile", &member.items[i])
			tile.attrs = append(tile.attrs, attr{"id", member.items[i].key}) // the key before Tiled 1.2
			n.children = append(n.children, tile)
		}
	case "animation":
		each(n.addChild("animation", member.line), "frame")
	case "polygon", "polyline":
		var points []byte
		for _, p := range member.items {
			points = append(points, p.getMember("x").text+","+p.getMember("y").text+" "...)
		}
		n.addChild(member.key, member.line, attr{"points", string(points)})
	case "ellipse", "point", "capsule":
		if member.text == "true" {
			n.addChild(member.key, member.line)
		}
	case "text":
		n.addChild("text", member.line).text = []byte(member.getMember("text").text)
	case "object", "tileset", "objectgroup", "tileoffset", "grid":
		if member.kind == "class" {
			n.children = append(n.children, n.doc.convertElement(member.key, member))
		}
	case "data":
		n.text = []byte(member.text)
	default:
		return false
	}
	return true
}

// moveCellsToData gives a tile layer the data element that the JSON format
// omits.
func (n *node) moveCellsToData(v *jsonValue) {
	encoding := n.getStringOr("encoding", "csv")
	if v.getMember("data").kind == "list" {
		encoding = "csv"
	}
	children := n.children
	data := n.addChild("data", n.line, attr{"encoding", encoding}, attr{"compression", n.getString("compression")})
	data.text, data.children = n.text, children
}

// addProperties adds a list of properties or, as before Tiled 1.2, an object
// of values with an object of their types.
func (n *node) addProperties(properties, types *jsonValue) {
	if len(properties.items) == 0 {
		return
	}
	list, typeOf := n.addChild("properties", properties.line), types.indexMembers()
	for i := range properties.items {
		if p := &properties.items[i]; properties.kind == "list" {
			list.addTypedProperty("property", p)
		} else {
			list.addValue("property", p.key, typeOf(p.key).text, p)
		}
	}
}

// addTypedProperty adds a property that is written as an object with a type and a value.
func (n *node) addTypedProperty(tag string, p *jsonValue) {
	child := n.addValue(tag, p.getMember("name").text, p.getMember("type").text, p.getMember("value"))
	customType := cmp.Or(p.getMember("propertytype").text, p.getMember("propertyType").text) // A project file has the second spelling.
	child.line, child.attrs = p.line, append(child.attrs, attr{"propertytype", customType})
}

func (n *node) addValue(tag, name, kind string, v *jsonValue) *node {
	if kind == "" || v.kind == "class" || v.kind == "list" {
		kind = v.kind
	}
	child := n.addChild(tag, v.line, attr{"name", name}, attr{"type", kind}, attr{"value", v.text})
	if v.kind == "class" {
		child.addProperties(v, &jsonValue{})
	}
	for i := 0; v.kind == "list" && i < len(v.items); i++ {
		if item := &v.items[i]; item.getMember("value").kind != "" {
			child.addTypedProperty("item", item)
		} else {
			child.addValue("item", "", "", item)
		}
	}
	return child
}

// addOldTileProperties adds the tile properties of a tileset from before Tiled
// 1.2, which are keyed by tile ID.
func (n *node) addOldTileProperties(properties, types *jsonValue) {
	typesOf := types.indexMembers()
	for i := range properties.items {
		p := &properties.items[i]
		n.addChild("tile", p.line, attr{"id", p.key}).addProperties(p, typesOf(p.key))
	}
}
