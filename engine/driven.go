package engine

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"

	"github.com/akgl-go/akgl"
	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/recorder"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/engine/save"
)

// A drivenGame is a Game as its driver uses it. It implements rollback.Engine.
type drivenGame struct{ game *Game }

func (d drivenGame) GetLimits() rollback.Limits   { return d.game.declaration.Netplay }
func (d drivenGame) GetWorld() *save.World        { return d.game.declaration.Saves }
func (d drivenGame) GetDevices() *input.Collector { return d.game.Devices }
func (d drivenGame) ReadDevices() *input.State    { return d.game.readDevices() }
func (d drivenGame) IsReplaying() bool            { return d.game.recorder.IsPlaying() }
func (d drivenGame) BeginLoading()                { d.game.beginLoading() }
func (d drivenGame) EndLoading()                  { d.game.endLoading() }
func (d drivenGame) Warn(err error)               { d.game.Warn(err) }
func (d drivenGame) Quit()                        { d.game.Quit() }

func (d drivenGame) Detach() {
	d.game.driver, d.game.timeline = nil, nil
	d.GetWorld().TakePostponed() // The world is confirmed now, and may be replaced before the frame ends.
}

func (d drivenGame) AddCounters(counters ...*limit.Counter) {
	d.game.metrics.Limits.Replace(counters...)
}

func (d drivenGame) NewTimeline(capacity int) *rollback.Timeline {
	d.game.timeline = d.game.newTimeline(capacity)
	return d.game.timeline
}

func (d drivenGame) GetTickFrequency() float64 {
	return float64(d.game.clock.rate) * min(d.game.getTimeScale(), MaxTimeScale)
}

// matchVariablesKey is the recorded read that follows the load of a match's world.
const matchVariablesKey = "match variables"

func (d drivenGame) LoadMatch(world io.Reader, variables rollback.Variables) error {
	g := d.game
	if err := g.declaration.Saves.Load(world); err != nil {
		return err
	}
	// Whether a peer draws is its own choice: the host may be a server with no window.
	variables.Options.Skip = variables.Options.Skip&^PhaseDraw | g.Options.Skip&PhaseDraw
	variables.Apply(&g.State)
	_, err := g.recorder.Read(matchVariablesKey, func() ([]byte, error) { return json.Marshal(variables) })
	return err
}

// repeatRead applies a replay's read that no code of this run has asked for.
func (g *Game) repeatRead(key string, data []byte) {
	var variables rollback.Variables
	// After a failure to decode, the next tick's hash differs.
	if key == matchVariablesKey && json.Unmarshal(data, &variables) == nil {
		variables.Apply(&g.State)
	}
}

func (d drivenGame) BuildFingerprint() (rollback.Fingerprint, error) {
	g := d.game
	required, err := g.assets.DigestFiles()
	if err != nil {
		return rollback.Fingerprint{}, err
	}
	identity := g.Identity()
	maps.Copy(required, map[string]string{
		"the game":           identity.URI,
		"the game's version": identity.Version,
		"the akgl version":   akgl.Version,
		"the schema":         fmt.Sprintf("%016x", g.declaration.SchemaDigest),
		"the data tables":    fmt.Sprintf("%016x", g.declaration.TablesDigest),
		"the netplay block":  fmt.Sprintf("%+v", g.declaration.Netplay),
	})
	for _, name := range recorder.ListSimulationProperties() {
		if name != "seed" { // The generator's state is in the world.
			required["the property "+name] = g.propertySet.Lookup(name).Value.String()
		}
	}
	optional := g.digestDefinitions()
	for name := range g.startupDefinitions {
		required[name] = optional[name]
	}
	return rollback.Fingerprint{Required: required, Optional: optional}, nil
}

// digestDefinitions covers what the game's code has defined outside the pools.
func (g *Game) digestDefinitions() map[string]string {
	digests := g.assets.DigestDefinitions()
	for name, digest := range g.Physics.DigestShapes() {
		digests[fmt.Sprintf("the shape %q", name)] = fmt.Sprintf("%016x", digest)
	}
	return digests
}

// noteStartupDefinitions keeps the definitions that every peer must have. Once a
// level is loaded, they also depend on which one it is.
func (g *Game) noteStartupDefinitions() {
	if g.declaration.Netplay.Players > 0 && g.Level.Name == "" {
		g.startupDefinitions = g.digestDefinitions()
	}
}
