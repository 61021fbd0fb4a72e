package netplay

import (
	"bytes"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
)

const frameTime = time.Second / 60

// startPair returns a host and a client.
func startPair(saveDirectory string, network *MemoryNetwork) (games [2]*engine.Game, sessions [2]*Session) {
	for i := range games {
		config := matchgame.Config(matchgame.NewWorld())
		config.Properties.SaveFolder, config.Log = saveDirectory, io.Discard
		games[i], _ = engine.New(config)
	}
	hostTransport, config := network.NewTransport(), Config{Secret: "a test's secret", MinPlayers: 2}
	sessions[0], _ = HostOn(games[0], hostTransport, config)
	sessions[1], _ = JoinOn(games[1], network.NewTransport(), hostTransport.GetAddress(), config)
	return games, sessions
}

func runFrames(t testing.TB, network *MemoryNetwork, games [2]*engine.Game, count int) {
	t.Helper()
	for range count {
		network.Advance(frameTime)
		for _, g := range games {
			if err := g.Advance(frameTime); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAPeerThatAnswersButSendsNoInputIsDropped(t *testing.T) {
	network := NewMemoryNetwork(1, Conditions{})
	games, sessions := startPair(t.TempDir(), network)
	defer func() { _, _ = games[0].Close(), games[1].Close() }()
	runFrames(t, network, games, 20)
	sessions[1].localPlayers = nil
	runFrames(t, network, games, int(2*DefaultTimeout/frameTime)-10)
	if tick := sessions[0].GetStats().Tick; tick > 40 {
		t.Fatalf("the host is at tick %d; expected it to be waiting", tick)
	}
	runFrames(t, network, games, 100)
	if tick := sessions[0].GetStats().Tick; tick < 80 {
		t.Errorf("the host is at tick %d; expected it to have resumed", tick)
	}
}

func addSeedPackets(f *testing.F) {
	f.Add([]byte{payloadStatus, 1, 1, 0, 1, 1, 200, 1, 9, 1, 3, 9, 9, 9, 9, 9, 9, 1, 1, 2, 3, 4, 1, 9, 1, 1, 0})
	f.Add([]byte{payloadInput, 1, 20, 2, 5, 1, 0, 7, 0, 0})
	f.Add([]byte{payloadChunk, 2, 3, 0, 1, 2, 3})
	f.Add(append([]byte{payloadChunk, 2, 40, 0}, make([]byte, 40)...))
	f.Add(append([]byte{payloadAcknowledgment, 1, 0}, bytes.Repeat([]byte{255}, transferWindow/8)...))
	f.Add([]byte{payloadClose, 0})
	f.Add(append([]byte{packetHello}, make([]byte, handshakeSize-1)...))
}

// FuzzPackets gives a host and a client arbitrary bytes, both as a raw packet and
// as the payload of an authenticated one. Neither may panic or fail a frame.
func FuzzPackets(f *testing.F) {
	addSeedPackets(f)
	var network *MemoryNetwork
	var games [2]*engine.Game
	var sessions [2]*Session
	closeGames := func() {
		for _, g := range games {
			if g != nil {
				_ = g.Close()
			}
		}
	}
	directory := f.TempDir()
	f.Cleanup(closeGames)
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) == 0 || len(data) > maxPayloadSize {
			return
		}
		for i := range sessions {
			// Starting a match is slow, so one serves until an input ends it.
			if s := sessions[i]; s == nil || len(s.connections) != 1 || !s.connections[0].isGranted() {
				closeGames()
				network = NewMemoryNetwork(1, Conditions{})
				games, sessions = startPair(directory, network)
				runFrames(t, network, games, 20)
			}
			s := sessions[i]
			s.transport.Send(s.connections[0].address, data)
			s.sendPayload(s.connections[0], data)
			runFrames(t, network, games, 3)
		}
	})
}

// FuzzParsers covers far more inputs a second than FuzzPackets. It runs no frames, and
// restores the connection after each input instead of starting another match.
func FuzzParsers(f *testing.F) {
	addSeedPackets(f)
	network := NewMemoryNetwork(1, Conditions{})
	games, sessions := startPair(f.TempDir(), network)
	f.Cleanup(func() { _, _ = games[0].Close(), games[1].Close() })
	runFrames(f, network, games, 20)
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) == 0 || len(data) > maxPayloadSize || data[0] == payloadClose {
			return
		}
		for _, s := range sessions {
			c := s.connections[0]
			saved, counts := *c, slices.Clone(s.inputs.counts)
			if s.readPacket(c.address, bytes.Clone(data)) == accepted {
				t.Error("an unauthenticated packet was accepted")
			}
			s.readPayload(c, data, true)
			s.sendUpdates(c, frameTime)
			*c, s.inputs.counts = saved, counts
		}
	})
}
