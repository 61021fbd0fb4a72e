package ui

import (
	"math"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// DrawLayer is the layer of the draw list that widgets are on, above [draw.LayerHUD].
const DrawLayer = 192

const disabledOpacity = 0.4

// drawRoots draws all of a root's shapes before its text. Widgets within a root do not
// overlap, so the result is the same, with two texture changes instead of two per widget.
func (c *Context) drawRoots(d *draw.List) {
	d.Screen()
	d.SetLayer(DrawLayer)
	c.painter.beginFrame(d)
	highlighted := c.findHighlightedControl()
	drawRoot := func(index nodeIndex) {
		for _, isTextSweep := range [...]bool{false, true} {
			s := sweep{c, d, d.Visible(), highlighted, isTextSweep}
			s.drawNode(index)
		}
	}
	for _, index := range c.roots {
		drawRoot(index)
	}
	if index := c.getTooltipNode(); index != noNode {
		drawRoot(index)
	}
}

func (c *Context) findHighlightedControl() nodeIndex {
	switch {
	case c.drag.kind == dragSlider || c.drag.kind == dragSelection:
		return c.focus.index
	case c.device == Mouse || c.activeMenu == noNode:
		return c.findHoveredControl()
	case c.nodes[c.focus.index].role == roleTabs:
		return c.nodes[c.focus.index].part
	}
	return c.focus.index
}

// A sweep draws the shapes or the text of a root.
type sweep struct {
	*Context
	list        *draw.List
	visible     geom.Rect
	highlighted nodeIndex
	isTextSweep bool
}

func (s *sweep) drawNode(index nodeIndex) {
	n := &s.nodes[index]
	if n.bounds.Y > s.visible.Y+s.visible.H || n.bounds.Y+n.bounds.H < s.visible.Y {
		return
	}
	switch {
	case !s.isTextSweep:
		if n.kind > kindText || n.flags&(flagTarget|flagShadow) != 0 {
			s.drawShapes(index, n)
		}
	case n.kind == kindText:
		s.drawText(n)
	case n.kind == kindField:
		s.drawFieldText(n)
	}
	if n.kind == kindScroll && s.getScrollState(n).isOverflowing {
		state, visible := s.list.State(), s.visible
		s.list.Clip(n.bounds)
		s.visible = s.list.Visible()
		s.drawChildren(n)
		s.list.Restore(state)
		s.visible = visible
	} else {
		s.drawChildren(n)
	}
}

func (s *sweep) drawChildren(n *node) {
	for i := n.firstChild; i != noNode; i = s.nodes[i].nextSibling {
		s.drawNode(i)
	}
}

func (n *node) getOpacity() float32 {
	if n.flags&flagDisabled != 0 {
		return disabledOpacity
	}
	return 1
}

// getCenteredRect returns a rectangle of the given size at the center of r.
func getCenteredRect(r geom.Rect, width, height float32) geom.Rect {
	return geom.R(r.X+(r.W-width)/2, r.Y+(r.H-height)/2, width, height)
}

func (s *sweep) drawShapes(index nodeIndex, n *node) {
	p, t, opacity := &s.painter, n.theme, n.getOpacity()
	if n.flags&flagBackdrop != 0 {
		s.list.FillRect(n.bounds, t.BackdropColor)
	}
	if n.skin != nil {
		if n.flags&flagShadow != 0 && t.ShadowColor.A > 0 && !n.skin.Image.Valid() {
			p.drawShadow(n.bounds, min(t.FontSize, n.bounds.H/4), t.ShadowColor)
		}
		p.drawSkin(n.skin, n.bounds, 1)
	}
	if n.role != roleNone {
		s.drawControl(index, n)
	}
	switch n.kind {
	case kindSeparator:
		line := getCenteredRect(n.bounds, n.bounds.W, p.snapThickness(t.FontSize/14))
		if s.nodes[n.parent].kind == kindRow {
			line = getCenteredRect(n.bounds, line.H, n.bounds.H)
		}
		s.list.FillRect(p.snapRect(line), t.SeparatorColor)
	case kindImage:
		if size := n.image.Size(); n.image.Valid() {
			scale := min(min(n.contentSize.X, n.bounds.W)/size.X, min(n.contentSize.Y, n.bounds.H)/size.Y)
			s.list.Stretch(n.image, p.snapRect(getCenteredRect(n.bounds, scale*size.X, scale*size.Y)), fadeColor(geom.RGB(0xffffff), opacity))
		}
	case kindSwitch:
		s.drawSwitch(n)
	case kindTrack:
		travel := getKnobTravel(n)
		s.drawBar(n, t.FontSize/3, (n.bounds.W-travel.W)/2+n.value*travel.W)
		knobSize := p.snapThickness(t.FontSize)
		p.drawSkin(&t.Knob, getCenteredRect(s.getHorizontalPart(travel, n.value*travel.W, 0), knobSize, knobSize), opacity)
	case kindProgress:
		s.drawBar(n, 0.6*t.FontSize, n.value*n.bounds.W)
	case kindArrow:
		s.drawArrow(n)
	case kindField:
		skin := t.Field
		if n.field == s.editor.value {
			skin.BorderColor = t.AccentColor
		}
		p.drawSkin(&skin, n.bounds, opacity)
	}
}

func (s *sweep) drawControl(index nodeIndex, n *node) {
	p, t, isHighlighted := &s.painter, n.theme, index == s.highlighted
	switch {
	case n.skins == nil:
	case !isHighlighted:
		p.drawSkin(&n.skins.Normal, n.bounds, n.getOpacity())
	case s.drag.kind == dragClick && s.drag.id == n.id || s.confirmButton != input.NoButton:
		p.drawSkin(&n.skins.Pressed, n.bounds, 1)
	default:
		p.drawSkin(&n.skins.Highlighted, n.bounds, 1)
	}
	hasRing := isHighlighted && s.device != Mouse && s.activeMenu != noNode
	switch {
	case n.role == roleTabs:
		thickness := p.snapThickness(t.FontSize / 14)
		s.list.FillRect(p.snapRect(geom.R(n.bounds.X, n.bounds.Max().Y-thickness, n.bounds.W, thickness)), t.SeparatorColor)
	case n.role == roleTab && n.flags&flagSelected != 0 && !hasRing:
		thickness := p.snapThickness(t.FontSize / 6)
		s.list.FillRect(p.snapRect(geom.R(n.bounds.X, n.bounds.Max().Y-thickness, n.bounds.W, thickness)), fadeColor(t.AccentColor, n.getOpacity()))
	case s.isOverflowingArea(n):
		gutter, thumb := s.getScrollBar(n)
		width := p.snapThickness(0.4 * gutter.W)
		p.drawSkin(&t.Track, s.getHorizontalPart(gutter, gutter.W-width, width), 0.4)
		if thumb = s.getHorizontalPart(thumb, thumb.W-width, width); isHighlighted || s.drag.id == n.id {
			p.drawSkin(&t.Fill, thumb, 1)
		} else {
			p.drawSkin(&t.Knob, thumb, 0.45)
		}
	}
	if hasRing && n.role != roleScroll {
		p.drawSkin(&t.FocusRing, n.bounds, 1)
	}
}

// drawBar draws a track of the given height, filled from its start.
func (s *sweep) drawBar(n *node, height, filledWidth float32) {
	p := &s.painter
	bar := getCenteredRect(n.bounds, n.bounds.W, p.snapThickness(height))
	p.drawSkin(&n.theme.Track, bar, n.getOpacity())
	p.drawSkin(&n.theme.Fill, s.getLeadingPart(bar, filledWidth), n.getOpacity())
}

func (s *sweep) drawSwitch(n *node) {
	p, t := &s.painter, n.theme
	track := p.snapRect(getCenteredRect(s.getLeadingPart(n.bounds, n.contentSize.X), n.contentSize.X, p.snapThickness(n.contentSize.Y)))
	if n.value < 1 {
		p.drawSkin(&t.Track, track, n.getOpacity())
	}
	if n.value > 0 {
		p.drawSkin(&t.Fill, track, n.value*n.getOpacity())
	}
	knob := s.getHorizontalPart(track, n.value*(track.W-track.H), track.H)
	p.drawSkin(&t.Knob, knob.Grow(-p.snapThickness(track.H/8)), n.getOpacity())
}

func (s *sweep) drawArrow(n *node) {
	direction := n.value
	if s.isRightToLeft {
		direction = -direction
	}
	s.painter.drawChevron(n.bounds.Center(), 0.8*n.theme.FontSize, direction > 0, fadeColor(n.theme.AccentColor, n.getOpacity()))
}

func (n *node) getTextColor() geom.Color {
	t := n.theme
	color := t.TextColor
	switch {
	case n.flags&flagTitle != 0:
		color = t.TitleColor
	case n.flags&flagMuted != 0:
		color = t.MutedColor
	case n.flags&flagValue != 0:
		color = t.ValueColor
	}
	return fadeColor(color, n.getOpacity())
}

func (s *sweep) drawText(n *node) {
	inner := geom.R(n.bounds.X+n.padding[axisX], n.bounds.Y, n.bounds.W-2*n.padding[axisX], n.bounds.H)
	fraction := n.align.getFraction()
	if n.flags&flagClipped != 0 {
		defer s.list.Restore(s.list.State())
		s.list.Clip(inner)
		fraction = 0
	}
	if s.isRightToLeft {
		fraction = 1 - fraction
	}
	font, size := n.theme.selectFont(n.flags)
	align := [...]text.Align{text.Left, text.Center, text.Right}[int(2*fraction)]
	style := text.Style{Font: font, Size: size, Wrap: n.getWrapWidth(), Align: align, Shadow: n.theme.TextShadow}
	position := geom.V(inner.X+fraction*inner.W, inner.Y+(inner.H-n.contentSize.Y)/2)
	if n.text.isMarkup {
		s.services.Text.DrawMarkup(s.list, text.Markup(s.getText(n.text)), position, style, n.getTextColor())
	} else {
		s.services.Text.Draw(s.list, s.getText(n.text), position, style, n.getTextColor())
	}
}

func (s *sweep) drawFieldText(n *node) {
	d, p, v, l := s.list, &s.painter, n.field, s.layOutField(n)
	defer d.Restore(d.State())
	d.Clip(geom.R(n.bounds.X+n.padding[axisX]/2, n.bounds.Y, n.bounds.W-n.padding[axisX], n.bounds.H))
	isEditing := v == s.editor.value
	if isEditing {
		for r := range s.services.Text.GetSelectionRects(v.Text(), v.anchor, v.caret, l.style) {
			d.FillRect(p.snapRect(geom.R(r.X+l.origin.X, r.Y+l.origin.Y, r.W, r.H)), n.theme.AccentColor.Fade(0.4))
		}
	}
	s.services.Text.Draw(d, v.Text(), l.origin, l.style, n.getTextColor())
	if isCaretShown := math.Mod(s.time-s.editor.editTime, 1) < 0.6; isEditing && isCaretShown {
		d.FillRect(p.snapRect(getCenteredRect(l.caret, p.snapThickness(n.theme.FontSize/12), l.caret.H)), n.theme.AccentColor)
	}
}
