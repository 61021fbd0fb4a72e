// Package desktop runs a game in a window, with OpenGL 4.1 and sound.
//
//	func main() {
//		if err := desktop.Run(engine.Config{World: NewWorld()}); err != nil {
//			log.Fatal(err)
//		}
//	}
//
// Call it from the goroutine that runs main. Opening a window needs cgo, but
// the package builds without, so that a game's tests can.
package desktop

import (
	"cmp"
	"path/filepath"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop/internal/crashlog"
	"github.com/akgl-go/akgl/engine/save"
)

// Run opens a game, plays it until it quits or fails, and closes it. An error
// is also written to the log file and, on Windows, shown in a message box after
// the process exits.
func Run(config engine.Config) error {
	g, err := Open(config)
	if err != nil {
		return err
	}
	if err = g.Run(); err != nil {
		crashlog.WriteFatal(err)
	}
	return err
}

// Open is [engine.New] with a window, for a game that has its own loop. With no
// display or no OpenGL 4.1 it returns an error. With no sound device it logs
// that, and the game is silent until one is connected.
//
// From then on, warnings, the standard logger's output and any crash are also
// written to log.txt beside the saves.
func Open(config engine.Config) (*engine.Game, error) {
	var identity save.Game
	var gameDirectory string
	if config.World != nil {
		identity = config.World.Declaration().Saves.Game()
		gameDirectory, _ = identity.Folder() // A user with no home directory can still play.
	}
	if config.SettingsFile == "" && gameDirectory != "" {
		config.SettingsFile = filepath.Join(gameDirectory, "settings.txt")
	}

	log := crashlog.New(config.Log)
	openLogFile := func(p *engine.Properties) {
		log.Open(cmp.Or(p.SaveFolder, gameDirectory), identity.Name, identity.Version)
	}
	config.Log = log

	customDisplay := config.Display
	config.Display = func(g *engine.Game) (engine.Display, error) {
		openLogFile(&g.Properties) // The properties are final from here on.
		if customDisplay != nil {
			return customDisplay(g)
		}
		return openDisplay(g, log)
	}
	if config.Renderer == nil {
		config.Renderer = openRenderer
	}
	config.OnCloseRequest = wrapCloseRequest(config.OnCloseRequest)

	g, err := engine.New(config)
	if err != nil {
		openLogFile(&config.Properties)
		crashlog.WriteFatal(err)
	}
	return g, err
}

// wrapCloseRequest makes the game quit after onCloseRequest if the session is
// ending, since the system will not wait for the player to answer a prompt.
func wrapCloseRequest(onCloseRequest func(*engine.Game) error) func(*engine.Game) error {
	if onCloseRequest == nil {
		return nil
	}
	return func(g *engine.Game) error {
		if window, ok := g.Display.(interface{ SessionEnding() bool }); ok && window.SessionEnding() {
			defer g.Quit()
		}
		return onCloseRequest(g)
	}
}
