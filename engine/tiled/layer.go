package tiled

import (
	"image"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// readLayers appends the layers of a map or a group, and of every group in it.
func (l *loader) readLayers(parent *node, group *Layer) {
	tags := []string{TileLayer: "layer", ObjectLayer: "objectgroup", ImageLayer: "imagelayer", GroupLayer: "group"}
	for _, n := range parent.children {
		kind := slices.Index(tags, n.tag)
		if kind < 0 {
			continue
		}
		if !n.doc.consumeLimit(n.line, &l.layerCount, 1, MaxLayers, "layers") {
			return
		}
		layer := n.readLayer(LayerKind(kind), group)
		layer.Index = len(l.m.Layers)
		l.m.Layers = append(l.m.Layers, layer)
		switch layer.Kind {
		case TileLayer:
			l.readCells(n, layer)
		case ObjectLayer:
			layer.TopDown = n.getChoiceIndex("draworder", "topdown", "index") == 0
			for object := range n.iterateChildren("object") {
				layer.Objects = append(layer.Objects, l.readMapObject(object, layer))
			}
		case ImageLayer:
			layer.Image = l.readImage(n)
			layer.RepeatX, layer.RepeatY = n.getBool("repeatx", false), n.getBool("repeaty", false)
		case GroupLayer:
			l.readLayers(n, layer)
		}
	}
}

// readLayer reads the attributes common to all layer kinds, and combines them
// with the group's.
func (n *node) readLayer(kind LayerKind, group *Layer) *Layer {
	var offset geom.Vec2
	if kind == ImageLayer {
		offset = n.getVector("x", "y", offset) // as before Tiled 0.15
	}
	layer := &Layer{
		Kind: kind, Name: n.getString("name"), Class: n.getString("class"), Line: n.line, Parent: group,
		Properties: n.readProperties(),
		Blend:      n.getStringOr("mode", "normal"),
		Hidden:     !n.getBool("visible", true),
		Opacity:    min(max(n.getFloat("opacity", 1), 0), 1),
		Tint:       n.getColor("tintcolor", geom.RGB(0xffffff)),
		Offset:     n.getVector("offsetx", "offsety", offset),
		Parallax:   n.getVector("parallaxx", "parallaxy", geom.V(1, 1)),
	}
	layer.Visible = !layer.Hidden && (group == nil || group.Visible)
	if group != nil {
		multiply := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
		a, b := layer.Tint, group.Tint
		layer.Tint = geom.Color{R: multiply(a.R, b.R), G: multiply(a.G, b.G), B: multiply(a.B, b.B), A: multiply(a.A, b.A)}
		layer.Opacity *= group.Opacity
		layer.Offset = layer.Offset.Add(group.Offset)
		layer.Parallax = geom.R(-maxNumber, -maxNumber, 2*maxNumber, 2*maxNumber).Clamp(layer.Parallax.Mul(group.Parallax))
	}
	return layer
}

// readCells reads a tile layer's data, whole or in chunks.
func (l *loader) readCells(n *node, layer *Layer) {
	origin := n.getPoint("x", "y")
	data := n.findChild("data")
	if !l.m.Infinite {
		layer.Cells = l.reserveCells(n, origin)
	}
	if data == nil {
		return
	}
	if data.findChild("chunk") == nil && !isBlank(data.text) {
		if l.m.Infinite {
			layer.Cells = l.reserveCells(n, origin.Add(n.getPoint("startx", "starty")))
		}
		l.readChunk(layer, data, data, layer.Cells)
	}
	for chunk := range data.iterateChildren("chunk") {
		l.m.Infinite = true // Chunks may lie anywhere, whatever the map says.
		cells := l.reserveCells(chunk, origin.Add(chunk.getPoint("x", "y")))
		if layer.Cells = layer.Cells.Union(cells); !isBlank(chunk.text) {
			l.readChunk(layer, data, chunk, cells)
		}
	}
}

// reserveCells returns the rectangle of a layer or a chunk, and counts it
// against the limits.
func (l *loader) reserveCells(n *node, corner image.Point) image.Rectangle {
	size := image.Pt(n.getIntAtLeast("width", 0), n.getIntAtLeast("height", 0))
	if n.tag == "layer" && n.getString("width") == "" {
		size = image.Pt(l.m.Width, l.m.Height)
	}
	cells := image.Rectangle{corner, corner.Add(size)}
	maxCoordinate := max(-cells.Min.X, -cells.Min.Y, cells.Max.X, cells.Max.Y)
	if !n.doc.consumeLimit(n.line, &l.cellCount, size.X*size.Y, MaxCells, "cells in all its layers") ||
		!n.doc.consumeLimit(n.line, &maxCoordinate, 0, MaxCoordinate, "cells on each side of its origin") {
		return image.Rectangle{}
	}
	return cells
}

// readChunk decodes the text of n, in the format that data gives.
func (l *loader) readChunk(layer *Layer, data, n *node, cells image.Rectangle) {
	if l.err != nil {
		return
	}
	gids, err := l.decodeCells(n.text, data.getStringOr("encoding", ""), data.getStringOr("compression", ""), cells.Dx()*cells.Dy())
	if err != nil {
		n.setError("layer %q: %w", layer.Name, err)
		return
	}
	var cached [256]GID // cache of validated GIDs, which avoids most searches
	for i, gid := range gids {
		if unflagged := gid.WithoutFlags(); unflagged == 0 {
			gids[i] = 0
		} else if cached[uint8(unflagged)] != unflagged {
			if findTile(l.declared, gid) == nil {
				n.setError("layer %q, cell %d,%d: %s", layer.Name, cells.Min.X+i%cells.Dx(), cells.Min.Y+i/cells.Dx(), describeMissingTile(l.declared, gid))
				return
			}
			cached[uint8(unflagged)] = unflagged
		}
	}
	layer.Chunks = append(layer.Chunks, Chunk{cells, gids})
}
