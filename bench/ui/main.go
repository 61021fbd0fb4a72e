// Ui times a frame of the toolkit against drawing its output directly.
package main

import (
	"flag"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/engine/ui/host"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	widgetCount, columnCount = 500, 10
	fontSize                 = 9
	sampleDuration           = 30 * time.Millisecond
)

func main() {
	harness.Main(harness.Row{Name: "ui/frame", Target: 0.5, Setup: compareFrames})
}

// A scene is a menu of widgetCount widgets that are all visible, on a headless renderer.
type scene struct {
	renderer draw.Headless
	viewport draw.Viewport
	store    *draw.Store
	list     *draw.List
	text     *text.Renderer
	devices  *input.Collector
	layer    *ui.Layer[*scene]

	labels     [widgetCount]string
	toggles    [widgetCount]bool
	values     [widgetCount]int
	frameIndex int
	tickInput  input.State
}

func newScene() *scene {
	s := &scene{viewport: draw.NewViewport(image.Pt(1920, 1080), image.Point{}, draw.Fit)}
	s.store = draw.NewStore(&s.renderer)
	s.list, s.text = draw.NewList(s.store, draw.Config{}), harness.Must(text.NewRenderer(s.store, text.Config{}))
	s.devices = harness.Must(input.New(input.Config{}))
	for i := range s.labels {
		s.labels[i] = fmt.Sprint([...]string{"Continue ", "Subtitles ", "Volume ", "Quality "}[i%4], i)
		s.toggles[i], s.values[i] = i%8 == 1, i%3
	}
	s.layer = ui.New((*scene).declareWidgets).WithTheme(func(_ *scene, theme *ui.Theme) error {
		*theme = ui.NewTheme(fontSize)
		return nil
	})
	s.layer.DeclareProperties(flag.NewFlagSet("", flag.PanicOnError))
	harness.Must(s.layer.Open(s, host.Services{
		WidgetCapacity: 4096, TextCapacity: 32768, Devices: s.devices, Audio: harness.Must(audio.New(audio.Config{Tracks: 2})),
		Text: s.text, Store: s.store, Viewport: &s.viewport,
	}))
	return s
}

func (s *scene) declareWidgets(u *ui.Context) {
	u.Menu("menu", ui.Fill, func() {
		u.Grid(columnCount, ui.Box{}, func() {
			for i, label := range s.labels[:] {
				switch i % 4 {
				case 0:
					u.Button(label)
				case 1:
					u.Toggle(label, &s.toggles[i])
				case 2:
					u.Slider(label, &s.values[i], 0, 10, 1)
				case 3:
					u.Choice(label, &s.values[i], "Low", "Medium", "High")
				}
			}
		})
	})
}

func (s *scene) beginList() { s.list.Begin(draw.Frame{Viewport: s.viewport}) }

// runFrame alternates between a key press and a cursor movement.
func (s *scene) runFrame() {
	if s.frameIndex++; s.frameIndex%2 == 0 {
		s.devices.Tap(input.KeyDown)
	} else {
		s.devices.MoveCursor(geom.V(float32(s.frameIndex*37%1900), float32(s.frameIndex*11%1000)))
	}
	s.layer.HandleInput(1.0 / 60)
	s.devices.Tick(&s.tickInput)
	s.layer.Update()
	s.drawInterface()
}

func (s *scene) drawInterface() {
	s.beginList()
	s.layer.Draw(s.list)
	s.list.End()
}

func (s *scene) captureQuads(drawFrame func()) (quads []draw.Quad) {
	s.renderer.OnDraw = func(b *draw.Batch) { quads = append(quads, b.Quads...) }
	drawFrame()
	s.renderer.OnDraw = nil
	return quads
}

// A directFrame is one frame of the scene, as the drawing calls that produce it.
type directFrame struct {
	*scene
	mask   draw.Image
	shapes []directShape
	texts  []directText
}

type directShape struct {
	lo, hi geom.Vec2
	color  geom.Color
	image  draw.Image // zero for a solid rectangle
}

type directText struct {
	text     string
	position geom.Vec2
	color    geom.Color
}

var style = text.Style{Size: fontSize}

// newDirectFrame derives the calls from quads, in which the shapes precede the glyphs.
func newDirectFrame(s *scene, quads []draw.Quad) *directFrame {
	f := &directFrame{scene: s, mask: harness.Must(s.store.NewMask(512, 512))}
	labels := s.layer.ListLabels()
	for i := len(labels) - 1; i >= 0; i-- {
		origin := geom.V(100, 100)
		glyphs := s.captureQuads(func() {
			s.beginList()
			s.list.Screen()
			s.text.Draw(s.list, labels[i], origin, style, geom.RGB(0xffffff))
			s.list.End()
		})
		first := quads[len(quads)-len(glyphs)]
		f.texts = append([]directText{{labels[i], origin.Add(first.A.Sub(glyphs[0].A)), first.Color}}, f.texts...)
		quads = quads[:len(quads)-len(glyphs)]
	}
	for _, q := range quads {
		shape := directShape{lo: q.A, hi: geom.V(q.B.X, q.C.Y), color: q.Color}
		if q.Texture != 0 {
			shape.image = f.mask.Sub(image.Rect(int(q.Source[0]), int(q.Source[1]), int(q.Source[2]), int(q.Source[3])))
		}
		f.shapes = append(f.shapes, shape)
	}
	return f
}

func (f *directFrame) drawFrame() {
	f.beginList()
	f.list.Screen()
	for i := range f.shapes {
		if shape := &f.shapes[i]; shape.image.Valid() {
			f.list.Tile(shape.image, shape.lo, shape.hi, 0, shape.color)
		} else {
			f.list.FillRect(geom.Span(shape.lo, shape.hi), shape.color)
		}
	}
	for _, t := range f.texts {
		f.text.Draw(f.list, t.text, t.position, style, t.color)
	}
	f.list.End()
}

func compareFrames() harness.Comparison {
	s := newScene()
	s.runFrame()
	expected := s.captureQuads(s.runFrame)
	peer := newDirectFrame(s, expected)
	return harness.Comparison{
		Ours:  harness.NewSampler(sampleDuration, widgetCount, s.runFrame),
		Peers: []harness.Peer{{Name: "direct drawing", Sample: harness.NewSampler(sampleDuration, widgetCount, peer.drawFrame)}},
		Verify: func(int) (string, error) {
			actual := s.captureQuads(peer.drawFrame)
			if len(actual) != len(expected) {
				return "", fmt.Errorf("the peer drew %d quads, expected %d", len(actual), len(expected))
			}
			for i, q := range actual {
				e := expected[i]
				if distance := q.A.Sub(e.A).Len() + q.B.Sub(e.B).Len() + q.C.Sub(e.C).Len(); q.Source != e.Source || q.Color != e.Color || math.IsNaN(float64(distance)) || distance > 0.01 {
					return "", fmt.Errorf("the peer's quad %d is %+v, expected %+v", i, q, e)
				}
			}
			return fmt.Sprintf("%d quads", len(actual)), nil
		},
	}
}
