// Package levels checks the Tiled maps among a game's assets against its
// schema, with the rules that the engine loads them by.
package levels

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/schema"
)

// A Summary is the requirements of a game's maps.
type Summary struct {
	// Demands is what the maps need of each pool, by the schema key of its capacity.
	Demands map[string]Demand
	// LoadErrors has an error for each map that could not be loaded, and whose
	// requirements are therefore unknown.
	LoadErrors []error
	// Warnings is what may be an error, but does not by itself fail a load.
	Warnings []error
}

// A checker holds the state of one [Check].
type checker struct {
	Summary
	schema        *schema.Schema
	specs         []place.PoolSpec
	maxNameBytes  int // of a level
	reader        tiled.Reader
	store         *draw.Store
	previous      *tilemap.Map // whose images the next map can share
	reports       []mapReport
	contentErrors []error
}

// A mapReport is what one map spawns.
type mapReport struct {
	place.Report
	file string
}

// Check loads every map among s's assets. The error lists each map that does not
// load, spawns more objects than a pool holds, or has a property that does not
// fit its field or names no collision layer. The Summary is valid even then.
func Check(s *schema.Schema) (Summary, error) {
	c := checker{schema: s, reader: tiled.Reader{FS: s.Assets.FS}, store: draw.NewStore(new(draw.Headless))}
	tables := s.Tables()
	for i, t := range s.Pools() {
		if !t.Builtin || slices.Contains(schema.SharedTypes(), t.Name) {
			c.specs = append(c.specs, place.PoolSpec{Type: tables[i], Capacity: t.Capacity})
		}
		for _, field := range tables[i].Fields {
			if t.Builtin && t.Name == "Session" && field.Name == "level" {
				c.maxNameBytes = int(field.Size)
			}
		}
	}
	for _, file := range s.Assets.Files {
		if MayBeMap(s.Assets.FS, file.Name) {
			c.checkMap(file.Name)
		}
	}
	c.computeDemands()
	err := errors.Join(slices.Concat(c.LoadErrors, c.contentErrors)...)
	prefixErrorPaths(errors.Join(err, errors.Join(c.Warnings...)), filepath.Join(filepath.Dir(s.File), s.Assets.Directory))
	if len(c.reports) > 0 {
		c.warnOfUnshippedProjects()
	}
	return c.Summary, err
}

// MayBeMap reports whether the named asset should be tried as a Tiled map.
func MayBeMap(files fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".tmx", ".tmj", ".json":
		return true
	case ".xml":
		text, _ := assetfs.ReadText(files, name) // A file that cannot be read is no map.
		return bytes.Contains(text, []byte("<map"))
	}
	return false
}

func (c *checker) checkMap(name string) {
	m, err := c.reader.LoadMap(name)
	if err != nil {
		if !errors.Is(err, tiled.ErrNotMap) {
			c.LoadErrors = append(c.LoadErrors, err)
		}
		return
	}
	if len(name) > c.maxNameBytes {
		c.contentErrors = append(c.contentErrors, assetfs.Errorf(name, 0, "the map's path has %d bytes; expected at most %d, the length of a level's name", len(name), c.maxNameBytes))
	}
	report, spawnErr := place.Check(m, c.specs)
	tiles, tilesErr := tilemap.New(c.reader.FS, m, c.store, tilemap.Config{CollisionLayers: c.schema.LayerNames(), Omit: report.Spawns, Previous: c.previous})
	if tilesErr == nil {
		if c.previous != nil {
			c.previous.Free()
		}
		c.previous = tiles
	}
	report.Spawns = nil // It would keep the map in memory.
	c.reports = append(c.reports, mapReport{report, name})
	c.contentErrors, c.Warnings = append(c.contentErrors, spawnErr, tilesErr), append(c.Warnings, report.Warnings...)
}

// warnOfUnshippedProjects warns of a Tiled project with class defaults that is
// between the schema and the assets directory, where the game cannot read it.
func (c *checker) warnOfUnshippedProjects() {
	for directory := c.schema.Assets.Directory; directory != "."; {
		directory = path.Dir(directory)
		onDisk := filepath.Join(filepath.Dir(c.schema.File), directory)
		entries, _ := os.ReadDir(onDisk) // A schema that is not on disk has no project there.
		for _, entry := range entries {
			if !strings.EqualFold(path.Ext(entry.Name()), tiled.ProjectExtension) {
				continue
			}
			name := filepath.Join(onDisk, entry.Name())
			if text, _ := assetfs.ReadTextFile(name); bytes.Contains(text, []byte(`"members"`)) {
				c.Warnings = append(c.Warnings, assetfs.Errorf(name, 0,
					"the project is outside the assets directory, so the game cannot read its class defaults; move it into %s", c.schema.Assets.Directory))
			}
		}
	}
}

// prefixErrorPaths converts the asset names in err to paths that an editor can
// open.
func prefixErrorPaths(err error, directory string) {
	switch err := err.(type) {
	case *assetfs.Error:
		err.File = filepath.Join(directory, err.File)
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			prefixErrorPaths(inner, directory)
		}
	}
}
