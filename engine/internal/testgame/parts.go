package testgame

import (
	"testing"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
)

// Parts are what the engine's parts need in order to be tested with no Game.
type Parts struct {
	World  *World
	Pools  *generated.World
	Store  *draw.Store
	Assets *asset.Manager
	Quads  []draw.Quad // all that have been drawn
}

// NewParts returns an empty world with the assets of [LoadAssets].
func NewParts(t testing.TB) *Parts {
	t.Helper()
	p := &Parts{World: NewWorld()}
	p.Pools = p.World.Declaration().Engine
	p.Store = draw.NewStore(&draw.Headless{OnDraw: func(b *draw.Batch) { p.Quads = append(p.Quads, b.Quads...) }})
	p.Assets = asset.NewManager(Assets(), p.Store, p.Pools)
	if err := p.Assets.LoadPermanent(LoadAssets); err != nil {
		t.Fatal(err)
	}
	return p
}
