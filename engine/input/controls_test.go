package input_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/input"
)

func (f *fixture) assertBound(player int, control input.Control, expected ...input.Button) {
	f.t.Helper()
	if actual := f.Controls().Bound(player, control); !slices.Equal(actual, expected) {
		f.t.Errorf("player %d's %s is %v, expected %v", player, f.Controls().Name(control), actual, expected)
	}
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryButtonHasItsOwnNameAndALabel(t *testing.T) {
	c := newFixture(t, 1).Controls()
	for i, name := range input.ButtonNames() {
		if b, err := input.ParseBinding(name); err != nil || b.Button != input.Button(i+1) || c.Label(b.Button) == "" {
			t.Errorf("%q is %v, %v", name, b, err)
		}
	}
}

func TestInvalidMapsAreRejected(t *testing.T) {
	action := func(bindings ...string) input.Map {
		return input.Map{Actions: []input.ActionDef{{Name: "jump", Bindings: bindings}}}
	}
	for expected, m := range map[string]input.Map{
		"Players is 9":         {Players: 9},
		"DeadZone is 1":        {DeadZone: 1},
		"129 actions":          {Actions: make([]input.ActionDef, 129)},
		"17 axes":              {Axes: make([]input.AxisDef, 17)},
		"a duplicate":          {Actions: []input.ActionDef{{Name: "a"}, {Name: "A"}}},
		`jump: "spcae" is not`: action("spcae"),
		"is not a player":      action("p0.a"),
		"increase players":     action("p2.a"),
		"at most 8 buttons":    action(strings.Split("abcdefghi", "")...),
	} {
		if _, err := input.New(input.Config{Map: m}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual %v, expected %q", err, expected)
		}
	}
}

func TestRebindingMenu(t *testing.T) {
	f := newFixture(t, 2)
	c := f.Controls()
	f.SetButton(input.KeyJ, true)
	requireNoError(t, c.Rebind(0, jump.Control(), f.runTick().JustPressed(0)))
	f.assertBound(0, jump.Control(), input.KeyJ, input.PadA)
	f.assertBound(1, jump.Control(), input.PadA)
	f.assertActionStates(0, jump, ".") // The press that chose the key does not also jump.
	f.SetButton(input.KeyJ, false)
	f.Tap(input.KeySpace)
	f.Tap(input.KeyJ)
	f.assertActionStates(0, jump, ". PH R")
	if control, ok := c.Using(0, input.KeyLeft); !ok || control != moveX.Negative() || c.Name(control) != "move_x.negative" {
		t.Errorf("the left key is used by %v, %v", control, ok)
	}
	for _, err := range []error{c.Rebind(0, jump.Control(), input.NoButton), c.Rebind(2, jump.Control(), input.KeyA), c.Bind(0, 99)} {
		if !errors.Is(err, input.ErrUnknown) {
			t.Errorf("actual %v", err)
		}
	}
	f.assertBound(0, jump.Control(), input.KeyJ, input.PadA)
	c.Reset(0)
	f.assertBound(0, jump.Control(), input.KeySpace, input.KeyW, input.PadA)
}

func TestLabelsFollowTheLayout(t *testing.T) {
	f := newFixture(t, 1)
	f.SetKeyLabel(input.KeyW, 'ц')
	russianLabel := f.Controls().Label(input.KeyW)
	for c := range rune(5000) { // more than the label buffer holds
		f.SetKeyLabel(input.KeyW, 0x4e00+c)
	}
	if actual := f.Controls().Label(input.KeyW); russianLabel != "Ц" || actual != "W" {
		t.Errorf("actual %q, then %q", russianLabel, actual)
	}
}

func writeSettingsFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "settings.txt")
	requireNoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestSaveWritesOnlyChangesAndKeepsOtherLines(t *testing.T) {
	path := writeSettingsFile(t, "# mine\nvolume = 3\ninput.p1.fire = f\ninput.p1.fire = paddle\ninput.p1.glide = g")
	f := newFixture(t, 2)
	requireNoError(t, f.Controls().Rebind(1, moveY.Positive(), input.KeyS))
	requireNoError(t, f.Controls().Bind(0, jump.Control()))
	requireNoError(t, f.Controls().Save(path))
	expected := "# mine\nvolume = 3\ninput.p1.fire = paddle\ninput.p1.glide = g\ninput.p1.jump =\ninput.p2.move_y.positive = s, left_stick_down\n"
	if actual, _ := os.ReadFile(path); string(actual) != expected {
		t.Errorf("wrote %q", actual)
	}

	path = filepath.Join(t.TempDir(), "new", "directory", "settings.txt")
	next := newFixture(t, 2)
	requireNoError(t, next.Controls().Load(path))
	requireNoError(t, f.Controls().Save(path))
	requireNoError(t, next.Controls().Load(path))
	next.assertBound(0, jump.Control())
	next.assertBound(1, moveY.Positive(), input.KeyS, input.PadLeftStickDown)
}

func TestSettingsEncodingsAndSpacing(t *testing.T) {
	const clean = "input.p1.jump = j, pad_b\n"
	for _, text := range []string{
		clean,
		"\ufeffinput.p1.jump = j, pad_b\r\n\r\n",
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"\tINPUT.P1.Jump=J ,PAD_B,  # comment",
		`input.p1.jump = "j, pad_b"`,
		"# old Mac\rinput.p1.jump = j, pad_b\r",
	} {
		f := newFixture(t, 1)
		requireNoError(t, f.Controls().Load(writeSettingsFile(t, text)))
		f.assertBound(0, jump.Control(), input.KeyJ, input.PadB)
	}
}

func TestInvalidLinesAreReportedAndValidLinesApply(t *testing.T) {
	f := newFixture(t, 1)
	path := writeSettingsFile(t, "input.p1.jump = spcae\ninput.p1.fier = f\ninput.p2.jump = a\ninput.p1.jump\ninput.p1.fire = f\n")
	err := f.Controls().Load(path)
	for _, expected := range []string{
		`:1: "spcae" is not the name of a key or button; did you mean "space"?`,
		`:2: "fier" is not the name of a control in this game; did you mean "fire"?`,
		`:3: this game has no player 2`,
		`:4: the line has no "="`,
	} {
		if err == nil || !strings.Contains(err.Error(), path+expected) {
			t.Errorf("actual %v, expected %s", err, expected)
		}
	}
	f.assertBound(0, jump.Control(), input.KeySpace, input.KeyW, input.PadA)
	f.assertBound(0, fire.Control(), input.KeyF)

	path = writeSettingsFile(t, strings.Repeat("\n", 1<<20+1))
	for _, err := range []error{f.Controls().Load(path), f.Controls().Save(path)} {
		if !errors.Is(err, assetfs.ErrTooLarge) {
			t.Errorf("a huge file gave %v", err)
		}
	}
}
