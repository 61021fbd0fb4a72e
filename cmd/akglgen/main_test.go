package main

import (
	"testing"

	"github.com/akgl-go/akgl"
	"github.com/akgl-go/akgl/internal/golden"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"akglgen": main}) }

// Each file in testdata/script is a session at a terminal, with its files.
func TestScripts(t *testing.T) {
	clone, settings := findRepository(t), goSettings(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: golden.Updating(),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, settings...), "CLONE="+clone, "VERSION="+akgl.Version)
			return nil
		},
	})
}
