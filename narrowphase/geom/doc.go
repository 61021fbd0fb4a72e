// Package geom holds the vectors, rectangles and colors that every layer of
// akgl shares.
//
// Each function gives the same bits on every 64-bit processor. Go may fuse
// a*b+c into one instruction that rounds differently, unless the product is
// converted first, as in float32(a*b)+c. Code here always converts, and a
// game that needs replays to match across machines should too, or do its
// arithmetic through this package. Use [Sincos] and [Atan2] in place of
// package math's for the same reason.
package geom
