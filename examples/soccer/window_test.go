//go:build cgo && linux

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/internal/devtest"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// peerVariable makes the test binary a peer. Its value is "host", or the address to join.
const peerVariable = "SOCCER_TEST_PEER"

const windowedTicks = 6 * tickRate

func TestMain(m *testing.M) {
	if peer := os.Getenv(peerVariable); peer == "" {
		m.Run()
	} else if err := runWindowedPeer(peer); err != nil {
		log.Fatal(err)
	}
}

// runWindowedPeer has the bot play a match in a window, and prints how it ended.
func runWindowedPeer(peer string) error {
	w, options := NewWorld(), onlineOptions{Config: netplay.Config{Secret: "a test's secret", Timeout: time.Minute}}
	if options.join = peer; peer == "host" {
		options.host, options.join = "127.0.0.1:0", ""
	}
	config := newConfig(w)
	config.Properties.WindowWidth, config.Properties.Mute, config.Properties.MinFPS = 320, true, -1
	quitAtTick(&config, windowedTicks)
	match, update := addOnlinePlay(&config, options), config.Update
	config.Update = func(g *engine.Game) error {
		// No tick passes while a peer waits, however long the other takes to start.
		if g.Paused = match.session.GetStatus() == netplay.Waiting; g.Paused {
			return nil
		}
		return update(g)
	}
	g, err := desktop.Open(config)
	if err != nil {
		return err
	}
	fmt.Println("listening on", match.session.GetTransport().(*netplay.UDPTransport).GetLocalAddress())
	for err == nil {
		sendLocalBotInput(g, w, match.session)
		err = g.Frame()
	}
	if err != engine.ErrQuit {
		return err
	}
	fmt.Printf("ended with the hash %x at tick %d, the players %v and the error %v\n", w.Hash(), g.Tick(), w.getMatch().Human, match.session.Err())
	return g.Close()
}

func TestTwoProcessesInWindowsEndOnOneHash(t *testing.T) {
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	startPeer := func(peer string) *devtest.Command {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), peerVariable+"="+peer, "XDG_DATA_HOME="+t.TempDir())
		return devtest.Start(t, cmd)
	}
	host := startPeer("host")
	client := startPeer(host.WaitFor(`listening on (\S+)`)[1])
	hostEnd, clientEnd := host.WaitFor(`ended with the hash (\w+) (.*)`), client.WaitFor(`ended with the hash (\w+) (.*)`)
	if expected := fmt.Sprintf("at tick %d, the players [true true] and the error <nil>", windowedTicks); hostEnd[0] != clientEnd[0] || hostEnd[2] != expected {
		t.Errorf("the host %s, and the client %s; expected one hash %s", hostEnd[0], clientEnd[0], expected)
	}
	host.WaitForExit()
	client.WaitForExit()
}
