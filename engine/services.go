package engine

import "github.com/akgl-go/akgl/engine/system"

// GetServices is for the constructors of optional systems, such as particles.New. It
// allocates.
func (g *Game) GetServices() *system.Services {
	return &system.Services{
		Frame: g, Limits: g.declaration.Limits, Levels: g.levels, Pools: g.declaration.Engine, Assets: g.assets, Store: g.Store, Physics: g.Physics,
		WatchLimits:  g.metrics.Limits.Watch,
		ObserveTicks: func(o system.TickObserver) { g.tickObservers = append(g.tickObservers, o) },
	}
}

func (g *Game) notifyTickBegin() {
	step, isMuted := system.NoStep, false
	if g.timeline.IsRunning() {
		step, isMuted = g.timeline.GetTickCount(), g.timeline.Muted
	}
	for _, o := range g.tickObservers {
		o.BeginTick(step, isMuted)
	}
}

func (g *Game) notifyTickEnd() {
	for _, o := range g.tickObservers {
		o.EndTick()
	}
}
