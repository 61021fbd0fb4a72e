package draw

// FillBySweep is FillPolygon without its fallback.
var FillBySweep = (*List).fillBySweep
