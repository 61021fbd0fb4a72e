package main

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/examples/soccer/art"
)

type onlineOptions struct {
	netplay.Config
	host, join string // one is set
}

// An onlineMatch is the view's side of a session. Ticks never read it.
type onlineMatch struct{ session *netplay.Session }

// addOnlinePlay makes config host or join a match when it starts.
func addOnlinePlay(config *engine.Config, options onlineOptions) *onlineMatch {
	m, start, drawMatch := new(onlineMatch), config.Start, config.Draw
	config.Start = func(g *engine.Game) error { return errors.Join(start(g), m.connect(g, options)) }
	config.Draw = func(g *engine.Game, d *draw.List) {
		drawMatch(g, d)
		m.drawStatus(g, d)
	}
	return m
}

func (m *onlineMatch) connect(g *engine.Game, options onlineOptions) (err error) {
	if options.join != "" {
		m.session, err = netplay.Join(g, options.join, options.Config)
		return err
	}
	if options.Secret == "" {
		options.Secret = netplay.NewSecret()
		fmt.Println("The match's secret is", options.Secret)
	}
	m.session, err = netplay.Host(g, options.host, options.Config)
	return err
}

func (m *onlineMatch) drawStatus(g *engine.Game, d *draw.List) {
	var label text.Buffer
	switch stats := m.session.GetStats(); m.session.GetStatus() {
	case netplay.Waiting:
		label.Add("Waiting for the other player")
	case netplay.Playing:
		for _, player := range m.session.GetLocalPlayers() {
			label.Add("You are ").Add(teamNames[player]).Add("    ")
		}
		label.Add("ping ").Int(stats.Ping.Milliseconds()).Add(" ms    delay ").Int(int64(stats.InputDelay))
	case netplay.Rejoining:
		label.Add("Reconnecting")
	case netplay.Closed:
		label.Add("The online match has ended")
	}
	drawLabel(g, d, &label, art.Width/2, 72, 17, art.White.Fade(0.85))
}
