package netplay_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
	"github.com/akgl-go/akgl/internal/alloctest"
)

var seedCount = flag.Int("seeds", 4, "how many seeds the long match is played with")

func TestFourPeersStayInSyncThroughALevelChangeADropAndARejoin(t *testing.T) {
	for seed := range uint64(*seedCount) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := startMatch(t, seed, badLink, 4, nil)
			playUntil := func(tick int) {
				for frame := 0; m.getMinConfirmedTick() < tick && frame < 2*tick; frame++ {
					m.runFrames(1, m.randomizeInput)
				}
			}
			playUntil(5000 + m.random.IntN(100))
			requireNoError(t, m.peers[1].Devices.Send(0, input.Command{Kind: matchgame.CommandChangeLevel}))
			playUntil(12_000 + m.random.IntN(100))
			dropped := m.peers[1+m.random.IntN(3)]
			dropped.transport.Offline = true
			m.runFrames(600, m.randomizeInput)
			dropped.transport.Offline = false
			playUntil(36_000)
			m.runFrames(60, nil)
			m.quitAndCompare()

			host, player := m.peers[0], dropped.session.GetLocalPlayers()[0]
			assertEqual(t, "reaching 36,000 ticks", host.Tick() >= 36_000, true)
			assertEqual(t, "the level", host.Level.Name, "two.tmx")
			assertEqual(t, "the dropped player's joins", host.getFighter(player).JoinCount, 2)
			for i, p := range m.peers {
				if p == dropped {
					continue
				}
				assertEqual(t, "a player's shots", host.getFighter(p.session.GetLocalPlayers()[0]).ShotCount, p.tapCount[0])
				if left := p.listEvents(netplay.PlayerLeft); len(left) != 1 || !slices.Equal(left, host.listEvents(netplay.PlayerLeft)) || left[0].Player != player {
					t.Errorf("peer %d saw the departures %v; expected the host's, of player %d", i, left, player)
				}
			}
		})
	}
}

func TestPeersWithDriftingClocksStayLevelWithFewStalls(t *testing.T) {
	m := startMatch(t, 1, badLink, 4, nil)
	m.peers[1].frameTime, m.peers[2].frameTime = frameTime*101/100, frameTime*99/100
	m.runFrames(300, m.randomizeInput)
	before := make([]netplay.Stats, len(m.peers))
	for i, p := range m.peers {
		before[i] = p.session.GetStats()
	}
	const frameCount = 3600
	m.runFrames(frameCount, m.randomizeInput)
	for i, p := range m.peers {
		stats := p.session.GetStats()
		t.Logf("peer %d: %+v", i, stats)
		if lead := stats.Tick - m.peers[0].session.GetStats().Tick; lead < -2 || lead > 2 {
			t.Errorf("peer %d is %d ticks ahead of the host", i, lead)
		}
		if stallCount := stats.StallCount - before[i].StallCount; stallCount > frameCount/200 {
			t.Errorf("peer %d stalled in %d of %d frames", i, stallCount, frameCount)
		}
		if stats.Ping < 140*time.Millisecond || stats.Ping > 200*time.Millisecond || stats.MaxRollbackDepth < 4 || stats.MaxRollbackDepth > 8 {
			t.Errorf("peer %d has the ping %v and the rollback depth %d", i, stats.Ping, stats.MaxRollbackDepth)
		}
	}
}

func TestOnlineFramesAllocateNothing(t *testing.T) {
	m := startMatch(t, 2, badLink, 3, nil)
	m.runFrames(60, nil)
	script := m.randomizeInput
	alloctest.None(t, func() {
		m.runFrames(300, script)
		m.peers[1].tap(0, matchgame.ActionPause)
		m.peers[2].transport.Offline = true
		m.runFrames(60, script)
		m.peers[2].transport.Offline = false
		m.runFrames(300, script)
	})
	assertEqual(t, "the interruptions", len(m.peers[0].listEvents(netplay.Resumed)), 1)
	assertEqual(t, "rolling back", m.peers[0].session.GetStats().MaxRollbackDepth, 8)
}

func TestLateJoinersReceiveAPausedWorldAndTheirPlayers(t *testing.T) {
	m := newMatch(t, 3, badLink)
	host := m.addPeer(netplay.Config{MinPlayers: 1}, nil)
	random := rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		_, ballast, _ := host.w.Ballast.Spawn()
		ballast.Noise = random.Uint64()
	}
	m.runFrames(30, nil)
	host.tap(0, matchgame.ActionPause)
	m.runFrames(30, nil)
	pausedTick := host.Tick()

	pair := m.addPeer(netplay.Config{LocalPlayers: 2, JoinCommands: []input.Command{
		{Kind: matchgame.CommandSetBonus, Value: 7}, {Kind: matchgame.CommandSetBonus, Value: 8},
	}}, nil)
	spectator := m.addPeer(netplay.Config{Spectator: true}, nil)
	m.waitUntil("the joins", func() bool { return len(spectator.listEvents(netplay.PlayerJoined)) == 2 })
	assertEqual(t, "the players", fmt.Sprint(pair.session.GetLocalPlayers()), "[1 2]")
	assertEqual(t, "the bonuses", [2]int32{spectator.getFighter(1).Bonus, spectator.getFighter(2).Bonus}, [2]int32{7, 8})
	assertEqual(t, "the pause", pair.Paused && spectator.Paused && pair.Tick() == pausedTick, true)
	assertEqual(t, "the host's stalls", host.session.GetStats().StallCount < 3, true)

	pair.tap(1, matchgame.ActionPause)
	m.runFrames(120, m.randomizeInput)
	m.runFrames(30, nil)
	m.quitAndCompare()
	assertEqual(t, "resuming", host.Tick() > pausedTick+100, true)
	assertEqual(t, "the second local player's shots", host.getFighter(2).ShotCount, pair.tapCount[1])
	assertEqual(t, "the spectator's rollbacks", spectator.session.GetStats().MaxRollbackDepth, 0)
}

func TestARestartedPeerGetsItsPlayerBack(t *testing.T) {
	m := newMatch(t, 4, goodLink)
	host := m.addPeer(netplay.Config{MinPlayers: 1}, nil)
	for _, id := range []string{"first", "second"} {
		p := m.addPeer(netplay.Config{PeerID: id}, nil)
		m.waitUntil("the join", func() bool { return len(p.listEvents(netplay.PlayerJoined)) > 0 })
	}
	requireNoError(t, m.peers[1].session.Close())
	m.peers[2].transport.Offline = true // It crashes, and restarts before the host's timeout.
	m.peers = m.peers[:1]
	restarted := m.addPeer(netplay.Config{PeerID: "second"}, nil)
	m.waitUntil("the rejoin", func() bool { return host.getFighter(2).JoinCount == 2 })
	assertEqual(t, "the players", fmt.Sprint(restarted.session.GetLocalPlayers()), "[2]")
	m.quitAndCompare()
}

func TestAClientContinuesOfflineWhenTheHostLeaves(t *testing.T) {
	for expected, leave := range map[error]func(*peer){
		netplay.ErrHostLeft: func(host *peer) { requireNoError(t, host.session.Close()) },
		netplay.ErrTimeout:  func(host *peer) { host.transport.Offline = true },
	} {
		m := startMatch(t, 5, goodLink, 2, nil)
		client := m.peers[1]
		m.runFrames(60, m.randomizeInput)
		assertEqual(t, "RunTick online", client.RunTick(new(input.State)), engine.ErrOnline)
		leave(m.peers[0])
		m.waitUntil("the end", func() bool { return client.session.GetStatus() == netplay.Closed })
		tick := client.Tick()
		m.runFrames(10, nil)
		assertEqual(t, "the cause", errors.Is(client.session.Err(), expected), true)
		assertEqual(t, "the offline ticks", client.Tick()-tick, 10)
	}
}

func TestTheHostRefusesPeersPastItsLimits(t *testing.T) {
	m := newMatch(t, 6, goodLink)
	host := m.addPeer(netplay.Config{MinPlayers: 1, LocalPlayers: 2}, nil)
	join := func(config netplay.Config) error {
		p := m.addPeer(config, nil)
		m.waitUntil("an answer", func() bool { return p.session.GetStatus() != netplay.Waiting })
		return p.session.Err()
	}
	assertRefusal := func(err error, key string) {
		t.Helper()
		if !errors.Is(err, netplay.ErrRefused) || !strings.Contains(err.Error(), "raise "+key) {
			t.Errorf("the error is %v; expected a refusal that names %s", err, key)
		}
	}
	requireNoError(t, errors.Join(join(netplay.Config{}), join(netplay.Config{Spectator: true})))
	assertRefusal(join(netplay.Config{LocalPlayers: 2}), "netplay.players")
	assertRefusal(join(netplay.Config{Spectator: true}), "netplay.spectators")
	assertEqual(t, "the host's events", len(host.listEvents(netplay.Refused)), 2)

	m = newMatch(t, 6, goodLink)
	host = m.addPeer(netplay.Config{}, nil)
	for range 100_000 {
		_, _, _ = host.w.Ballast.Spawn()
	}
	m.addPeer(netplay.Config{}, nil)
	assertRefusal(join(netplay.Config{LocalPlayers: 2}), "netplay.max_save_bytes")
}

func TestInvalidConfigsAreNamed(t *testing.T) {
	p, network := startGame(t, nil), netplay.NewMemoryNetwork(0, goodLink)
	for expected, config := range map[string]netplay.Config{
		"Config.Secret has 3 bytes":        {Secret: "abc"},
		"LocalPlayers is 3; expected 1 to": {Secret: secret, LocalPlayers: 3},
		"MinPlayers is 5; expected 1 to 4": {Secret: secret, MinPlayers: 5},
		"JoinCommands has 2":               {Secret: secret, JoinCommands: make([]input.Command, 2)},
	} {
		if _, err := netplay.HostOn(p.Game, network.NewTransport(), config); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v; expected one containing %q", err, expected)
		}
	}
	_, err := netplay.HostOn(p.Game, network.NewTransport(), netplay.Config{Secret: secret})
	requireNoError(t, err)
	_, err = netplay.HostOn(p.Game, network.NewTransport(), netplay.Config{Secret: secret})
	assertEqual(t, "a second session's error", err, engine.ErrOnline)
}
