package place_test

import (
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The types here are laid out as akglgen would emit them.

type loot struct {
	Gold  uint16
	Count int8
}

type enemy struct {
	Pos       geom.Vec2
	MaxHealth int32
	Seed      uint64
	Debt      int64
	Speed     float32
	Exact     float64
	Angry     bool
	Team      uint8
	Status    uint8
	Title     [6]byte
	Tint      geom.Color
	Home      geom.Vec2
	Aim       geom.Vec3
	Zone      geom.Rect
	Target    pool.Handle
	Follows   pool.Handle
	Loot      loot
	Dice      [3]uint8
	Route     [3]geom.Vec2
	RouteLen  uint32
	Drops     [2]loot
	DropsLen  uint32
}

type actor struct {
	Sprite    pool.Handle
	Elevation float32
}

type player struct {
	Pos   geom.Vec2
	Score int32
}

// describeField describes the field of *record that value points to.
func describeField[R, V any](record *R, value *V, f pool.Field) pool.Field {
	f.Offset, f.Size = uintptr(unsafe.Pointer(value))-uintptr(unsafe.Pointer(record)), unsafe.Sizeof(*value)
	return f
}

func describeRecord[R any](name string, defaults *R, fields ...pool.Field) pool.Record {
	return pool.Record{Name: name, Size: unsafe.Sizeof(*defaults), Default: unsafe.Pointer(defaults), Fields: fields}
}

func describeEnum(names ...string) *pool.Enum {
	e := &pool.Enum{}
	for _, name := range names {
		e.Values = append(e.Values, pool.EnumValue{Name: name})
	}
	return e
}

func describeEnemy() pool.Record {
	l, e := &loot{Count: 1}, &enemy{MaxHealth: 100, Tint: geom.RGB(0xffffff)}
	lootRecord := describeRecord("Loot", l,
		describeField(l, &l.Gold, pool.Field{Name: "gold", Kind: pool.KindUint16}),
		describeField(l, &l.Count, pool.Field{Name: "count", Kind: pool.KindInt8}))
	return describeRecord("Enemy", e,
		describeField(e, &e.Pos, pool.Field{Name: "pos", Kind: pool.KindVec2}),
		describeField(e, &e.MaxHealth, pool.Field{Name: "max_health", Was: []string{"hp"}, Kind: pool.KindInt32}),
		describeField(e, &e.Seed, pool.Field{Name: "seed", Kind: pool.KindUint64}),
		describeField(e, &e.Debt, pool.Field{Name: "debt", Kind: pool.KindInt64}),
		describeField(e, &e.Speed, pool.Field{Name: "speed", Kind: pool.KindFloat32}),
		describeField(e, &e.Exact, pool.Field{Name: "exact", Kind: pool.KindFloat64}),
		describeField(e, &e.Angry, pool.Field{Name: "angry", Kind: pool.KindBool}),
		describeField(e, &e.Team, pool.Field{Name: "team", Kind: pool.KindEnum, Enum: describeEnum("red", "deep_blue")}),
		describeField(e, &e.Status, pool.Field{Name: "status", Kind: pool.KindFlags, Enum: describeEnum("wet", "cold", "lost")}),
		describeField(e, &e.Title, pool.Field{Name: "title", Kind: pool.KindText}),
		describeField(e, &e.Tint, pool.Field{Name: "tint", Kind: pool.KindColor}),
		describeField(e, &e.Home, pool.Field{Name: "home", Kind: pool.KindVec2}),
		describeField(e, &e.Aim, pool.Field{Name: "aim", Kind: pool.KindVec3}),
		describeField(e, &e.Zone, pool.Field{Name: "zone", Kind: pool.KindRect}),
		describeField(e, &e.Target, pool.Field{Name: "target", Kind: pool.KindRef, Ref: "Player"}),
		describeField(e, &e.Follows, pool.Field{Name: "follows", Kind: pool.KindRef, Ref: "Actor"}),
		describeField(e, &e.Loot, pool.Field{Name: "loot", Kind: pool.KindStruct, Record: &lootRecord}),
		describeField(e, &e.Dice[0], pool.Field{Name: "dice", Kind: pool.KindUint8, Count: 3}),
		describeField(e, &e.Route[0], pool.Field{Name: "route", Kind: pool.KindVec2, UpTo: 3}),
		describeField(e, &e.Drops[0], pool.Field{Name: "drops", Kind: pool.KindStruct, Record: &lootRecord, UpTo: 2}))
}

// A world has capacity for three enemies, one player and four actors.
type world struct{ enemies, players, actors, sprites pool.Pool }

func newWorld() *world {
	w, a, p := &world{}, &actor{}, &player{}
	w.enemies.Init(&pool.Type{Record: describeEnemy(), Key: "types.Enemy.capacity", NameLength: 8, Actor: true, Level: true}, 3)
	w.players.Init(&pool.Type{Actor: true, Record: describeRecord("Player", p,
		describeField(p, &p.Pos, pool.Field{Name: "pos", Kind: pool.KindVec2}),
		describeField(p, &p.Score, pool.Field{Name: "score", Kind: pool.KindInt32}))}, 1)
	w.actors.Init(&pool.Type{Key: "engine.actors", Record: describeRecord("Actor", a,
		describeField(a, &a.Sprite, pool.Field{Name: "sprite", Kind: pool.KindRef, Ref: "Sprite"}),
		describeField(a, &a.Elevation, pool.Field{Name: "elevation", Kind: pool.KindFloat32}))}, 4)
	w.sprites.Init(&pool.Type{Record: pool.Record{Name: "Sprite"}, NameLength: 8, Asset: true}, 2)
	w.enemies.Own(&w.actors)
	w.players.Own(&w.actors)
	return w
}

func (w *world) listPools() []*pool.Pool {
	return []*pool.Pool{&w.enemies, &w.players, &w.actors, &w.sprites}
}

func (w *world) listSpecs() (specs []place.PoolSpec) {
	for _, p := range w.listPools() {
		specs = append(specs, place.PoolSpec{Type: p.Type(), Capacity: p.Cap()})
	}
	return specs
}

// loadObjects returns a map with one object on each line, from line 3.
func loadObjects(lines ...string) (*tiled.Map, error) {
	body := append(append([]string{maptest.Tileset + `</tileset><objectgroup/><objectgroup>`}, lines...), "</objectgroup>")
	return tiled.Load(maptest.FS("m.tmx", maptest.TMX("", body...)), "m.tmx")
}

func (w *world) spawnObjects(lines ...string) ([]place.SpawnedObject, error) {
	m, err := loadObjects(lines...)
	if err != nil {
		return nil, err
	}
	plan, err := place.Prepare(m, w.listPools(), nil)
	if err != nil {
		return nil, err
	}
	return plan.Spawn()
}
