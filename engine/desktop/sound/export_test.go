//go:build cgo

package sound

// CallbackCount returns how many times the output has requested samples.
func (d *Device) CallbackCount() uint32 { return d.callbackCount.Load() }
