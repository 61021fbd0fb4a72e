//go:build cgo

package desktop_test

import (
	"log"
	"os"
	"os/exec"
	"testing"

	"github.com/akgl-go/akgl/internal/xvfb"
)

// Each game runs in a process of its own, which is this test binary again, so
// that all of that process's allocations are the game's.
const gameVariable = "DESKTOP_TEST_GAME"

// games holds the games by the value of gameVariable. Each test file adds its own.
var games = map[string]func() error{}

func TestMain(m *testing.M) {
	if name := os.Getenv(gameVariable); name != "" {
		if err := games[name](); err != nil {
			log.Fatal(err)
		}
		return
	}
	stop, err := xvfb.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	m.Run()
}

func newGameCommand(t *testing.T, name string, environment ...string) *exec.Cmd {
	cmd, home := exec.Command(os.Args[0]), t.TempDir()
	cmd.Env = append(os.Environ(), gameVariable+"="+name, "HOME="+home, "APPDATA="+home, "XDG_DATA_HOME=", "XDG_CONFIG_HOME=")
	cmd.Env = append(cmd.Env, environment...)
	return cmd
}
