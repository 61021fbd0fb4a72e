package netplay_test

import (
	"net"
	"runtime"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestAMatchOverLoopbackUDPAllocatesNothing(t *testing.T) {
	m, config := newMatch(t, 1, goodLink), netplay.Config{Secret: netplay.NewSecret(), MinPlayers: 2, Timeout: time.Hour}
	host, client := startGame(t, nil), startGame(t, nil)
	var err error
	host.session, err = netplay.Host(host.Game, "127.0.0.1:0", config)
	requireNoError(t, err)
	address := host.session.GetTransport().(*netplay.UDPTransport).GetLocalAddress().String()
	client.session, err = netplay.Join(client.Game, address, config)
	requireNoError(t, err)
	m.peers = []*peer{host, client}

	deadline := time.Now().Add(time.Minute)
	script := func(p *peer) { m.randomizeInput(p); runtime.Gosched() }
	playUntil := func(tick int) {
		for m.getMinConfirmedTick() < tick && time.Now().Before(deadline) {
			m.runFrames(1, script)
		}
	}
	playUntil(100)
	alloctest.None(t, func() { playUntil(700) })
	assertEqual(t, "reaching tick 700", m.getMinConfirmedTick() >= 700, true)

	socket, err := net.Dial("udp", address)
	requireNoError(t, err)
	defer socket.Close()
	_, err = socket.Write(make([]byte, 9000))
	requireNoError(t, err)
	playUntil(1000)
	assertEqual(t, "the oversized packets", host.session.GetStats().Dropped.Oversized, 1)
	assertEqual(t, "the desyncs", host.session.Err() == nil && client.session.Err() == nil, true)
}
