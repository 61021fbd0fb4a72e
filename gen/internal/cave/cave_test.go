package cave

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/schema"
)

func Example() {
	w := NewWorld()
	h, e, _ := w.Enemy.SpawnNamed("boss")
	fmt.Println(e.Health, e.Team, e.Title, e.Route.Items(), string(w.Enemy.Name(h)), w.Enemy.Actor(h).Scale)
	_, p, _ := w.Player.Spawn()
	_, s, _ := w.Spark.Spawn()
	fmt.Println(p.Stats, p.Party, s.Tint)

	fmt.Println(e.Title.Set("Ein sehr langer Name, öde"), e.Title, e.Title.Set("Ein sehr langer Name,  öde"), e.Title.Equal("Ein sehr langer Name,  "))
	e.Status.Add(StatusPoisoned)
	both := StatusPoisoned | StatusShielded
	fmt.Println(e.Status.Has(both), e.Status.Any(both), both, Status(0), Status(0x81), Team(7))
	both.Remove(StatusPoisoned)
	e.Status.Clear()
	fmt.Println(both, e.Status, LayerGround|LayerPlayer)
	// Output:
	// 100 enemy Wächter [{1 2}] boss {1 1}
	// {3 2} [{3 0.1} {3 0.1} {3 0.1}] {255 128 0 255}
	// false Ein sehr langer Name,   false true
	// false true poisoned|shielded 0 poisoned|0x80 Team(7)
	// shielded 0 3
}

func TestListZeroesUnusedElements(t *testing.T) {
	var list, expected Vec2List8
	for i := range 9 {
		if added := list.Append(geom.V(float32(i), 1)); added != (i < 8) {
			t.Errorf("Append %d gave %v", i, added)
		}
		if i > 0 && i < 7 {
			expected.Append(geom.V(float32(i), 1))
		}
	}
	list.RemoveAt(7)
	list.RemoveAt(0)
	if list != expected || list.Len() != 6 || cap(list.Items()) != 6 {
		t.Errorf("actual %v, expected %v", list, expected)
	}
	if list.Clear(); list != (Vec2List8{}) {
		t.Errorf("cleared to %v", list)
	}
}

func TestObjectAndActorShareALifetime(t *testing.T) {
	w := NewWorld()
	unowned, _, _ := w.Actor.Spawn()
	h, enemy, _ := w.Enemy.Spawn()
	actor := w.Enemy.ActorHandle(h)
	if owner, e := w.Enemy.Of(actor); owner != h || e != enemy || w.Enemy.Actor(h) != w.Actor.Get(actor) {
		t.Errorf("the owner of %v is %v", actor, owner)
	}
	if _, e := w.Enemy.Of(unowned); e != nil {
		t.Error("an actor with no owner has an Enemy")
	}
	if !w.Enemy.Release(h) || w.Actor.Get(actor) != nil || w.Enemy.Actor(h) != nil || w.Enemy.Get(h) != nil {
		t.Error("something outlived the release")
	}
	var err error
	for err == nil {
		_, _, err = w.Enemy.Spawn()
	}
	expected := "the limit of 256 Actor objects is reached; raise engine.actors in akgl.yaml and run go generate"
	if !errors.Is(err, pool.ErrFull) || err.Error() != expected || w.Enemy.Len() != 255 {
		t.Errorf("with %d enemies: %v", w.Enemy.Len(), err)
	}
}

func TestDeclaration(t *testing.T) {
	w := NewWorld()
	d := w.Declaration()
	h, enemy, _ := w.Enemy.Spawn()
	if err := d.Types[1].Update(nil, pool.Handle(h)); err != nil || enemy.Health != 99 || d.Types[0].Update != nil {
		t.Errorf("after an update health is %d: %v", enemy.Health, err)
	}
	limits := generated.DefaultLimits()
	limits.Actors, limits.Tracks = 256, 64
	if d.Limits != limits || d.Step.Counter().Capacity != 256<<10 || len(d.Arenas) != 3 || d.MaxIterations != 128 || d.CollisionLayers[1] != "player" {
		t.Errorf("actual %+v", d)
	}
	if err := d.Controls.Check(); err != nil || d.Controls.Actions[ActionJump].Name != "jump" || d.Controls.Axes[AxisMoveX].Name != "move_x" {
		t.Errorf("controls %+v: %v", d.Controls, err)
	}
	if text, err := fs.ReadFile(d.Assets, string(AssetLevels1StartTxt)); err != nil || !bytes.HasPrefix(text, []byte("x")) {
		t.Errorf("the asset holds %q: %v", text, err)
	}
}

func TestEmittedCodeDoesNotAllocate(t *testing.T) {
	w := NewWorld()
	visited := 0
	alloctest.None(t, func() {
		for range SparkCap + 10 {
			w.Spark.Spawn()
		}
		for range 300 {
			w.Enemy.SpawnNamed("boss")
			w.Enemy.Spawn()
		}
		for h, e := range w.Enemy.All() {
			e.Title.Set(e.Team.String())
			if e.Title.Equal("enemy") && e.Route.Append(w.Enemy.Actor(h).Pos) && w.Enemy.Release(h) {
				visited++
			}
		}
	})
	if visited == 0 || visited%256 != 0 || w.Spark.Len() != SparkCap {
		t.Errorf("visited %d enemies, and %d sparks are live", visited, w.Spark.Len())
	}
}

// measureLiveHeap excludes garbage, such as the scratch that regexp keeps in a
// sync.Pool, which takes two collections to empty.
func measureLiveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestBudgetIsWhatAWorldHolds(t *testing.T) {
	s, err := schema.Load(schema.FileName)
	if err != nil {
		t.Fatal(err)
	}
	before := measureLiveHeap()
	w := NewWorld()
	worldBytes := measureLiveHeap() - before
	b := s.Budget()
	for i, p := range w.Pools() {
		if row := b.Pools[i]; row.Objects != len(p.Objects(0, uint32(p.Cap()))) {
			t.Errorf("%s has %d objects of %d bytes, but the budget says %+v", p.Type().Name, p.Cap(), p.Type().Size, row)
		}
	}
	// The heap rounds each block up, and a World has a little besides its pools.
	if extra := worldBytes - b.Total; extra < 0 || extra > b.Total/10 {
		t.Errorf("the world holds %d bytes more than the budget's %d", extra, b.Total)
	}
}

func ExampleTeamRulesTable_Get() {
	w := NewWorld()
	for team := range Team(TeamCount) {
		rules := w.Tables.TeamRules.Get(team)
		fmt.Println(team, rules.Title, rules.Speed, rules.Stats, rules.Immune, rules.Hits, rules.Drops.Items())
	}
	// Output:
	// player Wächter 40 {3 0.1} 0 0 []
	// enemy "); panic(`*/ 1.5 {3 2.25} poisoned|shielded 3 [1 2]
}

func TestTablesAreNotSavedOrShared(t *testing.T) {
	old, patched := NewWorld(), NewWorld()
	patched.Tables.TeamRules.rows[TeamEnemy].Speed = 99
	var saved bytes.Buffer
	if err := errors.Join(old.Save(&saved), patched.Load(&saved)); err != nil {
		t.Fatal(err)
	}
	alloctest.None(t, func() {
		if oldSpeed, newSpeed := old.Tables.TeamRules.Get(TeamEnemy).Speed, patched.Tables.TeamRules.Get(TeamEnemy).Speed; oldSpeed != 1.5 || newSpeed != 99 {
			t.Errorf("the speeds are %v and %v, expected 1.5 and 99", oldSpeed, newSpeed)
		}
	})
}

func TestDeclarationMatchesTheSchema(t *testing.T) {
	s, err := schema.Load(schema.FileName)
	if err != nil {
		t.Fatal(err)
	}
	w, reloaded := NewWorld(), NewWorld()
	d := reloaded.Declaration()
	if d.SchemaDigest != s.SchemaDigest() || d.TablesDigest != s.TablesDigest() || d.TablesDigest == 0 {
		t.Errorf("the digests are %x and %x, expected %x and %x", d.SchemaDigest, d.TablesDigest, s.SchemaDigest(), s.TablesDigest())
	}
	clear(d.TableMemory)
	if encoded := s.EncodeDataTables(); copy(d.TableMemory, encoded) != len(encoded) || len(encoded) != len(d.TableMemory) || reloaded.Tables != w.Tables {
		t.Errorf("the encoded tables are %+v, expected %+v", reloaded.Tables, w.Tables)
	}
}
