// Package pool keeps a fixed number of objects in slots that never move.
//
// A game does not use it directly: akglgen emits a thin typed wrapper for each
// type in the schema, and every wrapper calls the same [Pool].
//
//	type CoinPool struct {
//		core  pool.Pool // core.Init(&coinType, CoinCap)
//		items []Coin    // pool.Items[Coin](&core)
//	}
//
//	func (p *CoinPool) Spawn() (CoinHandle, *Coin, error) {
//		h, ok := p.core.TakeCachedSlot()
//		if !ok {
//			var err error
//			if h, err = p.core.Take(); err != nil {
//				return CoinHandle{}, nil, err
//			}
//		}
//		coin := &p.items[h.Slot]
//		*coin = Coin{Value: 1}
//		return CoinHandle(h), coin, nil
//	}
//
//	func (p *CoinPool) Get(h CoinHandle) *Coin {
//		return pool.Get(&p.core, p.items, pool.Handle(h))
//	}
//
//	func (p *CoinPool) All() iter.Seq2[CoinHandle, *Coin] {
//		return pool.All[CoinHandle](&p.core, p.items)
//	}
//
// A [Type] describes the objects as data, so that one runtime can save, hash
// and fill those of any pool. After [Pool.Init] nothing here allocates, on
// failure paths too. A Pool has no lock: give each world its own.
package pool

// The range of akglgen output versions that this runtime supports. A generated
// file does not compile if its version is outside the range.
const (
	OldestGenVersion = 2
	NewestGenVersion = 2
)
