package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The commands that the menus send to the simulation.
const (
	commandAddCoins = iota // Value is the amount
	commandRename          // the text is the name
	commandSave            // Value is an index into slotNames
	commandLoad
)

var slotNames = []string{"Slot 1", "Slot 2", "Slot 3"}

// gallery is the world, plus the menus' state, which is not saved.
type gallery struct {
	*World
	menuState
	fontPaths []string     // under /usr/share/fonts
	fonts     []*text.Font // the first, and its fallbacks
	gems      [12]draw.Image
}

func newGallery() *gallery {
	return &gallery{
		World:     NewWorld(),
		menuState: menuState{hasSubtitles: true, sensitivity: 1.2, difficultyIndex: 1},
		fontPaths: []string{"truetype/noto/NotoSans-Regular.ttf", "truetype/noto/NotoSansArabic-Regular.ttf", "opentype/noto/NotoSansCJK-Regular.ttc"},
	}
}

func (s *gallery) makeConfig() engine.Config {
	return engine.Config{
		World:      s.World,
		Properties: engine.Properties{Scaling: draw.Expand, Filter: draw.Linear},
		Load:       s.load,
		Start:      s.start,
		Update:     s.applyCommands,
		UI:         ui.New(s.declareMenus),
	}
}

func (s *gallery) load(g *engine.Game, l *engine.Loader) error {
	g.Background = geom.RGB(0x11141f)
	for i := range s.gems {
		s.gems[i] = l.Picture(engine.Asset(fmt.Sprint("gem", i)), renderGem(float64(i)/float64(len(s.gems))))
	}
	return s.loadFonts(g)
}

func (s *gallery) start(*engine.Game) error {
	_, _, err := s.Hero.Spawn()
	return err
}

func (s *gallery) getHero() *Hero {
	_, hero := s.Hero.First()
	return hero
}

func (s *gallery) applyCommands(g *engine.Game) error {
	for _, command := range g.Input.Commands() {
		switch hero := s.getHero(); command.Kind {
		case commandAddCoins:
			hero.Coins = max(hero.Coins+command.Value, 0)
		case commandRename:
			hero.Name.Set(command.Text())
		case commandSave, commandLoad:
			s.accessSlot(g, command)
		}
	}
	return nil
}

func (s *gallery) accessSlot(g *engine.Game, command input.Command) {
	_ = g.Loading(func() error { // The game continues after an error, which is logged.
		access := s.Saves().LoadSlot
		if command.Kind == commandSave {
			s.Saves().SetLabelBytes(s.getHero().Name.Bytes())
			access = s.Saves().SaveSlot
		}
		if err := access(slotNames[command.Value]); err != nil {
			g.Warn(err)
		}
		return nil
	})
}

// loadFonts uses the fonts of Debian's fonts-noto-core and fonts-noto-cjk. A game
// ships its fonts among its assets instead, and loads them with Loader.Font.
func (s *gallery) loadFonts(g *engine.Game) error {
	for _, name := range s.fontPaths {
		data, err := os.ReadFile("/usr/share/fonts/" + name)
		if err != nil {
			g.Warn(fmt.Errorf("%w; install fonts-noto-core and fonts-noto-cjk to show every language", err))
			continue
		}
		font, err := text.NewFont(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		s.fonts = append(s.fonts, font)
	}
	if len(s.fonts) > 0 {
		s.fonts[0].SetFallbacks(s.fonts[1:]...)
		g.Text.SetFont(s.fonts[0])
	}
	return nil
}

// renderGem draws a faceted diamond whose hue is a fraction of the color wheel.
func renderGem(hue float64) image.Image {
	const size = 96
	pixels := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			dx, dy := float64(x)+0.5-size/2, float64(y)+0.5-size/2
			depth, brightness := size/2-2-1.2*math.Abs(dx)-math.Abs(dy), 1.0
			if depth < size/5 {
				brightness = 0.78 - math.Copysign(0.08, dx) - math.Copysign(0.14, dy)
			}
			getChannel := func(phase float64) uint8 { return uint8(brightness * (170 + 85*math.Cos(2*math.Pi*(hue-phase)))) }
			pixels.SetNRGBA(x, y, color.NRGBA{getChannel(0), getChannel(1.0 / 3), getChannel(2.0 / 3), uint8(255 * min(max(depth/2, 0), 1))})
		}
	}
	return pixels
}
