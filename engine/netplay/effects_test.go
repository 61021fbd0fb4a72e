package netplay_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
	"github.com/akgl-go/akgl/engine/save"
)

var slowLink = netplay.Conditions{Latency: 6 * frameTime}

// addAfterTick returns an edit that sets Config.AfterTick.
func addAfterTick(hook func(*engine.Game, *matchgame.World) error) func(*engine.Config, *matchgame.World) {
	return func(c *engine.Config, w *matchgame.World) {
		c.AfterTick = func(g *engine.Game) error { return hook(g, w) }
	}
}

func TestEachSoundPlaysOnceAndEachProfileChangeCountsOnce(t *testing.T) {
	m := startMatch(t, 1, badLink, 3, nil)
	for _, p := range m.peers {
		p.w.Saves().DetachProfile(false)
	}
	m.runFrames(1200, m.randomizeInput)
	m.runFrames(60, nil)
	m.quitAndCompare()
	shotCount := m.peers[0].tapCount[0] + m.peers[1].tapCount[0] + m.peers[2].tapCount[0]
	for _, p := range m.peers {
		requireNoError(t, errors.Join(p.w.Saves().CloseAutosaves(), p.w.Saves().LoadProfile()))
		_, career := p.w.Career.First()
		assertEqual(t, "the profile's shots", career.ShotCount, shotCount)
		assertEqual(t, "the next voice's number", p.Play("tone.wav"), audio.Voice(shotCount+1))
	}
}

// startMisprediction has the client hold fire for one tick. The host predicts that
// it stays held, so hook sees isMispredicted in ticks that never happen.
func startMisprediction(t *testing.T, hook func(g *engine.Game, w *matchgame.World, isMispredicted bool) error) *match {
	m := newMatch(t, 1, slowLink)
	for range 2 {
		m.addPeer(netplay.Config{MinPlayers: 2}, addAfterTick(func(g *engine.Game, w *matchgame.World) error {
			player := g.Input.Player(1)
			return hook(g, w, player.Held(matchgame.ActionFire) && !player.Pressed(matchgame.ActionFire))
		}))
	}
	m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 30 })
	m.peers[1].tap(0, matchgame.ActionFire)
	return m
}

func TestAMispredictedSoundIsStopped(t *testing.T) {
	var voices []audio.Voice
	m := startMisprediction(t, func(g *engine.Game, _ *matchgame.World, isMispredicted bool) error {
		if isMispredicted {
			voices = append(voices, g.Play("tone.wav"))
		}
		return nil
	})
	m.waitUntil("the misprediction", func() bool { return len(voices) > 0 })
	assertEqual(t, "the voice playing at first", m.peers[0].Audio.Playing(voices[0]), true)
	m.runFrames(2, nil)
	for _, voice := range voices {
		assertEqual(t, "a mispredicted voice playing", m.peers[0].Audio.Playing(voice), false)
	}
}

func TestAMispredictionNeitherQuitsLoadsSavesNorFails(t *testing.T) {
	var autosave *save.Autosave
	for name, effect := range map[string]func(*engine.Game, *matchgame.World) error{
		"Quit":        func(g *engine.Game, _ *matchgame.World) error { g.Quit(); return nil },
		"ChangeLevel": func(g *engine.Game, _ *matchgame.World) error { return g.ChangeLevel("two.tmx") },
		"CopyFrom":    func(_ *engine.Game, w *matchgame.World) error { return w.CopyFrom(matchgame.NewWorld()) },
		"SaveSlot":    func(_ *engine.Game, w *matchgame.World) error { _ = w.Saves().SaveSlot("slot"); return nil },
		"Take":        func(*engine.Game, *matchgame.World) error { autosave.Take(); return nil },
		"PlayMusic":   func(g *engine.Game, _ *matchgame.World) error { return g.PlayMusic("tone.wav", 0) },
		"an error":    func(*engine.Game, *matchgame.World) error { return errors.New("mispredicted") },
	} {
		t.Run(name, func(t *testing.T) {
			attemptCount := 0
			m := startMisprediction(t, func(g *engine.Game, w *matchgame.World, isMispredicted bool) error {
				if !isMispredicted {
					return nil
				}
				attemptCount++
				return effect(g, w)
			})
			host := m.peers[0]
			autosave, _ = host.w.Saves().NewAutosave("auto")
			m.runFrames(60, nil)
			slots, err := host.w.Saves().Slots()
			requireNoError(t, err)
			if attemptCount == 0 || host.hasQuit || host.Level.Name != "one.tmx" || len(slots) > 0 || host.Audio.Music() != 0 {
				t.Errorf("after %d attempts: quit %v, level %q, slots %v, music %v", attemptCount, host.hasQuit, host.Level.Name, slots, host.Audio.Music())
			}
			m.quitAndCompare()
		})
	}
}

func TestConfirmedEffectsHappenOnceOnTheirOwnTick(t *testing.T) {
	const effectTick = 100
	autosaves, confirmedCounts := map[*engine.Game]*save.Autosave{}, map[*engine.Game]int{}
	m := startMatch(t, 2, badLink, 3, addAfterTick(func(g *engine.Game, _ *matchgame.World) error {
		if g.Tick() != effectTick {
			return nil
		}
		if autosaves[g].Take(); g.IsConfirmed() {
			confirmedCounts[g]++
		}
		return g.PlayMusic("tone.wav", 0)
	}))
	for _, p := range m.peers {
		autosaves[p.Game], _ = p.w.Saves().NewAutosave("auto")
	}
	m.runFrames(200, m.randomizeInput)
	host, client := m.peers[0], m.peers[1]
	assertEqual(t, "ConfirmedTick trailing Tick", client.GetConfirmedTick() < client.Tick() && client.GetConfirmedTick()+8 >= client.Tick(), true)
	assertEqual(t, "saving between ticks", client.w.Saves().SaveSlot("slot"), save.ErrPredicted)
	fromView, _ := client.w.Saves().NewAutosave("view")
	fromView.Take()
	m.runFrames(30, nil)
	m.quitAndCompare()

	requireNoError(t, client.w.Saves().LoadSlot("view"))
	for _, p := range m.peers {
		requireNoError(t, p.w.Saves().LoadSlot("auto"))
		assertEqual(t, "the confirmed runs", confirmedCounts[p.Game], 1)
		assertEqual(t, "the music playing", p.Audio.Playing(p.Audio.Music()), true)
		assertEqual(t, "the autosave's tick and hash", [2]uint64{p.Tick(), p.w.Hash()}, [2]uint64{effectTick, host.w.Hash()})
	}
}

func TestSaveAndQuitBetweenOnlineTicksSavesTheMatch(t *testing.T) {
	for name, leave := range map[string]func(*peer) error{
		"Close":       func(p *peer) error { return p.Game.Close() },
		"ChangeLevel": func(p *peer) error { return errors.Join(p.session.Close(), p.ChangeLevel("two.tmx"), p.Advance(0)) },
	} {
		m := startMatch(t, 2, badLink, 3, nil)
		m.runFrames(60, m.randomizeInput)
		client := m.peers[1]
		autosave, _ := client.w.Saves().NewAutosave("auto")
		assertEqual(t, "saving between ticks", client.w.Saves().SaveSlot("slot"), save.ErrPredicted)
		autosave.Take()
		requireNoError(t, leave(client))
		requireNoError(t, client.w.Saves().LoadSlot("auto"))
		_, session := client.w.Declaration().Engine.Session.First()
		assertEqual(t, "the saved level after "+name, string(session.Level.Bytes()), "one.tmx")
	}
}

func TestALevelLoadsOnceOnEachPeer(t *testing.T) {
	loadCount := 0
	m := startMatch(t, 3, badLink, 3, func(c *engine.Config, _ *matchgame.World) {
		c.LoadLevel = func(*engine.Game, *engine.Loader, *engine.Level) error { loadCount++; return nil }
	})
	loadCount = 0
	requireNoError(t, m.peers[2].Devices.Send(0, input.Command{Kind: matchgame.CommandChangeLevel}))
	m.runFrames(120, m.randomizeInput)
	m.quitAndCompare()
	assertEqual(t, "the loads", loadCount, 3)
}

func TestEachPeersRecordingReplaysOffline(t *testing.T) {
	var paths []string
	record := func(c *engine.Config, _ *matchgame.World) {
		c.Properties.Record = filepath.Join(t.TempDir(), "match.replay")
		paths = append(paths, c.Properties.Record)
	}
	m := newMatch(t, 4, badLink)
	host := m.addPeer(netplay.Config{MinPlayers: 1}, record)
	m.runFrames(100, m.randomizeInput)
	host.tap(0, matchgame.ActionPause)
	client := m.addPeer(netplay.Config{}, record)
	m.runFrames(200, m.randomizeInput)
	client.tap(0, matchgame.ActionPause)
	requireNoError(t, client.Devices.Send(0, input.Command{Kind: matchgame.CommandChangeLevel}))
	m.runFrames(300, m.randomizeInput)
	m.quitAndCompare()
	for i, p := range m.peers {
		requireNoError(t, p.Close())
		w := matchgame.NewWorld()
		play := enginetest.Replay(t, matchgame.Config(w), paths[i])
		assertEqual(t, "the replay's hash", w.Hash(), host.w.Hash())
		session, err := netplay.Host(play.Game, "127.0.0.1:0", netplay.Config{Secret: secret})
		assertEqual(t, "a session in a replay being closed", err == nil && session.GetStatus() == netplay.Closed && session.GetTransport() == nil, true)
	}
}

func TestAQuitFromOutsideATickIsNotLost(t *testing.T) {
	quitTick := uint64(50)
	m := newMatch(t, 5, slowLink)
	m.addPeer(netplay.Config{MinPlayers: 2}, nil)
	client := m.addPeer(netplay.Config{}, addAfterTick(func(g *engine.Game, _ *matchgame.World) error {
		if g.Tick() == quitTick {
			quitTick = 0 // It does not recur, like a signal that arrives during a tick.
			g.Quit()
		}
		return nil
	}))
	quitTick = 200
	m.waitUntil("the quit", func() bool { return client.hasQuit && len(m.peers[0].listEvents(netplay.PlayerLeft)) == 1 })
	assertEqual(t, "the client's error", client.session.Err(), nil)
	assertEqual(t, "the host playing on", m.peers[0].session.GetStatus(), netplay.Playing)
}
