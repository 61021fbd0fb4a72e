package tilemap

import "github.com/akgl-go/akgl/narrowphase/geom"

// changeLogLength is how many of the latest tile changes a map remembers.
const changeLogLength = 256

// A changeLog lets a cache of the map, such as a navigation grid, update only
// what has changed.
type changeLog struct {
	count uint64
	areas [changeLogLength]geom.Rect // a ring
}

func (m *Map) logChange(l *Layer, x, y int) {
	origin, size := m.GetCellOrigin(x, y).Add(l.Offset), m.CellSize()
	area := uniteRects(geom.R(origin.X, origin.Y, size.X, size.Y), translateRect(m.terrain.pieceBounds, origin))
	m.changes.areas[m.changes.count%changeLogLength] = area
	m.changes.count++
}

// CountChanges returns how many times [Map.SetTile] has succeeded.
func (m *Map) CountChanges() uint64 { return m.changes.count }

// GetChangedArea returns the area in which change number index, counted from 0, may
// have altered tiles or their collision. ok is false if the map no longer remembers it.
func (m *Map) GetChangedArea(index uint64) (area geom.Rect, ok bool) {
	return m.changes.areas[index%changeLogLength], index < m.changes.count && m.changes.count-index <= changeLogLength
}
