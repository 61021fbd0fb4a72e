package netplay_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// A tappedTransport keeps a copy of each packet that it sends.
type tappedTransport struct {
	*netplay.MemoryTransport
	sent [][]byte
}

func (t *tappedTransport) Send(to netplay.Address, packet []byte) {
	if len(t.sent) < cap(t.sent) {
		t.sent = append(t.sent, bytes.Clone(packet))
	}
	t.MemoryTransport.Send(to, packet)
}

// startTappedMatch returns a match of two, and the client's transport with its first packets.
func startTappedMatch(t *testing.T) (*match, *tappedTransport) {
	m := newMatch(t, 1, netplay.Conditions{})
	m.addPeer(netplay.Config{MinPlayers: 2}, nil)
	client := startGame(t, nil)
	client.transport = m.network.NewTransport()
	tap := &tappedTransport{client.transport, make([][]byte, 0, 40)}
	m.connect(client, tap, netplay.Config{})
	m.runFrames(100, m.randomizeInput)
	return m, tap
}

func TestBadPacketsAreDroppedAndCountedWithoutAllocating(t *testing.T) {
	m, tap := startTappedMatch(t)
	host, count := m.peers[0], len(tap.sent)
	for _, c := range []struct {
		alter    func([]byte) []byte
		expected netplay.DroppedPackets
	}{
		{func(p []byte) []byte { return p }, netplay.DroppedPackets{Replayed: count}},
		{func(p []byte) []byte { p[1+m.random.IntN(len(p)-1)] ^= 4; return p }, netplay.DroppedPackets{Forged: count}},
		{func(p []byte) []byte { return p[:m.random.IntN(25)] }, netplay.DroppedPackets{Malformed: count}},
		{func(p []byte) []byte { return slices.Concat(p, make([]byte, netplay.MaxPacketSize)) }, netplay.DroppedPackets{Oversized: count}},
	} {
		before := host.session.GetStats().Dropped
		for _, packet := range tap.sent {
			tap.MemoryTransport.Send(host.transport.GetAddress(), c.alter(bytes.Clone(packet)))
		}
		alloctest.None(t, func() { m.runFrames(2, nil) })
		after := host.session.GetStats().Dropped
		assertEqual(t, "the dropped packets", netplay.DroppedPackets{
			Forged: after.Forged - before.Forged, Replayed: after.Replayed - before.Replayed,
			Malformed: after.Malformed - before.Malformed, Oversized: after.Oversized - before.Oversized,
		}, c.expected)
	}
	m.quitAndCompare()
}

func TestAPeerWithTheWrongSecretGetsNoReply(t *testing.T) {
	m := newMatch(t, 1, goodLink)
	host, stranger := m.addPeer(netplay.Config{}, nil), m.addPeer(netplay.Config{Secret: "another secret"}, nil)
	m.waitUntil("the timeout", func() bool { return stranger.session.GetStatus() == netplay.Closed })
	stats := host.session.GetStats()
	assertEqual(t, "the cause", errors.Is(stranger.session.Err(), netplay.ErrTimeout), true)
	assertEqual(t, "the host's sent packets", stats.SentPackets, 0)
	assertEqual(t, "the forged packets", stats.Dropped.Forged, max(1, stats.ReceivedPackets))
}

// A new host with the same secret has never seen the packets, so it may answer a
// hello, but with nothing larger, and it admits nobody.
func TestPacketsReplayedToAnotherHostGetNoStateAndNoLargerReply(t *testing.T) {
	_, tap := startTappedMatch(t)
	m := newMatch(t, 1, netplay.Conditions{})
	host, sender := m.addPeer(netplay.Config{MinPlayers: 1}, nil), m.network.NewTransport()
	buffer := make([]byte, netplay.MaxPacketSize)
	m.runFrames(1, nil)
	for _, packet := range tap.sent {
		sender.Send(host.transport.GetAddress(), packet)
		alloctest.None(t, func() { m.runFrames(10, nil) })
		replySize := 0
		for size, _, ok := sender.Receive(buffer); ok; size, _, ok = sender.Receive(buffer) {
			replySize += size
		}
		if replySize > len(packet) {
			t.Errorf("a packet of %d bytes got a reply of %d", len(packet), replySize)
		}
	}
	assertEqual(t, "the joined players", len(host.listEvents(netplay.PlayerJoined)), 1)
}
