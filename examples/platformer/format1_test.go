package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/replay"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/internal/savetest"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
	"github.com/akgl-go/akgl/schema/tune"
)

// format1 holds files that akgl 0.1.0 wrote. Never regenerate them: every later
// version must open them as they are.
const format1 = "testdata/format1/"

func readFormat1(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(format1 + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parseFormat1Schema(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := schema.Parse(format1+"schema.yaml", readFormat1(t, "schema.yaml"), os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFormat1SaveLoadsWholeAndPlaysOn(t *testing.T) {
	s := startAtTitle(t)
	savetest.AssertLoadsWhole(t, s.World, format1+"meadow.save")
	if level, tick, gems := s.play.Level.Name, s.play.Tick(), s.journey().Gems; level != AssetLevels1MeadowTmx || tick != 474 || gems != 11 {
		t.Fatalf("loaded %s at tick %d with %d gems, expected the meadow at tick 474 with 11", level, tick, gems)
	}
	_, actor := s.hero()
	start := actor.Pos
	s.waitTicks(60)
	if !actor.Body.OnFloor || actor.Pos.Sub(start).Len() > 1 {
		t.Errorf("the standing hero moved from %v to %v, with OnFloor %t", start, actor.Pos, actor.Body.OnFloor)
	}
}

func TestFormat1SchemaPassesItsFormat1Lock(t *testing.T) {
	s := parseFormat1Schema(t)
	if err := lock.Check(s); err != nil {
		t.Error(err)
	}
	capacities, err := lock.Capacities(s)
	if err != nil || len(s.Types) != 11 {
		t.Fatalf("the schema has %d types, expected 11; error: %v", len(s.Types), err)
	}
	for _, declared := range s.Types {
		if actual := capacities[declared.Key()]; actual != declared.Capacity {
			t.Errorf("the lock has %s = %d, expected %d", declared.Key(), actual, declared.Capacity)
		}
	}
}

func TestFormat1SettingsApply(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.txt")
	if err := os.WriteFile(path, readFormat1(t, "settings.txt"), 0o666); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	s := startAtTitle(t, func(c *engine.Config) { c.SettingsFile, c.Log = path, &log })
	controls := s.play.Devices.Controls()
	left, _ := controls.Using(0, input.KeyX)
	bound := controls.Bound(0, left)
	music, _ := s.play.Audio.Volumes()
	if music != 0.5 || !s.play.Properties.Fullscreen || controls.Name(left) != "run.negative" || len(bound) != 3 || log.Len() > 0 {
		t.Errorf("the music's volume is %v, window.fullscreen is %t, %s is bound to %v, and the log has %q",
			music, s.play.Properties.Fullscreen, controls.Name(left), bound, &log)
	}
}

func TestFormat1ReportDecodesWholeAndTunes(t *testing.T) {
	decoder := json.NewDecoder(strings.NewReader(string(readFormat1(t, "report.json"))))
	decoder.DisallowUnknownFields()
	var r report.Report
	if err := decoder.Decode(&r); err != nil {
		t.Fatal(err)
	}
	hero := report.Limit{Key: "types.Hero.capacity", Unit: "Hero objects", Capacity: 1, HighWater: 1}
	if r.Frames != 433 || r.FrameTimes.Worst != 0.279846 || len(r.Limits) != 25 || !slices.Contains(r.Limits, hero) {
		t.Errorf("the report is %+v", r)
	}
	if _, err := tune.FromFiles(parseFormat1Schema(t), []string{format1 + "report.json"}, 25); err != nil {
		t.Error(err)
	}
}

func TestFormat1ReplayDecodesWholeAndNamesItsSimulationVersion(t *testing.T) {
	const path = format1 + "meadow.replay"
	player, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	var in input.State
	tickCount, jumpCount := 0, 0
	for _, err = player.Next(&in); err == nil; _, err = player.Next(&in) {
		if tickCount++; in.Pressed(ActionJump) {
			jumpCount++
		}
	}
	if err != io.EOF || player.IsTruncated() || tickCount != 433 || jumpCount != 9 || player.Header.Properties["physics.gravity"] != "0, 900" {
		t.Errorf("read %d ticks and %d jumps with the header %+v, and then %v; expected 433 and 9", tickCount, jumpCount, player.Header, err)
	}

	s := startAtTitle(t, func(c *engine.Config) { c.Properties.Replay, c.Properties.Frames = path, 1000 })
	if err := s.play.Run(); err != nil && !(errors.Is(err, replay.ErrDiverged) && strings.Contains(err.Error(), "only for version 1 of akgl's simulation")) {
		t.Errorf("the error is %v; expected none, or one that names the simulation's version", err)
	}
}
