package main

import (
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/netplay"
)

// sendLocalBotInput has the bot play a session's own car through the first player's controls.
func sendLocalBotInput(g *engine.Game, w *World, session *netplay.Session) {
	for h, car := range w.Car.All() {
		if in := w.computeBotControls(h, g.Tick()); session.IsLocal(int(car.Team)) {
			g.Devices.SetAxis(0, AxisDrive, in.drive)
			g.Devices.SetAction(0, ActionJump, in.jump && g.Frames()%8 < 4)
			g.Devices.SetAction(0, ActionBoost, in.boost)
		}
	}
}

// quitAtTick makes every peer's game end on one tick.
func quitAtTick(config *engine.Config, tick uint64) {
	config.AfterTick = func(g *engine.Game) error {
		if g.Tick() == tick {
			g.Quit()
		}
		return nil
	}
}

func TestEveryTickRepeatsAfterARollback(t *testing.T) {
	w := NewWorld()
	f := fixture{enginetest.StartSyncTest(t, newConfig(w)), w}
	f.Frames(20*tickRate, f.sendBotInput)
}

func TestAMatchOverALossyLinkEndsOnOneWorld(t *testing.T) {
	const lastTick = 30 * tickRate
	network := netplay.NewMemoryNetwork(1, netplay.Conditions{Latency: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1})
	hostTransport, config := network.NewTransport(), netplay.Config{Secret: netplay.NewSecret()}
	var peers [2]fixture
	for i := range peers {
		peers[i] = startGame(t, func(c *engine.Config) { quitAtTick(c, lastTick) })
	}
	host, hostErr := netplay.HostOn(peers[0].Game, hostTransport, config)
	client, clientErr := netplay.JoinOn(peers[1].Game, network.NewTransport(), hostTransport.GetAddress(), config)
	if hostErr != nil || clientErr != nil {
		t.Fatal(hostErr, clientErr)
	}
	for frame := 0; frame < 2*lastTick && (host.GetStatus() != netplay.Closed || client.GetStatus() != netplay.Closed); frame++ {
		network.Advance(peers[0].TickDuration())
		for i, session := range [...]*netplay.Session{host, client} {
			sendLocalBotInput(peers[i].Game, peers[i].w, session)
			if err := peers[i].Advance(peers[i].TickDuration()); err != nil && err != engine.ErrQuit {
				t.Fatal(err)
			}
		}
	}
	if match := peers[1].w.getMatch(); peers[0].w.Hash() != peers[1].w.Hash() || peers[1].Tick() != lastTick || match.Human != [2]bool{true, true} || client.GetStats().MaxRollbackDepth == 0 {
		t.Errorf("the client ended at tick %d with %+v, %+v and the error %v; expected the host's world", peers[1].Tick(), *match, client.GetStats(), client.Err())
	}
}
