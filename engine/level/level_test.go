package level_test

import (
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/tiled"
)

func newManager(t *testing.T) (*level.Manager, *testgame.Parts) {
	p := testgame.NewParts(t)
	_, _, _ = p.Pools.Session.Spawn()
	m := level.NewManager(level.Config{
		Files: testgame.Assets(), Store: p.Store, Assets: p.Assets, Pools: p.Pools, GamePools: []*pool.Pool{p.World.Unit.Core()},
	})
	if err := beginChange(t, m, "one.tmx").Commit(); err != nil {
		t.Fatal(err)
	}
	return m, p
}

func beginChange(t *testing.T, m *level.Manager, name asset.Path) *level.Transition {
	t.Helper()
	transition, err := m.BeginChange(name)
	if err != nil {
		t.Fatal(err)
	}
	return transition
}

func TestATransitionChangesNothingUntilCommit(t *testing.T) {
	m, p := newManager(t)
	hash, usage := p.World.Hash(), p.Store.Usage()
	transition := beginChange(t, m, "two.tmx")
	if _, err := m.BeginChange("one.tmx"); err != level.ErrTransitionPending {
		t.Errorf("a second transition's error is %v; expected ErrTransitionPending", err)
	}
	if m.GetCurrent().Name != "one.tmx" || p.World.Hash() != hash {
		t.Error("BeginChange changed the level or the world")
	}
	if transition.Abort(); p.World.Hash() != hash || p.Store.Usage() != usage {
		t.Error("Abort left the world or the store changed")
	}
	if err := beginChange(t, m, "two.tmx").Commit(); err != nil || m.GetCurrent().Name != "two.tmx" || p.World.Unit.Len() != 2 {
		t.Errorf("after Commit the error is %v, the level %q and the unit count %d", err, m.GetCurrent().Name, p.World.Unit.Len())
	}
}

func TestARestoreReproducesTheSnapshotsTiles(t *testing.T) {
	m, p := newManager(t)
	tiles, random, snapshot := m.GetCurrent().Tiles, rand.New(rand.NewPCG(1, 2)), testgame.NewWorld()
	ground := tiles.Layer("ground")
	changeTiles := func() {
		for range random.IntN(6) {
			_ = m.SetTile(ground, random.IntN(4), random.IntN(2), tiled.GID(random.IntN(3))) // The limit may refuse it.
		}
	}
	readTiles := func() (cells [8]tiled.GID) {
		for i := range cells {
			cells[i] = tiles.Tile(ground, i%4, i/4)
		}
		return cells
	}
	for round := range 500 {
		changeTiles()
		expected := readTiles()
		_ = snapshot.CopyFrom(p.World)
		changeTiles()
		modified := readTiles()
		transition, err := m.BeginRestore(snapshot.Declaration().Engine.Pools())
		if err != nil {
			t.Fatal(err)
		}
		if round%3 == 0 {
			transition.Abort()
			expected = modified
		} else if err := transition.Commit(); err != nil || p.World.CopyFrom(snapshot) != nil {
			t.Fatalf("round %d: the restore failed: %v", round, err)
		}
		if actual := readTiles(); actual != expected {
			t.Fatalf("round %d: the tiles are %v, expected %v", round, actual, expected)
		}
	}
}
