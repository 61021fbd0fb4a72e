package netplay_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
)

const (
	secret    = "a test's secret"
	frameTime = time.Second / 60
)

var (
	goodLink = netplay.Conditions{Latency: 30 * time.Millisecond}
	// badLink has a ping of 150 ms on average.
	badLink = netplay.Conditions{Latency: 65 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1, Duplication: 0.02, Reordering: 0.02}
)

// A peer is a game with its session.
type peer struct {
	*engine.Game
	w         *matchgame.World
	session   *netplay.Session
	transport *netplay.MemoryTransport
	events    []netplay.Event
	frameTime time.Duration
	hasQuit   bool
	tapCount  [2]int32
}

// A match runs its peers' frames in turn. The first peer is the host.
type match struct {
	t       testing.TB
	network *netplay.MemoryNetwork
	random  *rand.Rand
	peers   []*peer
}

func newMatch(t testing.TB, seed uint64, conditions netplay.Conditions) *match {
	return &match{t: t, network: netplay.NewMemoryNetwork(seed, conditions), random: rand.New(rand.NewPCG(seed, 1))}
}

// startMatch returns a running match of peerCount peers with one player each.
func startMatch(t testing.TB, seed uint64, conditions netplay.Conditions, peerCount int, edit func(*engine.Config, *matchgame.World)) *match {
	t.Helper()
	m := newMatch(t, seed, conditions)
	for range peerCount {
		m.addPeer(netplay.Config{MinPlayers: peerCount}, edit)
	}
	m.waitUntil("the start", func() bool { return m.getMinConfirmedTick() > 0 })
	return m
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T comparable](t testing.TB, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", label, actual, expected)
	}
}

func startGame(t testing.TB, edit func(*engine.Config, *matchgame.World)) *peer {
	t.Helper()
	p := &peer{w: matchgame.NewWorld(), frameTime: frameTime, events: make([]netplay.Event, 0, 256)}
	config := matchgame.Config(p.w)
	config.Properties.SaveFolder, config.Log = t.TempDir(), io.Discard
	if edit != nil {
		edit(&config, p.w)
	}
	var err error
	p.Game, err = engine.New(config)
	requireNoError(t, err)
	t.Cleanup(func() { requireNoError(t, p.Close()) })
	p.w.Saves().DetachProfile(true) // Writing it allocates, on another goroutine.
	return p
}

func (m *match) addPeer(config netplay.Config, edit func(*engine.Config, *matchgame.World)) *peer {
	m.t.Helper()
	p := startGame(m.t, edit)
	p.transport = m.network.NewTransport()
	m.connect(p, p.transport, config)
	return p
}

func (m *match) connect(p *peer, transport netplay.Transport, config netplay.Config) {
	m.t.Helper()
	if config.Secret == "" {
		config.Secret = secret
	}
	onEvent := config.OnEvent
	config.OnEvent = func(e netplay.Event) {
		if p.events = append(p.events, e); onEvent != nil {
			onEvent(e)
		}
	}
	var err error
	if len(m.peers) == 0 {
		p.session, err = netplay.HostOn(p.Game, transport, config)
	} else {
		p.session, err = netplay.JoinOn(p.Game, transport, m.peers[0].transport.GetAddress(), config)
	}
	requireNoError(m.t, err)
	m.peers = append(m.peers, p)
}

// runFrames calls script, unless it is nil, before each frame of each peer.
func (m *match) runFrames(count int, script func(*peer)) {
	for range count {
		m.network.Advance(frameTime)
		for i, p := range m.peers {
			if p.hasQuit {
				continue
			}
			if script != nil {
				script(p)
			}
			err := p.Advance(p.frameTime)
			if p.hasQuit = errors.Is(err, engine.ErrQuit); err != nil && !p.hasQuit {
				m.t.Fatalf("peer %d, frame %d: %v", i, p.Frames(), err)
			}
		}
	}
}

func (m *match) waitUntil(label string, isDone func() bool) {
	m.t.Helper()
	for frame := 0; !isDone(); frame++ {
		if m.runFrames(1, nil); frame == 3600 {
			for i, p := range m.peers {
				m.t.Logf("peer %d: %+v, %v, %v", i, p.session.GetStats(), p.session.Err(), p.events)
			}
			m.t.Fatalf("timed out waiting for %s", label)
		}
	}
}

// randomizeInput moves and fires for each of p's players.
func (m *match) randomizeInput(p *peer) {
	for local := range p.session.GetLocalPlayers() {
		switch m.random.IntN(40) {
		case 0, 1, 2:
			p.Devices.SetAxis(local, matchgame.AxisMoveX, 2*m.random.Float32()-1)
		case 3:
			p.tap(local, matchgame.ActionFire)
			p.tapCount[local]++
		}
	}
}

func (p *peer) tap(local int, action input.Action) {
	p.Devices.SetAction(local, action, true)
	p.Devices.SetAction(local, action, false)
}

func (m *match) getMinConfirmedTick() int {
	tick := m.peers[0].session.GetStats().ConfirmedTick
	for _, p := range m.peers {
		tick = min(tick, p.session.GetStats().ConfirmedTick)
	}
	return tick
}

func (p *peer) listEvents(kind netplay.EventKind) (events []netplay.Event) {
	for _, e := range p.events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (p *peer) getFighter(player int) *matchgame.Fighter {
	return p.w.Fighter.Get(matchgame.FighterHandle(p.w.Fighter.Core().At(uint32(player))))
}

// quitAndCompare quits from a tick, and checks that every peer ends on one world.
func (m *match) quitAndCompare() {
	m.t.Helper()
	host := m.peers[0]
	firstPlayer := m.peers[slices.IndexFunc(m.peers, func(p *peer) bool { return p.session.IsLocal(0) })]
	requireNoError(m.t, firstPlayer.Devices.Send(0, input.Command{Kind: matchgame.CommandQuit}))
	m.waitUntil("every peer to quit", func() bool {
		for _, p := range m.peers {
			if !p.hasQuit {
				return false
			}
		}
		return true
	})
	for i, p := range m.peers {
		if p.w.Hash() != host.w.Hash() || p.session.Err() != nil || len(p.listEvents(netplay.Desynced)) > 0 {
			m.t.Errorf("peer %d ended at tick %d with the hash %x and the error %v; the host at %d with %x",
				i, p.Tick(), p.w.Hash(), p.session.Err(), host.Tick(), host.w.Hash())
		}
	}
}
