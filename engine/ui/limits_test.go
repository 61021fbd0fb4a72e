package ui_test

import (
	"io"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A randomInterface declares a tree that depends only on its seed.
type randomInterface struct {
	source rand.PCG
	random *rand.Rand
	seed   uint64
	texts  [2]ui.TextValue
	index  int
	number float32
	isOn   bool
}

func (r *randomInterface) declare(u *ui.Context) {
	r.source.Seed(r.seed, 0)
	r.declareWidgets(u, 0)
}

func (r *randomInterface) declareWidgets(u *ui.Context, depth int) {
	lengths := [...]float32{0, 0, 0, 0, 5, 60, 300, -3, float32(math.NaN()), float32(math.Inf(1))}
	getLength := func() float32 { return lengths[r.random.IntN(len(lengths))] }
	body := func() { r.declareWidgets(u, depth+1) }
	for range r.random.IntN(7 - 2*depth) {
		box := ui.Box{Width: getLength(), Height: getLength(), Grow: getLength(), Gap: getLength(), Align: ui.Align(r.random.IntN(5))}
		label := [...]string{"", "a", "b", "Some words that may wrap"}[r.random.IntN(4)]
		switch r.random.IntN(19) {
		case 0:
			u.Row(box, body)
		case 1:
			u.Grid(r.random.IntN(4), box, body)
		case 2:
			u.Scroll(label, box, body)
		case 3:
			u.List(label, box, r.random.IntN(200)-5, getLength(), func(int) { u.Button(label) })
		case 4:
			u.Menu(label, ui.Anchor(r.random.IntN(11)), body)
		case 5:
			u.Dialog(label, label, body)
		case 6:
			u.Disabled(r.isOn, body)
		case 7:
			u.CustomButton(label, box, body)
		case 8:
			u.Toggle(label, &r.isOn)
		case 9:
			u.Slider(label, &r.number, getLength(), getLength(), getLength())
		case 10:
			u.Choice(label, &r.index, []string{"x", "y"}[:r.random.IntN(3)]...)
		case 11:
			u.Tabs(&r.index, []string{"x", "y", "z"}[:r.random.IntN(4)]...)
		case 12, 13:
			u.TextField(label, &r.texts[r.random.IntN(2)])
		case 14:
			u.Tooltip(label)
		case 15:
			u.ProgressBar(getLength())
		case 16:
			u.Image(draw.Image{}, geom.V(getLength(), getLength()))
		case 17:
			u.Item(label, label)
			u.FocusByDefault()
		case 18:
			u.Anchor(ui.Anchor(r.random.IntN(11)), body)
		}
	}
}

func TestRandomTreesAndInputNeitherPanicNorAllocate(t *testing.T) {
	buttons := []input.Button{
		input.KeyUp, input.KeyDown, input.KeyLeft, input.KeyRight, input.KeyEnter, input.KeyEscape, input.KeyTab, input.KeyEnd, input.KeyPageUp,
		input.KeyBackspace, input.KeyLeftShift, input.KeyLeftControl, input.KeyV, input.KeyX, input.MouseLeft, input.MouseLeft,
		input.PadA, input.PadB, input.PadX, input.PadDown, input.PadRightBumper,
	}
	for _, capacities := range [][2]int{{16, 40}, {40, 4096}, {1024, 32768}} {
		r := &randomInterface{}
		r.random = rand.New(&r.source)
		config := makeConfig(r.declare)
		limits := &config.World.Declaration().Limits
		limits.Widgets, limits.WidgetText, config.Log, config.Properties.SaveFolder = capacities[0], capacities[1], io.Discard, t.TempDir()
		g, err := engine.New(config)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		var watch alloctest.Watch
		watch.Start()
		for frame := 0; frame < 6000 && err == nil; frame++ {
			if random.IntN(30) == 0 {
				r.seed++
			}
			for range random.IntN(4) {
				g.Devices.SetButton(buttons[random.IntN(len(buttons))], random.IntN(2) == 0)
			}
			switch random.IntN(6) {
			case 0:
				g.Devices.MoveCursor(geom.V(640*random.Float32()*random.Float32(), 360*random.Float32()*random.Float32()))
			case 1:
				g.Devices.Type([...]rune{'a', ' ', 'ü'}[random.IntN(3)])
			case 2:
				g.Devices.Scroll(geom.V(0, random.Float32()-0.7))
			}
			err = g.Advance(4 * g.TickDuration())
		}
		if sites := watch.Stop(); err != nil || len(sites) > 0 || g.Close() != nil {
			t.Errorf("with the capacities %v: the error is %v, and the allocations are %v", capacities, err, sites)
		}
	}
}

func TestEachLimitIsReportedByItsKey(t *testing.T) {
	for key, label := range map[string]string{"engine.widgets": "a", "engine.widget_text": strings.Repeat("a", 40)} {
		config := makeConfig(func(u *ui.Context) {
			for range 1000 + 100/len(label) {
				u.Label(label)
			}
		})
		var reached []string
		config.OnLimit = func(_ *engine.Game, c *limit.Counter) { reached = append(reached, c.Key) }
		config.Properties.SaveFolder = t.TempDir()
		g, err := engine.New(config)
		if err != nil {
			t.Fatal(err)
		}
		if err := g.Advance(0); err != nil || g.Close() != nil || len(reached) != 1 || reached[0] != key {
			t.Errorf("the error is %v and the limits reached are %q, expected %s", err, reached, key)
		}
	}
}

func TestTheEngineAndTheToolkitDoNotImportEachOther(t *testing.T) {
	const engine, toolkit = "github.com/akgl-go/akgl/engine", "github.com/akgl-go/akgl/engine/ui"
	for importer, imported := range map[string]string{engine + "/enginetest": toolkit, toolkit: engine} {
		output, err := exec.Command("go", "list", "-deps", importer).Output()
		if err != nil || strings.Contains(string(output), imported+"\n") {
			t.Errorf("%s depends on %s, or go list failed: %v", importer, imported, err)
		}
	}
}
