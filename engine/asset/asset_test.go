package asset_test

import (
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

// prepareLevel returns a prepared transaction that has loaded one sprite.
func prepareLevel(t *testing.T, m *asset.Manager, sprite string) *asset.Transaction {
	t.Helper()
	transaction := m.Begin()
	transaction.Loader.Sheet("other", "other.png", asset.Grid{Width: 8})
	transaction.Loader.Sprite(sprite, asset.SpriteSpec{Sheet: "other"})
	if err := transaction.JoinErrors(nil); err != nil {
		t.Fatal(err)
	}
	transaction.Prepare()
	return transaction
}

func listSprites(p *testgame.Parts) (names string) {
	for _, name := range []string{"spin", "first", "second"} {
		if _, ok := p.Pools.Sprite.Find(name); ok {
			names += " " + name
		}
	}
	return strings.TrimSpace(names)
}

func TestATransactionReplacesALevelsAssetsOrNone(t *testing.T) {
	p := testgame.NewParts(t)
	prepareLevel(t, p.Assets, "first").Commit()
	first, usage := p.Assets.FindSprite("first"), p.Store.Usage()

	prepareLevel(t, p.Assets, "second").Rollback()
	if actual := listSprites(p); actual != "spin first" || p.Pools.Sprite.Get(first) == nil {
		t.Errorf("after Rollback the sprites are %q; expected spin, and first with its old handle", actual)
	}
	prepareLevel(t, p.Assets, "second").Commit()
	if actual := listSprites(p); actual != "spin second" || p.Store.Usage() != usage {
		t.Errorf("after Commit the sprites are %q and the usage %+v; expected spin and second, and %+v", actual, p.Store.Usage(), usage)
	}
	if p.Assets.Close(); p.Store.Usage().Images != 0 {
		t.Errorf("after Close the store has %d images", p.Store.Usage().Images)
	}
}

func TestAFailedLookupIsReportedOnce(t *testing.T) {
	m := testgame.NewParts(t).Assets
	m.FindSprite("spim")
	m.FindSound("later.wav")
	if err := m.TakeLookupError(); err == nil || !strings.Contains(err.Error(), `did you mean "spin"?`) {
		t.Errorf("the error is %v; expected that of the first lookup", err)
	}
	if err := m.TakeLookupError(); err != nil {
		t.Errorf("the second error is %v; expected nil", err)
	}
}

func TestAnimateAgreesWithFrameAtTime(t *testing.T) {
	p := testgame.NewParts(t)
	_, a, _ := p.Pools.Actor.Spawn()
	a.Sprite = p.Assets.FindSprite("spin")
	for step := range 9 {
		p.Assets.Animate(a, 0.1)
		if a.Animation.Step != uint32(step%4) || p.Assets.GetFrameAtStep(a.Sprite, a.Animation.Step) != p.Assets.GetFrameAtTime(a.Sprite, 0.1*float32(step)) {
			t.Fatalf("after %d calls the step is %d; expected %d, with the frame of that time", step+1, a.Animation.Step, step%4)
		}
	}
}
