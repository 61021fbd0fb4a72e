package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/netplay/internal/matchgame"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestAPlantedDesyncIsNamedByItsField(t *testing.T) {
	for seed := range uint64(4) {
		m := newMatch(t, seed, badLink)
		host := m.addPeer(netplay.Config{MinPlayers: 3}, nil)
		m.addPeer(netplay.Config{}, nil)
		faulty := m.addPeer(netplay.Config{}, addAfterTick(func(g *engine.Game, w *matchgame.World) error {
			if h, _ := w.Fighter.Find("second"); g.Tick() == 401 {
				w.Fighter.Get(h).Bonus = 35
			}
			return nil
		}))
		m.runFrames(700, m.randomizeInput)
		for _, p := range []*peer{host, faulty} {
			events := p.listEvents(netplay.Desynced)
			if len(events) != 1 {
				t.Fatalf("seed %d: the desync events are %v; expected one", seed, events)
			}
			desync, _ := errors.AsType[*netplay.DesyncError](events[0].Err)
			const expected = `Fighter "second" in slot 1: bonus: 0 != 35`
			if desync.WorldTick != 400 || desync.Err != nil || len(desync.Differences) != 1 || !strings.Contains(desync.Error(), expected) {
				t.Errorf("seed %d: the error is %v; expected %s at Game.Tick 400", seed, desync, expected)
			}
			differences, err := save.DiffFiles(desync.HostFile, desync.ClientFile)
			requireNoError(t, err)
			assertEqual(t, "the files' differences", fmt.Sprint(slices.Collect(differences)), "["+expected+"]")
		}
		assertEqual(t, "the faulty peer's error", faulty.session.Err(), faulty.listEvents(netplay.Desynced)[0].Err)
		m.peers = m.peers[:2]
		host.events = nil
		m.quitAndCompare()
	}
}

// editedWorld is a build whose declaration differs.
type editedWorld struct {
	*matchgame.World
	edit func(*engine.Declaration)
}

func (w editedWorld) Declaration() *engine.Declaration {
	d := w.World.Declaration()
	w.edit(d)
	return d
}

func TestTheHandshakeNamesWhatDiffers(t *testing.T) {
	type edit = func(*engine.Config, *matchgame.World)
	editDeclaration := func(change func(*engine.Declaration)) edit {
		return func(c *engine.Config, w *matchgame.World) { c.World = editedWorld{w, change} }
	}
	addToLoad := func(load func(*engine.Game, *engine.Loader) error) edit {
		return func(c *engine.Config, _ *matchgame.World) {
			first := c.Load
			c.Load = func(g *engine.Game, l *engine.Loader) error { return errors.Join(first(g, l), load(g, l)) }
		}
	}
	defineShape := func(radius float32) edit {
		return addToLoad(func(g *engine.Game, _ *engine.Loader) error {
			_, err := g.Physics.Define("ship", planar.Circle(radius))
			return err
		})
	}
	loadLevelSprite := func(seconds float32) edit {
		return func(c *engine.Config, _ *matchgame.World) {
			c.LoadLevel = func(_ *engine.Game, l *engine.Loader, _ *engine.Level) error {
				l.Sprite("bat", engine.SpriteSpec{Sheet: "strip", Seconds: []float32{seconds}})
				return nil
			}
		}
	}
	editMap := func(old, new string) edit {
		return func(c *engine.Config, _ *matchgame.World) {
			file := c.Assets.(fstest.MapFS)["two.tmx"]
			file.Data = bytes.ReplaceAll(file.Data, []byte(old), []byte(new))
		}
	}
	for expected, edits := range map[string][2]edit{
		"the property tick_rate is 60 on the host and 50": {nil, func(c *engine.Config, _ *matchgame.World) { c.Properties.TickRate = 50 }},
		"the property physics.gravity":                    {nil, func(c *engine.Config, _ *matchgame.World) { c.Properties.Gravity.Y = 1 }},
		"the schema":                                      {nil, editDeclaration(func(d *engine.Declaration) { d.SchemaDigest++ })},
		"the data tables":                                 {nil, editDeclaration(func(d *engine.Declaration) { d.TablesDigest++ })},
		"the netplay block":                               {nil, editDeclaration(func(d *engine.Declaration) { d.Netplay.Players = 3 })},
		"the file two.tmx":                                {nil, editMap("near_y", "nearer_y")},
		`the shape "ship" is only on the host`:            {defineShape(1), nil},
		`the shape "ship" is `:                            {defineShape(1), defineShape(2)},
		`the sprite "bat"`:                                {loadLevelSprite(1), loadLevelSprite(2)},
		"":                                                {nil, editMap("\n", "\r\n")},
	} {
		m := newMatch(t, 1, goodLink)
		host, client := m.addPeer(netplay.Config{MinPlayers: 2}, edits[0]), m.addPeer(netplay.Config{}, edits[1])
		_, career := client.w.Career.First()
		career.ShotCount = 99 // Profiles may differ.
		m.waitUntil("an answer", func() bool { return client.session.GetStatus() != netplay.Waiting })
		if err := client.session.Err(); expected == "" {
			requireNoError(t, err)
			m.runFrames(60, nil)
			m.quitAndCompare()
		} else if !errors.Is(err, netplay.ErrIncompatible) || !strings.Contains(err.Error(), expected) || host.listEvents(netplay.Refused)[0].Err.Error() != err.Error() {
			t.Errorf("the error is %v; expected one containing %q on both peers", err, expected)
		}
	}
}
