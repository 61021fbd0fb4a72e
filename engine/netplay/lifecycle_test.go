package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestPeersThatCloseInOneTickEndOnOneWorldAndCanPlayAgain(t *testing.T) {
	var m *match
	var lastTick uint64
	closeAtLastTick := addAfterTick(func(g *engine.Game, _ *matchgame.World) error {
		for _, p := range m.peers {
			if p.Game == g && g.Tick() == lastTick {
				return p.session.Close()
			}
		}
		return nil
	})
	m = newMatch(t, 1, netplay.Conditions{Latency: badLink.Latency, Jitter: badLink.Jitter, Loss: 0.3})
	peers := []*peer{startGame(t, closeAtLastTick), startGame(t, closeAtLastTick), startGame(t, closeAtLastTick)}
	for range 4 {
		peers, m.peers = append(peers[1:], peers[0]), nil // Another peer hosts.
		endings := map[[2]uint64]int{}
		for _, p := range peers {
			p.transport = m.network.NewTransport()
			m.connect(p, p.transport, netplay.Config{MinPlayers: len(peers), OnEvent: func(e netplay.Event) {
				if e.Kind == netplay.Ended {
					requireNoError(t, e.Err)
					endings[[2]uint64{p.Tick(), p.w.Hash()}]++
				}
			}})
		}
		lastTick = 0
		m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 0 })
		lastTick = peers[0].Tick() + 100
		m.runFrames(300, m.randomizeInput)
		assertEqual(t, "the count of distinct endings", len(endings), 1)
		for ending, peerCount := range endings {
			assertEqual(t, "the last tick", ending[0], lastTick)
			assertEqual(t, "the peers that ended", peerCount, len(peers))
		}
	}
}

func TestClosingTheSessionDoesNotCancelAConfirmedQuit(t *testing.T) {
	hasConfirmedQuit := false
	m := newMatch(t, 1, slowLink)
	host := m.addPeer(netplay.Config{MinPlayers: 2}, nil)
	client := m.addPeer(netplay.Config{}, addAfterTick(func(g *engine.Game, _ *matchgame.World) error {
		if len(g.Input.Player(1).Commands()) > 0 && g.IsConfirmed() {
			hasConfirmedQuit = true
		}
		return nil
	}))
	m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 30 })
	requireNoError(t, client.Devices.Send(0, input.Command{Kind: matchgame.CommandQuit}))
	m.waitUntil("the confirmation", func() bool { return hasConfirmedQuit })
	assertEqual(t, "quitting before the host's acknowledgment", client.hasQuit, false)
	requireNoError(t, client.session.Close())
	m.waitUntil("the quit", func() bool { return client.hasQuit && host.hasQuit })
}

func TestReplacingTheWorldBetweenTicksIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.replay")
	m := newMatch(t, 1, slowLink)
	host := m.addPeer(netplay.Config{MinPlayers: 2}, func(c *engine.Config, _ *matchgame.World) { c.Properties.Record = path })
	var save bytes.Buffer
	requireNoError(t, host.w.Save(&save))
	m.addPeer(netplay.Config{}, nil)
	m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 30 })
	for _, p := range m.peers {
		for _, err := range []error{p.ChangeLevel("two.tmx"), p.w.Load(bytes.NewReader(save.Bytes())), p.w.CopyFrom(matchgame.NewWorld())} {
			if !errors.Is(err, rollback.ErrOutsideTick) {
				t.Errorf("the error is %v; expected ErrOutsideTick", err)
			}
		}
	}
	m.runFrames(60, m.randomizeInput)
	m.quitAndCompare()
	requireNoError(t, host.Close())
	w := matchgame.NewWorld()
	enginetest.Replay(t, matchgame.Config(w), path)
	assertEqual(t, "the replay's hash", w.Hash(), host.w.Hash())
}

func TestAnAutosaveTakenJustBeforeClosingIsWritten(t *testing.T) {
	m := startMatch(t, 1, slowLink, 2, nil)
	client := m.peers[1]
	autosave, err := client.w.Saves().NewAutosave("exit")
	requireNoError(t, err)
	m.runFrames(30, m.randomizeInput)
	confirmedTick := client.GetConfirmedTick()
	assertEqual(t, "the world being predicted", confirmedTick < client.Tick(), true)
	autosave.Take()
	requireNoError(t, client.Close())
	reader := startGame(t, func(c *engine.Config, _ *matchgame.World) { c.Properties.SaveFolder = client.Properties.SaveFolder })
	requireNoError(t, reader.w.Saves().LoadSlot("exit"))
	assertEqual(t, "the saved tick", reader.Tick(), confirmedTick)
}

func TestEightPlayersPlayOnASpectatingHostThatDoesNotDraw(t *testing.T) {
	allowEightPlayers := func(c *engine.Config, w *matchgame.World) {
		c.World = editedWorld{w, func(d *engine.Declaration) { d.Netplay.Players = 8 }}
	}
	m := newMatch(t, 1, badLink)
	host := m.addPeer(netplay.Config{Spectator: true}, allowEightPlayers)
	host.Options.Skip = engine.PhaseDraw
	for range 4 {
		m.addPeer(netplay.Config{LocalPlayers: 2}, allowEightPlayers)
	}
	m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 0 })
	m.runFrames(600, m.randomizeInput)
	m.runFrames(60, nil)
	assertEqual(t, "the joined players", len(host.listEvents(netplay.PlayerJoined)), 8)
	for _, p := range m.peers[1:] {
		assertEqual(t, "a client's skipped phases", p.Options.Skip, 0)
		assertEqual(t, "confirming tick 600", p.session.GetStats().ConfirmedTick >= 600, true)
		if player := p.session.GetLocalPlayers()[1]; player < host.w.Fighter.Len() {
			assertEqual(t, "a player's shots", host.getFighter(player).ShotCount, p.tapCount[1])
		}
	}
	m.quitAndCompare()
}

func TestAMenuResumesAMatchWhosePausingPlayerLeft(t *testing.T) {
	const commandResume = 100
	addMenu := func(c *engine.Config, _ *matchgame.World) {
		c.UI = ui.New(func(g *engine.Game, u *ui.Context) {
			if g.Paused {
				u.Dialog("pause", "Paused", func() {
					if u.Button("Resume") {
						u.Send(input.Command{Kind: commandResume})
					}
				})
			}
		})
		c.AfterTick = func(g *engine.Game) error {
			for player := range input.MaxPlayers {
				for _, command := range g.Input.Player(player).Commands() {
					g.Paused = g.Paused && command.Kind != commandResume
				}
			}
			return nil
		}
	}
	m := startMatch(t, 1, badLink, 3, addMenu)
	m.peers[2].Devices.Tap(input.KeyP)
	m.runFrames(60, nil)
	requireNoError(t, m.peers[2].session.Close())
	m.peers = m.peers[:2]
	m.waitUntil("the departure", func() bool { return len(m.peers[1].listEvents(netplay.PlayerLeft)) == 1 })
	assertEqual(t, "the pause", m.peers[0].Paused && m.peers[1].Paused, true)
	alloctest.None(t, func() {
		m.peers[1].Devices.Tap(input.KeyEnter)
		m.runFrames(60, nil)
	})
	assertEqual(t, "a pause after the command", m.peers[0].Paused || m.peers[1].Paused, false)
	m.quitAndCompare()
}

func TestEachParticleIsEmittedOnce(t *testing.T) {
	var systems []*particles.System
	m := startMatch(t, 1, badLink, 3, func(c *engine.Config, _ *matchgame.World) {
		var system *particles.System
		var effect *particles.Effect
		c.Assets.(fstest.MapFS)["spark.yaml"] = &fstest.MapFile{Data: []byte("{count: 1, lifetime: 100}")}
		load := c.Load
		c.Load = func(g *engine.Game, l *engine.Loader) error {
			system = particles.New(g)
			systems, effect = append(systems, system), system.Load(l, "spark.yaml")
			return load(g, l)
		}
		c.AfterTick = func(g *engine.Game) error {
			for player := range input.MaxPlayers {
				if g.Input.Player(player).Held(matchgame.ActionFire) { // Every tap is mispredicted as held.
					system.Emit(effect, particles.Source{})
				}
			}
			return nil
		}
	})
	m.runFrames(600, m.randomizeInput)
	m.runFrames(60, nil)
	for _, system := range systems {
		assertEqual(t, "the particles", system.Len(), int(m.peers[0].tapCount[0]+m.peers[1].tapCount[0]+m.peers[2].tapCount[0]))
	}
}

func TestAPeerRejoinsAfterDropsDuringALevelChangeAndATransfer(t *testing.T) {
	for _, frameCount := range []int{2, 6, 10} {
		t.Run(fmt.Sprint(frameCount, " frames after the command"), func(t *testing.T) {
			m := startMatch(t, uint64(frameCount), badLink, 3, nil)
			host, dropped := m.peers[0], m.peers[2]
			disconnect := func() {
				dropped.transport.Offline = true
				m.runFrames(400, m.randomizeInput)
				dropped.transport.Offline = false
			}
			requireNoError(t, m.peers[1].Devices.Send(0, input.Command{Kind: matchgame.CommandChangeLevel}))
			m.runFrames(frameCount, m.randomizeInput)
			disconnect()
			receivedBytes := dropped.session.GetStats().ReceivedBytes
			m.waitUntil("the host's first sealed packets", func() bool { return dropped.session.GetStats().ReceivedBytes > receivedBytes+500 })
			assertEqual(t, "the status", dropped.session.GetStatus(), netplay.Rejoining)
			disconnect()
			player := dropped.session.GetLocalPlayers()
			m.waitUntil("the rejoin", func() bool { return dropped.getFighter(player[0]).JoinCount == 2 })
			assertEqual(t, "keeping the player", slices.Equal(dropped.session.GetLocalPlayers(), player), true)
			m.quitAndCompare()
			assertEqual(t, "the levels", [2]engine.Asset{host.Level.Name, dropped.Level.Name}, [2]engine.Asset{"two.tmx", "two.tmx"})
		})
	}
}
