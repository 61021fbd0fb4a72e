//go:build unix

package dev

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/schema"
)

func writeFile(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
}

func TestSavedFilesAreWatchedAndClassified(t *testing.T) {
	const sheet, table = "kind,health\nbat,1", "key: Kind, fields: {health: int32}}"
	sharedSheet := filepath.Join(t.TempDir(), "shared.csv")
	t.Chdir(t.TempDir())
	err := errors.Join(
		writeFile("akgl.yaml", "game: {name: G, version: 1.0.0, uri: com.example.g}\nengine: {}\nassets: assets\nenums: {Kind: [bat]}\n"+
			"tables: {A: {file: assets/_stats.csv, "+table+", B: {file: link.csv, "+table+"}"),
		writeFile("assets/_stats.csv", sheet), writeFile("assets/hero.png", ""), writeFile("assets/#1.png", ""),
		writeFile(sharedSheet, sheet), os.Symlink(sharedSheet, "link.csv"),
	)
	s := &session{Options: Options{SchemaFile: "akgl.yaml"}}
	if err == nil {
		s.schema, err = schema.Load(s.SchemaFile)
	}
	if err == nil {
		s.watcher, err = newWatcher(s.resolvePath("."))
	}
	if err != nil {
		t.Fatal(err)
	}
	defer s.watcher.close()
	s.watchSchemaFiles()

	for i, step := range []struct {
		files    []string
		expected changeSet
	}{
		{[]string{"assets/_stats.csv"}, changeSet{sheets: []string{"assets/_stats.csv"}}},
		{[]string{sharedSheet}, changeSet{sheets: []string{"link.csv"}}},
		{[]string{"assets/#1.png"}, changeSet{assets: []string{"#1.png"}}},
		{[]string{"assets/new/bat.png"}, changeSet{assets: []string{"new/bat.png"}, assetList: true}},
		{[]string{"enemy/bat.go"}, changeSet{code: true}},
		{[]string{"akgl.yaml"}, changeSet{schema: true}},
		{[]string{"assets/hero.png~", "assets/.hero.png.swp", "assets/#hero.png#", "assets/_old/hero.png", ".#main.go", "main_test.go", "akgl_gen.go", "notes.md"}, changeSet{}},
	} {
		for _, name := range step.files {
			if err := writeFile(name, sheet); err != nil {
				t.Fatal(err)
			}
		}
		// Events arrive in order, so the marker's batch is the step's last.
		marker := s.resolvePath("marker" + strconv.Itoa(i))
		if err := writeFile(marker, ""); err != nil {
			t.Fatal(err)
		}
		var paths []string
		for !slices.Contains(paths, marker) {
			select {
			case batch := <-s.watcher.batches:
				paths = append(paths, batch.paths...)
			case <-time.After(time.Minute):
				t.Fatalf("%q: timed out after the paths %q", step.files, paths)
			}
		}
		if actual := s.classifyChanges(slices.Compact(slices.Sorted(slices.Values(paths)))); !reflect.DeepEqual(actual, step.expected) {
			t.Errorf("%q: actual %+v, expected %+v", step.files, actual, step.expected)
		}
	}
}

func TestAChangeCancelsTheBuildThatItSupersedes(t *testing.T) {
	t.Chdir(t.TempDir())
	s := &session{Options: Options{SchemaFile: "akgl.yaml", Stderr: os.Stderr}, executable: "previous", needsGenerate: true, needsBuild: true}
	s.builder.directory = t.TempDir()
	t.Setenv("PATH", s.resolvePath("bin")+":"+os.Getenv("PATH"))
	// This go build never ends, and has a child, as it does a compiler.
	err := errors.Join(writeFile("bin/go", "#!/bin/sh\ntest $1 = build || exit 0\ntouch \"$GOTMPDIR/object\"\nsleep 600 &\ntouch started\nwait"), os.Chmod("bin/go", 0o777),
		writeFile("akgl.yaml", "game: {name: G, version: 1.0.0, uri: com.example.g}\nengine: {}"))
	if err == nil {
		s.schema, err = schema.Load(s.SchemaFile)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.startJob(t.Context())
	for timeout := time.After(time.Minute); ; {
		select {
		case <-time.After(10 * time.Millisecond):
			if _, err := os.Stat("started"); err == nil {
				s.scheduleBuild(time.Now())
			}
		case result := <-s.buildResults:
			s.finishJob(t.Context(), result)
			if files, _ := os.ReadDir(s.builder.directory); !s.needsBuild || s.buildErr != nil || len(files) > 0 {
				t.Errorf("needsBuild is %v, the error %v and the files %v; expected another build, no error and no files", s.needsBuild, s.buildErr, files)
			}
			return
		case <-timeout:
			t.Fatal("the build was not canceled within a minute")
		}
	}
}

func TestAnObsoleteErrorIsNotShown(t *testing.T) {
	for _, hasChanged := range []bool{false, true} {
		var stderr strings.Builder
		s := &session{Options: Options{Stderr: &stderr}, needsGenerate: hasChanged}
		s.finishJob(t.Context(), buildResult{err: errors.New("an asset is missing")})
		if isShown := s.buildErr != nil || stderr.Len() > 0; isShown == hasChanged {
			t.Errorf("with needsGenerate %v, the error is %v and the output %q", hasChanged, s.buildErr, &stderr)
		}
	}
}

func TestAreFilesEqual(t *testing.T) {
	t.Chdir(t.TempDir())
	block := strings.Repeat("a", 1<<16)
	for _, c := range [][2]string{{block, block}, {block + "b", block + "b"}, {block + "b", block + "c"}, {block, block + "b"}, {block + block, block}, {"a", ""}} {
		if err := errors.Join(writeFile("first", c[0]), writeFile("second", c[1])); err != nil {
			t.Fatal(err)
		}
		if actual := areFilesEqual("first", "second"); actual != (c[0] == c[1]) {
			t.Errorf("files of %d and %d bytes: actual %v, expected %v", len(c[0]), len(c[1]), actual, !actual)
		}
	}
	if areFilesEqual("first", "") {
		t.Error("a file equals a missing one")
	}
}
