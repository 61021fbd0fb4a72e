package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// startGallery loads the first fontCount fonts. The third, for Japanese, is slow to load.
func startGallery(t *testing.T, fontCount int) (*gallery, engine.Config, *enginetest.Play) {
	s := newGallery()
	s.fontPaths = s.fontPaths[:fontCount]
	for _, path := range s.fontPaths {
		testfont.FindSystemFont(t, filepath.Base(path))
	}
	config := s.makeConfig()
	return s, config, enginetest.Start(t, config)
}

func setLanguage(t *testing.T, play *enginetest.Play, tag string) {
	if err := play.SetLanguage(tag); err != nil {
		t.Fatal(err)
	}
	play.Frames(1, nil)
}

func TestEveryScreenInEveryLanguageHasGlyphsAndDoesNotAllocate(t *testing.T) {
	s, config, play := startGallery(t, 3)
	buttons := []input.Button{input.KeyDown, input.KeyDown, input.KeyDown, input.KeyDown, input.KeyRight, input.KeyPageDown, input.KeyEnd}
	const screenCount = 4 + int(dialogLoad)
	checkGlyphs := func() {
		for _, label := range config.UI.ListLabels() {
			for _, r := range label {
				if text.NeedsGlyph(r) && !slices.ContainsFunc(s.fonts, func(f *text.Font) bool { return f.Has(r) }) {
					t.Errorf("no font has %q, in %q", r, label)
				}
			}
		}
	}
	for _, language := range play.Strings.Languages() {
		setLanguage(t, play, language.Tag)
		play.Frames(screenCount*len(buttons), func(frame int) {
			screen := frame / len(buttons)
			s.tabIndex, s.dialog = min(screen, 3), dialog(max(screen-3, 0))
			play.Devices.Tap(buttons[frame%len(buttons)])
		})
		for screen := range screenCount {
			s.tabIndex, s.dialog = min(screen, 3), dialog(max(screen-3, 0))
			if err := play.Advance(0); err != nil {
				t.Fatal(err)
			}
			checkGlyphs()
		}
	}
}

func TestArabicMirrorsTheLayoutAndTheArrowKeys(t *testing.T) {
	s, _, play := startGallery(t, 2)
	findBounds := func(key locale.Key) geom.Rect {
		widget, isFound := play.FindWidget(string(play.Strings.Text(key)))
		if !isFound {
			t.Fatalf("no widget is labeled %q", play.Strings.Text(key))
		}
		return widget.Bounds
	}
	english := findBounds(StringEarn)
	setLanguage(t, play, "ar")
	if arabic := findBounds(StringEarn); math.Abs(float64(arabic.Max().X-(play.Screen().X-english.X))) > 0.01 || english.Center().X > play.Screen().X/3 {
		t.Errorf("the first button is at %v in English and at %v in Arabic; expected mirror images", english, arabic)
	}
	play.FocusWidget(string(play.Strings.Text(StringSensitivity)))
	play.Frames(1, func(int) { play.Devices.Tap(input.KeyLeft) })
	if s.sensitivity != 1.3 {
		t.Errorf("Left changed the slider from 1.2 to %v, expected 1.3", s.sensitivity)
	}
	slider := findBounds(StringSensitivity)
	play.Devices.MoveCursor(geom.V(slider.X+139, slider.Center().Y))
	if play.Frames(1, func(int) { play.Devices.Tap(input.MouseLeft) }); s.sensitivity != 0.1 {
		t.Errorf("a click at the right end of the track set %v, expected the minimum", s.sensitivity)
	}
}

func TestTheMenusChangeTheWorldByCommands(t *testing.T) {
	s, _, play := startGallery(t, 0)
	play.ActivateWidgets("Earn coins", "Name")
	play.Frames(3, func(frame int) { play.Devices.Type([]rune("Zoë")[frame]) })
	play.Devices.Tap(input.KeyEnter)
	play.Frames(1, nil)
	play.ActivateWidgets("Screens", "Save game", "Slot 2", "Controls", "Spend all", "Spend all")
	if coins := s.getHero().Coins; coins != 0 {
		t.Errorf("the hero has %d coins after spending all", coins)
	}
	play.ActivateWidgets("Screens", "Load game", "Slot 2")
	if hero := s.getHero(); hero.Coins != 1300 || !hero.Name.Equal("Zoë") {
		t.Errorf("loaded %v with %d coins, expected Zoë with 1300", hero.Name, hero.Coins)
	}
}
