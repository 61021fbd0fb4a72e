package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// ErrNotMap matches the error from loading a well-formed file of another kind,
// such as a tileset or a sprite sheet's JSON.
var ErrNotMap = errors.New("not a Tiled map")

// A loader holds the state that the files of one map share. It retains the
// first error, which ends every loop.
type loader struct {
	fsys fs.FS
	err  error
	m    *Map
	// declared is the map's own tilesets, without those added for templates.
	declared []TilesetRef

	tilesets  map[string]*Tileset
	templates map[string]*Object
	images    map[imageKey]*Image
	firstGIDs map[*Tileset]GID
	listings  map[string]directoryListing
	inflater

	elementCount, cellCount, layerCount, tileCount, pixelCount int // the amount used of each limit
	templateDepth                                              int // nesting depth of the templates being read
}

// A Reader loads maps from one file system. It remembers where the project files
// are, so use one Reader for many maps while the files do not change.
type Reader struct {
	FS fs.FS
	// IgnoreProject skips the search for a project file, and so its class defaults.
	IgnoreProject bool

	listings map[string]directoryListing
}

// Load reads the named map, which may be XML or JSON whatever its extension,
// with its tilesets, its templates and its project's class defaults. Any
// failure is an [*assetfs.Error] that gives the file, the line and the cause.
// Time and memory are linear in the files' size and the number of cells.
func Load(fsys fs.FS, name string) (*Map, error) { return (&Reader{FS: fsys}).LoadMap(name) }

// LoadMap is [Load] from r.FS.
func (r *Reader) LoadMap(name string) (*Map, error) {
	if r.listings == nil {
		r.listings = map[string]directoryListing{}
	}
	l := &loader{
		fsys: r.FS, m: &Map{File: name}, listings: r.listings,
		tilesets: map[string]*Tileset{}, templates: map[string]*Object{},
		images: map[imageKey]*Image{}, firstGIDs: map[*Tileset]GID{},
	}
	if root := l.parseFile(name, "map"); root != nil {
		l.readMap(root)
	}
	if l.err == nil && !r.IgnoreProject {
		l.applyProject()
	}
	if l.err == nil {
		l.err = cmp.Or(l.m.readPerspective(), l.m.assignActorLayers())
	}
	if l.err != nil {
		return nil, l.err
	}
	return l.m, nil
}

// openDocument returns a file and its text, or nil after a failure.
func (l *loader) openDocument(name string) (*document, []byte) {
	text, err := assetfs.ReadText(l.fsys, name)
	if err != nil {
		l.err = cmp.Or(l.err, err)
		return nil, nil
	}
	return &document{l, name}, text
}

// parseFile returns a file's root element, which must have that tag, or nil
// after a failure.
func (l *loader) parseFile(name, tag string) *node {
	d, text := l.openDocument(name)
	if d == nil {
		return nil
	}
	var root *node
	switch start := bytes.TrimSpace(text); {
	case bytes.HasPrefix(start, []byte("<")):
		root = d.parseXML(text)
	case bytes.HasPrefix(start, []byte("{")):
		root = d.parseJSON(text, tag)
	}
	if root != nil && root.tag == tag && (tag != "map" || root.getString("orientation") != "") {
		return root
	} else if tag == "map" {
		d.setError(0, "%w: expected TMX or JSON that gives an orientation", ErrNotMap)
	}
	d.setError(0, "not a Tiled %s in XML or JSON", tag)
	return nil
}

// followReference calls read with the name of the file that an attribute refers
// to. If read fails, the error also gives the location of the reference.
func (n *node) followReference(attribute string, read func(name string)) {
	if l := n.doc.loader; l.err == nil {
		if read(assetfs.Join(n.doc.name, n.getString(attribute))); l.err != nil {
			l.err = &assetfs.Error{File: n.doc.name, Line: n.line, Err: fmt.Errorf("%s: %w", n.tag, l.err)}
		}
	}
}

func (l *loader) readMap(n *node) {
	m := l.m
	m.Grid = n.readGrid()
	m.Class = n.getString("class")
	m.Infinite = n.getBool("infinite", false)
	m.Background = n.getColor("backgroundcolor", geom.Color{})
	m.ParallaxOrigin = n.getVector("parallaxoriginx", "parallaxoriginy", geom.Vec2{})
	m.Properties = n.readProperties()
	l.declared = l.readTilesetRefs(n)
	for _, ref := range l.declared {
		l.addTileset(n, ref)
	}
	l.readLayers(n, nil)
}

func (l *loader) readTilesetRefs(parent *node) []TilesetRef {
	var refs []TilesetRef
	for n := range parent.iterateChildren("tileset") {
		ref := TilesetRef{FirstGID: GID(n.getIntAtLeast("firstgid", 1))}
		if n.getString("source") == "" {
			ref.Tileset = l.readTileset(n)
		} else {
			n.followReference("source", func(name string) { ref.Tileset = l.loadExternalTileset(name) })
		}
		if ref.Tileset != nil {
			refs = append(refs, ref)
		}
	}
	slices.SortStableFunc(refs, func(a, b TilesetRef) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	return refs
}

func (l *loader) loadExternalTileset(name string) *Tileset {
	if l.tilesets[name] == nil {
		if root := l.parseFile(name, "tileset"); root != nil {
			l.tilesets[name] = l.readTileset(root)
		}
	}
	return l.tilesets[name]
}

func (l *loader) addTileset(n *node, ref TilesetRef) {
	if _, repeated := l.firstGIDs[ref.Tileset]; repeated {
		n.doc.addTiles(n.line, len(ref.Tiles))
	}
	l.m.Tilesets = append(l.m.Tilesets, ref)
	l.firstGIDs[ref.Tileset] = ref.FirstGID
}

// resolveTemplateGID returns the map's number for a tile of a template, listing the tile's
// tileset if the map does not.
func (l *loader) resolveTemplateGID(n *node, tile *Tile) GID {
	gid := l.firstGIDs[tile.Tileset] + GID(tile.ID)
	if l.m.Tile(gid) == tile && gid == gid.WithoutFlags() {
		return gid
	}
	first := 1
	if sets := l.m.Tilesets; len(sets) > 0 {
		first = int(sets[len(sets)-1].FirstGID) + sets[len(sets)-1].getNextID()
	}
	if first+tile.Tileset.getNextID() > int(Rotate120) {
		n.setError("%w: the map has too few free GIDs for tileset %q", assetfs.ErrTooLarge, tile.Tileset.Name)
	}
	l.addTileset(n, TilesetRef{GID(first), tile.Tileset})
	return GID(first + tile.ID)
}

// describeMissingTile explains why gid identifies no tile of sets.
func describeMissingTile(sets []TilesetRef, gid GID) string {
	ref := findTileset(sets, gid)
	if ref == nil {
		return fmt.Sprintf("tile %d is in no tileset", gid.WithoutFlags())
	}
	id := int(gid.WithoutFlags() - ref.FirstGID)
	if tile := ref.Tile(id); tile != nil {
		return fmt.Sprintf("the animation of tile %d in tileset %q shows tile %d, which that tileset lacks; remove the frame in Tiled", id, ref.Name, *tile.missingFrameID)
	}
	return fmt.Sprintf("tile %d would be tile %d of tileset %q, which has no such tile; erase it in Tiled, or restore the tileset's image", gid.WithoutFlags(), id, ref.Name)
}
