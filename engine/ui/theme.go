package ui

import (
	"cmp"
	"image"
	"math"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Skin is the background of a widget: a rounded rectangle, or a nine-slice if
// Image is set. The zero Skin draws nothing.
type Skin struct {
	// Color fills the rectangle. With an Image it is a tint, and zero is no tint.
	Color               geom.Color
	BorderColor         geom.Color
	BorderWidth, Radius float32
	// Image and Center are as for [draw.List.NineSlice].
	Image  draw.Image
	Center image.Rectangle
}

// ControlSkins are the skins of a control in each state.
type ControlSkins struct {
	Normal Skin
	// Highlighted is for the control under the cursor, or the focused one while
	// the keyboard or a pad is in use.
	Highlighted Skin
	Pressed     Skin
}

// Sounds are played for input. Nil is silent.
type Sounds struct {
	Move     *audio.Sound // the focus moved, or a value was adjusted
	Activate *audio.Sound
	Back     *audio.Sound
}

// A Theme is the appearance of widgets. Sizes are in screen units.
type Theme struct {
	// Font is nil for the game's font, and TitleFont is nil for Font.
	Font, TitleFont     *text.Font
	FontSize, TitleSize float32
	TextShadow          text.Shadow

	TextColor      geom.Color
	TitleColor     geom.Color
	MutedColor     geom.Color // captions, and tabs that are not selected
	ValueColor     geom.Color // the values beside labels
	AccentColor    geom.Color // carets, selections, arrows and the selected tab
	SeparatorColor geom.Color
	BackdropColor  geom.Color // covers the screen behind a dialog
	ShadowColor    geom.Color // under panels and tooltips that have no Image

	Spacing        float32   // between the children of a container
	Margin         float32   // at the edges of the screen
	ControlPadding geom.Vec2 // around the text of a control
	PanelPadding   geom.Vec2
	ControlWidth   float32 // of the slider, choice or text box beside a label
	DialogWidth    float32 // the width that a dialog prefers to at least have

	Panel, Tooltip Skin
	Button         ControlSkins
	Row            ControlSkins // toggles, sliders, choices, items, text fields and tabs
	FocusRing      Skin         // over the focused control, unless the mouse is in use
	Field          Skin         // a text field's box
	// Track, Fill and Knob make up sliders, toggles, progress bars and scroll bars.
	Track, Fill, Knob Skin

	Sounds Sounds
}

// ComputeFontSize returns the default theme's font size for a logical screen size:
// 12 at 640 by 360, in proportion for other sizes, and at least 8.
func ComputeFontSize(screen geom.Vec2) float32 {
	return max(8, float32(math.Round(float64(min(screen.X, screen.Y)/30))))
}

// NewTheme returns the default theme, with every size in proportion to fontSize.
func NewTheme(fontSize float32) Theme {
	em := fontSize
	white, accent := geom.RGB(0xffffff), geom.RGB(0x6ea8ff)
	hairline, radius := em/14, 0.4*em
	return Theme{
		FontSize: em, TitleSize: 1.5 * em,
		TextColor: geom.RGB(0xe6e9f2), TitleColor: white, MutedColor: geom.RGB(0x9aa3b8), ValueColor: geom.RGB(0xb5cfff), AccentColor: accent,
		SeparatorColor: white.Fade(0.1), BackdropColor: geom.RGB(0x080a12).Fade(0.6), ShadowColor: geom.RGB(0).Fade(0.45),

		Spacing: 0.35 * em, Margin: 0.8 * em, ControlPadding: geom.V(0.75*em, 0.35*em), PanelPadding: geom.V(em, 0.9*em),
		ControlWidth: 11 * em, DialogWidth: 13 * em,

		Panel:   Skin{Color: geom.RGB(0x1b2030), BorderColor: geom.RGB(0x353d55), BorderWidth: hairline, Radius: 2 * radius},
		Tooltip: Skin{Color: geom.RGB(0x0d1019), BorderColor: geom.RGB(0x4a5578), BorderWidth: hairline, Radius: radius},
		Button: ControlSkins{
			Normal:      Skin{Color: geom.RGB(0x2d354d), Radius: radius},
			Highlighted: Skin{Color: geom.RGB(0x3462b8), Radius: radius},
			Pressed:     Skin{Color: geom.RGB(0x274a8c), Radius: radius},
		},
		Row: ControlSkins{
			Highlighted: Skin{Color: accent.Fade(0.15), Radius: radius},
			Pressed:     Skin{Color: accent.Fade(0.24), Radius: radius},
		},
		FocusRing: Skin{BorderColor: geom.RGB(0x9cc4ff), BorderWidth: 1.5 * hairline, Radius: radius},
		Field:     Skin{Color: geom.RGB(0x10131d), BorderColor: geom.RGB(0x414b69), BorderWidth: hairline, Radius: 0.75 * radius},
		Track:     Skin{Color: geom.RGB(0x46506e), Radius: em},
		Fill:      Skin{Color: geom.RGB(0x4f8ff7), Radius: em},
		Knob:      Skin{Color: geom.RGB(0xf4f6fb), Radius: em},
	}
}

// selectFont returns the font and the size of a text node with the given flags.
func (t *Theme) selectFont(flags nodeFlags) (*text.Font, float32) {
	if flags&flagTitle != 0 {
		return cmp.Or(t.TitleFont, t.Font), t.TitleSize
	}
	return t.Font, t.FontSize
}

func (t *Theme) getBodyStyle() text.Style { return text.Style{Font: t.Font, Size: t.FontSize} }
