// Package locale holds a game's translated strings, and formats them without allocating.
//
// akglgen compiles the schema's strings: sheet into a [Table] and a typed constant
// for each key. The engine makes the [Catalog], which is Game.Strings:
//
//	g.Text.DrawMarkup(d, g.Strings.Text(StringPlay), pos, style, color)
//	g.Text.DrawMarkup(d, g.Strings.Format(StringCoins.With(count)), pos, style, color)
//
// Plural rules and number formats are those of golang.org/x/text. A Catalog has no
// lock: use it on one goroutine.
package locale
