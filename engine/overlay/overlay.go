// Package overlay draws a running game's colliders, frame times and limits over
// its frame. Games open it with the overlay properties.
package overlay

import (
	"strings"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/phasetimer"
	"github.com/akgl-go/akgl/engine/metrics"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Config describes an [Overlay].
type Config struct {
	Store   *draw.Store
	Metrics *metrics.Metrics
	Physics *physics.Space
	// TickDuration is the full height of the frame-time graph.
	TickDuration time.Duration
}

// An Overlay has a draw list and a glyph atlas of its own, so that it changes
// none of the counters that it shows. Drawing does not allocate.
type Overlay struct {
	config            Config
	list              *draw.List
	text              *text.Renderer
	line              text.Buffer
	allocationCount   uint64
	visitCollider     func(*physics.Outline) // drawCollider, bound once
	visitContactPoint func(point, normal geom.Vec2)

	frame     draw.Frame
	itemCount int       // the rows and colliders in the list
	row       geom.Rect // the next row's area
}

// The overlay is laid out for a screen of this height, and scaled to the real
// one.
const (
	overlayHeight = 720
	panelWidth    = 330
	rowHeight     = 17
	graphRows     = 3
	padding       = 8
	textSize      = 12
)

const (
	overlayQuads = 8192
	quadsPerItem = 160 // the maximum for a row, the graph or a collider
	// allocationReadInterval is in frames. Each read stops the world.
	allocationReadInterval = 30
)

var (
	panelColor     = geom.Color{R: 12, G: 14, B: 22, A: 215}
	trackColor     = geom.Color{R: 255, G: 255, B: 255, A: 24}
	textColor      = geom.RGB(0xf0f2f8)
	highWaterColor = geom.RGB(0xffe08a)
	normalColor    = geom.RGB(0x2e7d52)
	nearLimitColor = geom.RGB(0xb07a16)
	exceededColor  = geom.RGB(0xc8343a)
)

// New allocates an Overlay.
func New(config Config) (o *Overlay, err error) {
	o = &Overlay{config: config, list: draw.NewList(config.Store, draw.Config{Quads: overlayQuads, Batches: 16})}
	o.visitCollider, o.visitContactPoint = o.drawCollider, o.drawContactPoint
	o.text, err = text.NewRenderer(config.Store, text.Config{Glyphs: 128, CacheSize: text.MinCacheSize})
	return o, err
}

// reserveItem flushes the list if it lacks capacity for one more row or collider.
func (o *Overlay) reserveItem() {
	if o.itemCount++; o.itemCount*quadsPerItem >= overlayQuads {
		o.list.End()
		o.beginList()
	}
}

func (o *Overlay) beginList() {
	o.list.Begin(o.frame)
	o.itemCount = 1
}

// Draw draws over a frame that had the given viewport, view and statistics.
func (o *Overlay) Draw(viewport draw.Viewport, view draw.View, stats draw.Stats, showOutlines bool) {
	o.frame = draw.Frame{Viewport: viewport, View: view, Over: true}
	if showOutlines {
		o.beginList()
		o.config.Physics.Outlines(o.list.Visible(), o.visitCollider)
		o.drawJoints()
		o.config.Physics.VisitContactPoints(o.list.Visible(), o.visitContactPoint)
		o.list.End()
	}

	zoom := viewport.Size.Y / overlayHeight
	screen := viewport.Size.Scale(1 / zoom)
	o.frame.View = draw.View{Center: screen.Scale(0.5), Zoom: zoom}
	o.beginList()
	defer o.list.End()
	o.row = geom.R(0, 0, panelWidth, rowHeight)
	o.drawFrameTimes(stats)
	o.drawPhaseTimes()
	limits := o.config.Metrics.Limits.All()
	for i, c := range limits {
		if o.row.Y+2*rowHeight > screen.Y && o.row.X+2*panelWidth > screen.X && i < len(limits)-1 {
			o.line.Reset().Int(int64(len(limits) - i)).Add(" more limits are in the play report")
			o.drawLabel(o.addRows(1), text.Left)
			return
		}
		if o.row.Y+rowHeight > screen.Y {
			o.row.X, o.row.Y = o.row.X+panelWidth, 0
		}
		o.drawGauge(c)
	}
}

// addRows draws the panel behind some rows, and returns the area inside them.
func (o *Overlay) addRows(rows int) geom.Rect {
	o.reserveItem()
	r := o.row
	r.H = float32(rows * rowHeight)
	o.row.Y += r.H
	o.list.FillRect(r, panelColor)
	return geom.R(r.X+padding, r.Y+1, r.W-2*padding, r.H-2)
}

func (o *Overlay) drawLabel(r geom.Rect, align text.Align) {
	anchor := geom.V(r.X+3, r.Center().Y)
	if align == text.Right {
		anchor.X = r.Max().X - 3
	}
	o.text.DrawBytes(o.list, o.line.Bytes(), anchor, text.Style{Size: textSize, Align: align, Anchor: text.Middle}, textColor)
}

func (o *Overlay) drawFrameTimes(stats draw.Stats) {
	m := o.config.Metrics
	fps, _ := m.FPS()
	times := m.GetFrameTimes()
	if m.GetFrameCount()%allocationReadInterval == 0 {
		o.allocationCount = m.Allocations.ReadTotal()
	}
	o.line.Reset().Int(int64(fps)).Add(" fps   median ").Float(times.Median, 2).
		Add(" ms   worst ").Float(times.Worst, 2).Add(" ms")
	o.drawLabel(o.addRows(1), text.Left)
	o.line.Reset().Int(int64(stats.DrawCalls)).Add(" draw calls   ").Grouped(int64(stats.Quads), ',').
		Add(" quads   ").Grouped(int64(o.allocationCount), ',').Add(" allocations")
	o.drawLabel(o.addRows(1), text.Left)

	// The graph is one tick high, and its newest frame is on the right.
	graph, budget := o.addRows(graphRows), o.config.TickDuration
	o.list.FillRect(graph, trackColor)
	width := graph.W / metrics.HistoryLength
	for i := range metrics.HistoryLength {
		duration := m.GetRecentTime(i)
		height := graph.H * min(1, float32(duration)/float32(budget))
		o.list.FillRect(geom.R(graph.X+width*float32(i), graph.Max().Y-height, width, height), getUsageColor(int(duration), int(budget), duration > budget))
	}
}

// drawPhaseTimes draws a bar for each phase's recent time, of which a full one is a tick.
func (o *Overlay) drawPhaseTimes() {
	budget := o.config.TickDuration
	for phase := range phasetimer.PhaseCount {
		r, times := o.addRows(1), &o.config.Metrics.Phases.Times[phase]
		o.list.FillRect(r, trackColor)
		width := r.W * min(1, float32(times.Recent)/float32(budget))
		o.list.FillRect(geom.R(r.X, r.Y, width, r.H), getUsageColor(int(times.Recent), int(budget), times.Recent > budget))
		o.line.Reset().Add(phase.String())
		o.drawLabel(r, text.Left)
		o.line.Reset().Float(times.Recent.Seconds()*1000, 2).Add(" ms   worst ").Float(times.Max.Seconds()*1000, 2).Add(" ms")
		o.drawLabel(r, text.Right)
	}
}

func getUsageColor(used, capacity int, exceeded bool) geom.Color {
	switch {
	case exceeded:
		return exceededColor
	case used*5 > capacity*4:
		return nearLimitColor
	}
	return normalColor
}

// drawGauge draws a bar for the units in use, with a marker at the high-water mark.
func (o *Overlay) drawGauge(c *limit.Counter) {
	r := o.addRows(1)
	toWidth := func(n int) float32 { return r.W * min(1, float32(n)/float32(max(1, c.Capacity))) }
	o.list.FillRect(r, trackColor)
	o.list.FillRect(geom.R(r.X, r.Y, toWidth(c.Used), r.H), getUsageColor(c.HighWater, c.Capacity, c.Refusals > 0))
	o.list.FillRect(geom.R(r.X+toWidth(c.HighWater)-1, r.Y, 1, r.H), highWaterColor)
	o.line.Reset().Add(strings.TrimSuffix(strings.TrimPrefix(c.Key, "types."), ".capacity"))
	o.drawLabel(r, text.Left)
	o.line.Reset()
	if c.Refusals > 0 {
		o.line.Grouped(int64(c.Refusals), ',').Add(" refused   ")
	}
	o.line.Grouped(int64(c.HighWater), ',').Add(" of ").Grouped(int64(c.Capacity), ',')
	o.drawLabel(r, text.Right)
}
