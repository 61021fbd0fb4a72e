// Package text shapes, lays out and draws UTF-8 text in TrueType and OpenType fonts.
//
// A [Renderer] draws into a [draw.List], in a built-in font or one from [NewFont].
// It rasterizes each glyph at the size it has on the display, so text is sharp
// under any zoom or scaling. [Markup] adds colors and icons, and a [Buffer]
// formats numbers and times.
//
// go-text/typesetting parses fonts, shapes complex scripts, and provides the
// bidirectional and line breaking algorithms. It allocates, so its results are
// cached: only new text in a complex script allocates, once, within
// [Config.Loading]. Numbers and simple scripts never do.
//
// Nothing here has a lock: use a Renderer and its fonts on one goroutine.
package text
