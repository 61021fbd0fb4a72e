package enginetest

import (
	"testing"

	"github.com/akgl-go/akgl/engine"
)

// StartSyncTest is [Start] for a game that will go online. Every tick runs, is
// rolled back and runs again, and the test fails with the first field that differs
// between the two runs. That finds state kept outside the pools.
func StartSyncTest(t testing.TB, config engine.Config) *Play {
	t.Helper()
	config.Properties.SyncTest = true
	return Start(t, config)
}
