package text

// A LayoutVersion is a comparable value for invalidating cached measurements.
type LayoutVersion struct {
	font                       *Font
	fontGeneration, clearCount uint32
}

// GetLayoutVersion returns a value that changes whenever [Renderer.Measure] may give
// another result for the same string and style in font, as after a change of language
// or a reload. A nil font is the Renderer's.
func (r *Renderer) GetLayoutVersion(font *Font) LayoutVersion {
	if font == nil {
		font = r.font
	}
	font.refreshCaches()
	return LayoutVersion{font, font.generation, r.layout.clearCount}
}
