//go:build cgo

package desktop_test

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
)

func init() {
	games["stuck"] = func() error {
		config := newSmallConfig()
		config.Update = func(*engine.Game) error {
			fmt.Println("ready")
			time.Sleep(time.Hour)
			return nil
		}
		return desktop.Run(config)
	}
	games["headless"] = func() error {
		config := newSmallConfig()
		config.Update = func(g *engine.Game) error {
			if g.Tick() == 1 {
				fmt.Println("ready")
			}
			return nil
		}
		g, err := engine.New(config)
		if err != nil {
			return err
		}
		defer fmt.Fprintln(os.Stderr, "closed")
		return g.Run()
	}
}

func TestSignalsEndTheGameAsQuitDoes(t *testing.T) {
	// A handled signal is not inherited as ignored, even under nohup.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	for _, test := range []struct {
		game   string
		signal syscall.Signal
	}{{"idle", syscall.SIGINT}, {"idle", syscall.SIGTERM}, {"idle", syscall.SIGHUP}, {"headless", syscall.SIGTERM}} {
		reportPath := filepath.Join(t.TempDir(), "report.json")
		cmd := newGameCommand(t, test.game, "AKGL_REPORT="+reportPath)
		startUntilReady(t, cmd)
		if err := cmd.Process.Signal(test.signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("%+v: %v, expected exit status 0", test, err)
		}
		assertFileContains(t, reportPath, "Engine tests")
	}
}

func TestInterruptedGameSurvivesAClosedOutputPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	cmd := newGameCommand(t, "headless")
	cmd.Stderr = writer
	startUntilReady(t, cmd)
	if err := errors.Join(reader.Close(), cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
		t.Errorf("%v, expected exit status 0", err)
	}
}

func TestRepeatedInterruptEndsAStuckGame(t *testing.T) {
	cmd := newGameCommand(t, "stuck")
	startUntilReady(t, cmd)
	go func() {
		for cmd.Process.Signal(os.Interrupt) == nil {
			time.Sleep(200 * time.Millisecond)
		}
	}()
	if err := cmd.Wait(); fmt.Sprint(err) != "exit status 130" {
		t.Errorf("%v, expected exit status 130", err)
	}
}
