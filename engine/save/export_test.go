package save

// DisableVectorPackers makes w save and hash as on a processor without them.
func (w *World) DisableVectorPackers() {
	for i := range w.packers {
		w.packers[i].vector = nil
	}
}
