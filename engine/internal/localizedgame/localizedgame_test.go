package localizedgame

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestLanguageComesFromThePropertyThenTheSystemThenTheFallback(t *testing.T) {
	for environment, expected := range map[string]text.Markup{
		"LANG=ko_KR.UTF-8":                 "Play",
		"LANG=de_CH.UTF-8":                 "Spielen",
		"LANG=de_DE AKGL_LANGUAGE=ar":      "العب",
		"LANG=de_DE AKGL_LANGUAGE=klingon": "Spielen",
	} {
		var log strings.Builder
		g, err := engine.New(engine.Config{World: NewWorld(), Environment: strings.Fields(environment), Log: &log})
		if err != nil {
			t.Fatal(err)
		}
		hasWarning := strings.Contains(log.String(), `language is "klingon"; expected one of en, de, ar; using de`)
		if actual := g.Strings.Text(StringMenuPlay); actual != expected || hasWarning != strings.Contains(environment, "klingon") {
			t.Errorf("%s gives %q and logs %q, expected %q", environment, actual, &log, expected)
		}
		if err := g.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestTypedArguments(t *testing.T) {
	p := enginetest.Start(t, engine.Config{World: NewWorld()})
	if actual, expected := p.Strings.Format(StringFound.With(1234.56, "k", "l", StringMenuPlay)), text.Markup("Play in 1,234.6 s \"l\" `k`"); actual != expected {
		t.Errorf("the string is %q, expected %q", actual, expected)
	}
}

// playInLanguages plays 120 frames in each language, with numbers that change in
// every frame, and returns the world's hash. enginetest fails a frame that allocates.
func playInLanguages(t *testing.T, playerName string, tags ...string) (hash uint64, shapingCount int) {
	data, err := os.ReadFile(testfont.FindSystemFont(t, "NotoSansArabic-Regular.ttf"))
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld()
	_, wallet, _ := w.Wallet.Spawn() // The pool is empty.
	p := enginetest.Start(t, engine.Config{
		World: w,
		Load: func(g *engine.Game, _ *engine.Loader) error {
			arabic, err := text.NewFont(data)
			g.Text.Font().SetFallbacks(arabic)
			return err
		},
		Update: func(*engine.Game) error {
			wallet.Coins++
			return nil
		},
		Draw: func(g *engine.Game, d *draw.List) {
			d.HUD()
			count, style := int(wallet.Coins), text.Style{Wrap: 90, Align: text.Start}
			for _, m := range [...]text.Markup{
				g.Strings.Text(StringMenuPlay), g.Strings.Text(StringPrompt), g.Strings.FormatInt(-997 * count),
				g.Strings.Format(StringCoins.With(count%120, playerName)), g.Strings.Format(StringCoins.With(-997*count, playerName)),
			} {
				g.Text.DrawMarkup(d, m, geom.V(300, 100), style, geom.RGB(0xffffff))
			}
		},
	})
	for _, tag := range tags {
		if err := p.SetLanguage(tag); err != nil || p.Properties.Language != tag {
			t.Fatalf("SetLanguage(%q) returns %v and sets the property to %q", tag, err, p.Properties.Language)
		}
		p.Frames(120, nil)
	}
	return w.Hash(), p.Report().TextShaping
}

func TestChangingLanguageNeitherAllocatesInFramesNorChangesTheWorld(t *testing.T) {
	expected, _ := playInLanguages(t, "Ann", "en", "en", "en")
	if actual, shapingCount := playInLanguages(t, "Ann", "ar", "de", "ar"); actual != expected || shapingCount != 0 {
		t.Errorf("the hash is %x after %d shapings, expected %x after none", actual, shapingCount, expected)
	}
}

func TestNewComplexTextShowsInTheReport(t *testing.T) {
	// One shaping of the name, and the bidirectional order of two sentences that contain it.
	if _, shapingCount := playInLanguages(t, "سلمى", "en"); shapingCount != 3 {
		t.Errorf("text_shaping is %d, expected 3", shapingCount)
	}
}

func TestActionTagFollowsTheBindingAndTheDevice(t *testing.T) {
	p := enginetest.Start(t, engine.Config{World: NewWorld()})
	assertPrompt := func(button input.Button) {
		t.Helper()
		p.Frames(1, nil)
		if actual, expected := p.Text.GetPlainText(p.Strings.Text(StringPrompt)), "["+p.Devices.Controls().Label(button)+"]"; !strings.Contains(actual, expected) {
			t.Errorf("the prompt is %q, expected it to contain %q", actual, expected)
		}
	}
	assertPrompt(input.KeySpace)
	if err := p.Devices.Controls().Rebind(0, ActionJump.Control(), input.KeyJ); err != nil {
		t.Fatal(err)
	}
	assertPrompt(input.KeyJ)
	var pad input.PadState
	p.Devices.SetPad(0, pad)
	p.Frames(1, nil)
	pad.Buttons[0] = true
	p.Devices.SetPad(0, pad)
	assertPrompt(input.PadA)
}

func TestRemovedLanguageInTheSettingsFileIsAWarningWithItsLine(t *testing.T) {
	var log strings.Builder
	path := filepath.Join(t.TempDir(), "settings.txt")
	if err := os.WriteFile(path, []byte("\nlanguage = fr\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	g, err := engine.New(engine.Config{World: NewWorld(), SettingsFile: path, Log: &log, Environment: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if g.Properties.Language != "" || !strings.Contains(log.String(), `settings.txt:2: language cannot be "fr"`) {
		t.Errorf("the language is %q, and the log %q", g.Properties.Language, &log)
	}
}

func TestReadingAStringInATickFailsTheFrame(t *testing.T) {
	g, err := engine.New(engine.Config{World: NewWorld(), Environment: []string{}, Update: func(g *engine.Game) error {
		g.Strings.Text(StringMenuPlay)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(g.Advance(g.TickDuration()), g.Close()); !errors.Is(err, locale.ErrUsedInTick) {
		t.Errorf("the frame returns %v, expected ErrUsedInTick", err)
	}
}
