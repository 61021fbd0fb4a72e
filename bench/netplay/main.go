// Command netplay times an online frame that rolls back, against the same ticks alone.
package main

import (
	"fmt"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go -C ../.. tool akglgen -schema bench/netplay/akgl.yaml

const (
	rollbackDepth   = 8
	bodyCount       = 1000
	boxSize         = 32
	framesPerSample = 8
	frameTime       = time.Second / 60
)

// newGame returns a game with a wall of boxes, ten high, that never sleep. The
// second player's axis pushes one of them.
func newGame() (*engine.Game, *World) {
	w := NewWorld()
	var pushed engine.ActorHandle
	g := harness.Must(engine.New(engine.Config{
		World: w, Environment: []string{},
		Properties: engine.Properties{Gravity: geom.V(0, 320), NoSleep: true, PhysicsWorkers: 1, MinFPS: -1},
		Update: func(g *engine.Game) error {
			w.Actor.Get(pushed).Vel.X += g.Input.Player(1).Axis(AxisPush)
			return nil
		},
	}))
	g.Options.Skip = engine.PhaseDraw
	_, ground, _ := w.Actor.Spawn()
	ground.Body, ground.Pos = physics.Static(physics.Box(geom.V(bodyCount*boxSize, boxSize))), geom.V(0, boxSize)
	for i := range bodyCount {
		h, a, _ := w.Actor.Spawn()
		column, row := float32(i/10), float32(i%10)
		pushed, a.Body, a.Pos = h, physics.Rigid(physics.Box(geom.V(boxSize/2, boxSize/2))), geom.V(column+float32(i%2)/2, -0.5-row).Scale(boxSize)
		a.Body.Friction, a.Body.Silent = 0.6, true
	}
	return g, w
}

// compareRollback times the host's whole frame: its packets, the restore, nine ticks
// with a snapshot after each, and the confirmed tick's hash.
func compareRollback() harness.Comparison {
	network := netplay.NewMemoryNetwork(1, netplay.Conditions{Latency: rollbackDepth * frameTime})
	transport, config := network.NewTransport(), netplay.Config{Secret: netplay.NewSecret()}
	hostGame, _ := newGame()
	clientGame, _ := newGame()
	bareGame, _ := newGame()
	host := harness.Must(netplay.HostOn(hostGame, transport, config))
	harness.Must(netplay.JoinOn(clientGame, network.NewTransport(), transport.GetAddress(), config))

	runFrame := func() (hostTime time.Duration) {
		network.Advance(frameTime)
		clientGame.Devices.SetAxis(0, AxisPush, float32(clientGame.Frames()%21-10)/10) // No prediction is right.
		harness.ExitOnError(clientGame.Advance(frameTime))
		start := time.Now()
		harness.ExitOnError(hostGame.Advance(frameTime))
		return time.Since(start)
	}
	var state input.State
	for host.GetStats().ConfirmedTick < 180 {
		runFrame()
		harness.ExitOnError(bareGame.RunTick(&state))
	}
	frameCount, otherDepthCount := 0, 0
	return harness.Comparison{
		Ours: func() float64 {
			var total time.Duration
			for timedCount := 0; timedCount < framesPerSample && otherDepthCount < 1000; {
				before := host.GetStats().Tick
				if duration, stats := runFrame(), host.GetStats(); stats.RollbackDepth == rollbackDepth && stats.Tick == before+1 {
					total, timedCount, frameCount = total+duration, timedCount+1, frameCount+1
				} else {
					otherDepthCount++
				}
			}
			return float64(total) / framesPerSample
		},
		Peers: []harness.Peer{{Name: "the same ticks, bare", Sample: harness.NewSampler(50*time.Millisecond, 1, func() {
			for range rollbackDepth + 1 {
				harness.ExitOnError(bareGame.RunTick(&state))
			}
		})}},
		Verify: func(int) (string, error) {
			if host.GetStatus() != netplay.Playing || host.GetStats().Ping == 0 || otherDepthCount > frameCount {
				return "", fmt.Errorf("%d frames rolled back %d ticks and %d did not; the host has %+v", frameCount, rollbackDepth, otherDepthCount, host.GetStats())
			}
			return "the peers' hashes agree", nil
		},
	}
}

func main() {
	harness.Main(harness.Row{Name: "netplay/rollback", Target: 0.87, Setup: compareRollback})
}
