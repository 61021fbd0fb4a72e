package tiled

import (
	"math"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Shape is the form of an object.
type Shape uint8

// The shapes. A tile object is a Rectangle with a Tile.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
)

// An Object is an object in a layer, or a tile's collision shape. It includes
// what it inherits from its template and then from its tile.
type Object struct {
	ID          int // 0 in files from before Tiled 0.11
	Name, Class string
	Line        int    // in the file that holds it
	Layer       *Layer // nil for a collision shape
	Properties  Properties
	Visible     bool
	Opacity     float32
	ActorLayer  int // its layer's, unless it has the property actor_layer

	Shape  Shape
	Size   geom.Vec2   // of its box, before Transform
	Points []geom.Vec2 // of a polygon or polyline, before Transform
	Text   string      // of a text object
	GID    GID         // of a tile object, with its flags
	Tile   *Tile       // of a tile object

	Stored geom.Vec2 // its x and y as Tiled shows them
	Angle  float32   // radians clockwise
	// Transform takes its box, from (0, 0) to Size, and its Points to the
	// world. It includes the anchor, the angle, the map's projection and the
	// layer's offset.
	Transform Transform

	degrees float32
}

// GetLocalBounds returns the object's bounding box before its Transform.
func (o *Object) GetLocalBounds() geom.Rect {
	if len(o.Points) == 0 {
		return geom.Span(geom.Vec2{}, o.Size)
	}
	return Identity().BoundPoints(o.Points...)
}

// Center returns the object's center in world coordinates.
func (o *Object) Center() geom.Vec2 {
	center := o.GetLocalBounds().Center()
	if o.Tile != nil {
		center = center.Add(o.Tile.Tileset.Offset.Mul(o.Tile.getFillScale(o.Size)))
	}
	return o.Transform.Apply(center)
}

// Bounds returns the object's axis-aligned bounding box in world coordinates.
func (o *Object) Bounds() geom.Rect {
	if len(o.Points) > 0 {
		return o.Transform.BoundPoints(o.Points...)
	}
	t := o.Transform
	t.Origin = t.Origin.Add(o.Center().Sub(t.Apply(o.Size.Scale(0.5))))
	return t.BoundBox(o.Size)
}

func (l *loader) readMapObject(n *node, layer *Layer) *Object {
	o := l.readObject(n, l.declared)
	o.Layer = layer
	if o.Tile != nil {
		if l.m.Tile(o.GID) != o.Tile {
			o.GID = o.GID&^o.GID.WithoutFlags() | l.resolveTemplateGID(n, o.Tile)
		}
		o.Properties = n.inheritProperties(o.Tile.Properties, o.Properties)
		if o.Class == "" {
			o.Class = o.Tile.Class
		}
		if o.Size.X == 0 {
			o.Size.X = o.Tile.Size().X
		}
		if o.Size.Y == 0 {
			o.Size.Y = o.Tile.Size().Y
		}
	}
	o.computeTransform(&l.m.Grid, layer.Offset)
	return o
}

// readObject reads an object and its template. Its gid is resolved in sets.
func (l *loader) readObject(n *node, sets []TilesetRef) *Object {
	o := &Object{Visible: true, Opacity: 1}
	if n.getString("template") != "" {
		n.followReference("template", func(name string) { *o = *l.loadTemplate(name) })
	}
	n.applyOverrides(o, sets)
	return o
}

func (l *loader) loadTemplate(name string) *Object {
	if o, ok := l.templates[name]; ok {
		return o
	}
	// Registering it first ends the recursion if its own tileset refers to it.
	o := &Object{Visible: true, Opacity: 1}
	l.templates[name] = o
	if l.templateDepth++; l.templateDepth > MaxDepth {
		(&document{l, name}).addElement(0, l.templateDepth)
	} else if root := l.parseFile(name, "template"); root != nil && root.findChild("object") == nil {
		root.setError("the template has no object")
	} else if root != nil {
		root.findChild("object").applyOverrides(o, l.readTilesetRefs(root))
	}
	l.templateDepth--
	return o
}

// applyOverrides sets each attribute of o that n specifies.
func (n *node) applyOverrides(o *Object, sets []TilesetRef) {
	o.ID, o.Line, o.Stored = n.getInt("id"), n.line, n.getVector("x", "y", geom.Vec2{})
	if name, ok := n.lookupAttribute("name"); ok {
		o.Name = name
	}
	o.Class = n.getClass(o.Class)
	o.Size = n.getVector("width", "height", o.Size)
	o.degrees = n.getFloat("rotation", o.degrees)
	o.Visible = n.getBool("visible", o.Visible)
	o.Opacity = min(max(n.getFloat("opacity", o.Opacity), 0), 1)
	o.Properties = n.inheritProperties(o.Properties, n.readProperties())
	if gid, ok := parseGID(n.getStringOr("gid", "0")); !ok {
		n.setError("object gid is %.40q; expected a tile GID", n.getString("gid"))
	} else if gid.WithoutFlags() != 0 {
		if o.GID, o.Tile = gid, findTile(sets, gid); o.Tile == nil {
			n.setError("object %d: %s", o.ID, describeMissingTile(sets, gid))
		}
	}
	tags := []string{Ellipse: "ellipse", Capsule: "capsule", Point: "point", Polygon: "polygon", Polyline: "polyline", Text: "text"}
	for _, child := range n.children {
		if shape := slices.Index(tags, child.tag); shape > 0 {
			o.Shape, o.Points, o.Text = Shape(shape), child.readPoints(), ""
			if o.Shape == Text {
				o.Text = string(child.text)
			}
		}
	}
	n.doc.addElements(n.line, len(o.Points))
}

func (n *node) readPoints() []geom.Vec2 {
	var points []geom.Vec2
	for pair := range strings.FieldsSeq(n.getString("points")) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, xOK := parseNumber(xText)
		y, yOK := parseNumber(yText)
		if !xOK || !yOK {
			n.setError("%s has the point %.40q; expected two numbers, as in 16,-8", n.tag, pair)
			return nil
		}
		points = append(points, geom.V(float32(x), float32(y)))
	}
	return points
}

// computeTransform sets the object's Angle and Transform.
func (o *Object) computeTransform(g *Grid, offset geom.Vec2) {
	project := g.GetProjection()
	local := Transform{X: project.X, Y: project.Y}
	if o.Tile != nil {
		const bottomLeft, bottom = 7, 8
		alignment := o.Tile.Tileset.alignment
		if alignment == 0 {
			if alignment = bottomLeft; g.Orientation == Isometric {
				alignment = bottom
			}
		}
		anchor := geom.V(float32((alignment-1)%3), float32((alignment-1)/3)).Scale(-0.5)
		local = Identity() // A tile's image is never skewed.
		local.Origin = o.Size.Mul(anchor)
	}
	rotation := makeRotation(o.degrees)
	rotation.Origin = project.Apply(o.Stored).Add(offset)
	o.Angle, o.Transform = o.degrees*(math.Pi/180), local.Compose(rotation)
}
