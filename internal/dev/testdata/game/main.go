// This game prints a status line whenever what it holds or shows changes.
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const codeVersion = 1

type game struct {
	*World
	shader *draw.Shader
	sound  *audio.Sound
	font   *text.Font
	motto  []byte
}

func (s *game) load(g *engine.Game, l *engine.Loader) error {
	l.Sheet("hero", AssetHeroPng, engine.Grid{})
	l.Sprite("hero", engine.SpriteSpec{Sheet: "hero"})
	s.shader, s.sound, s.font, s.motto = l.Shader(AssetFillFrag), l.Sound(AssetBeepWav), l.Font(AssetTitleTtf), l.File(AssetMottoTxt)
	return nil
}

// start counts the new worlds: a restart replaces the profile with the previous process's.
func (s *game) start(g *engine.Game) error {
	if s.Career.Len() == 0 {
		if _, _, err := s.Career.Spawn(); err != nil {
			return err
		}
	}
	_, career := s.Career.First()
	career.Starts++
	return errors.Join(g.ChangeLevel(AssetLevelTmx), g.PlayMusic(AssetMusicWav, 0))
}

func (s *game) startLevel(g *engine.Game) error {
	h, _, err := s.Player.Spawn()
	if err == nil {
		a := s.Player.Actor(h)
		a.Pos, a.Sprite = geom.V(40, 70), g.Sprite("hero")
	}
	return err
}

func (s *game) update(g *engine.Game) error {
	h, _ := s.Player.First()
	switch {
	case s.Tables.Stats.Get(KindBat).Health < 0:
		return errors.New("the health is negative")
	case s.Tables.Stats.Get(KindBat).Health == 666:
		panic("a bug in the game")
	case s.Tables.Stats.Get(KindBat).Health == 777:
		fmt.Println("hanging")
		time.Sleep(time.Hour)
	case g.Input.Pressed(ActionMove):
		s.Player.Actor(h).Pos.X += 17
	case g.Input.Pressed(ActionSave):
		defer fmt.Println("saved a slot")
		return s.Saves().SaveSlot("quick")
	case g.Input.Pressed(ActionQuit):
		g.Quit()
	}
	return nil
}

func (s *game) draw(g *engine.Game, d *draw.List) {
	d.SetShader(s.shader)
	d.FillRect(geom.R(140, 70, 20, 20), geom.RGB(0xffffff))
}

func (s *game) formatStatus(g *engine.Game, screen *image.RGBA) string {
	h, player := s.Player.First()
	position := s.Player.Actor(h).Pos
	_, career := s.Career.First()
	getPixel := func(x, y int) []byte {
		return screen.Pix[screen.PixOffset(x*screen.Rect.Dx()/160, y*screen.Rect.Dy()/90):][:3]
	}
	return fmt.Sprintf("status pid=%d code=%d x=%v player=%+v health=%d hero=%x tile=%x shader=%x sound=%v font=%v title=%s motto=%s starts=%d music=%d panel=%v",
		os.Getpid(), codeVersion, position.X, *player, s.Tables.Stats.Get(KindBat).Health,
		getPixel(int(position.X), int(position.Y)), getPixel(4, 84), getPixel(150, 80), s.sound.Seconds(),
		g.Text.Measure("A", text.Style{Font: s.font, Size: 16}).X, g.Strings.Text(StringTitle), s.motto, career.Starts, g.Audio.Music(), getPixel(158, 1)[0] > 0)
}

func main() {
	// Worlds without a Game must not write the player's slots either.
	for _, directory := range []string{"", "portable"} {
		saves := NewWorld().Saves()
		saves.SetDirectory(directory)
		if err := saves.SaveSlot("early"); err != nil {
			log.Fatal(err)
		}
	}
	s := &game{World: NewWorld()}
	g, err := desktop.Open(engine.Config{
		World: s.World, Load: s.load, Start: s.start, StartLevel: s.startLevel, Update: s.update, Draw: s.draw,
		Properties: engine.Properties{Width: 160, Height: 90, WindowWidth: 320, Mute: true, MinFPS: -1},
		EnterLevel: func(g *engine.Game) error {
			g.Background, g.Camera.Bounds = geom.RGB(0), geom.Rect{}
			g.Camera.Center = geom.V(80, 45)
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()
	for lastStatus := ""; ; {
		if err := g.Frame(); errors.Is(err, engine.ErrQuit) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		screen, err := g.Screenshot()
		if err != nil {
			log.Fatal(err)
		}
		if status := s.formatStatus(g, screen); status != lastStatus {
			lastStatus = status
			fmt.Println(status)
		}
	}
}
