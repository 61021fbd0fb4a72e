package engine_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/replay"
)

// A patchedWorld stands for a build with other tables or another schema.
type patchedWorld struct {
	*testgame.World
	schemaOffset, tablesDigest uint64
}

func (w patchedWorld) Declaration() *engine.Declaration {
	d := w.World.Declaration()
	d.SchemaDigest, d.TablesDigest = d.SchemaDigest+w.schemaOffset, w.tablesDigest
	return d
}

func TestAReplayReportsOtherTablesOrAnotherSchema(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	run := func(w patchedWorld, score int32, variable string) (log string, err error) {
		var output strings.Builder
		w.World = testgame.NewWorld()
		_, hero, _ := w.Hero.Spawn()
		hero.Score = score
		g, err := engine.New(engine.Config{World: w, Log: &output, Environment: []string{variable + "=" + path}})
		requireNoError(t, err)
		err = errors.Join(g.Advance(g.TickDuration()), g.Close())
		return output.String(), err
	}
	_, err := run(patchedWorld{tablesDigest: 1<<63 + 1}, 0, "AKGL_RECORD")
	requireNoError(t, err)

	const tablesMessage = "recorded with other data tables"
	for _, c := range []struct {
		world          patchedWorld
		score          int32
		expectsWarning bool
		expectedCause  string
	}{
		{patchedWorld{tablesDigest: 1<<63 + 1}, 0, false, ""},
		{patchedWorld{tablesDigest: 2}, 0, true, ""},
		{patchedWorld{tablesDigest: 2}, 5, true, tablesMessage},
		{patchedWorld{tablesDigest: 1<<63 + 1, schemaOffset: 1}, 5, false, "recorded with another schema"},
	} {
		log, err := run(c.world, c.score, "AKGL_REPLAY")
		if strings.Contains(log, tablesMessage) != c.expectsWarning {
			t.Errorf("%+v: the log is %q", c, log)
		}
		if c.expectedCause == "" && err != nil || c.expectedCause != "" && !(errors.Is(err, replay.ErrDiverged) && strings.Contains(err.Error(), c.expectedCause)) {
			t.Errorf("%+v: the error is %v", c, err)
		}
	}
}
