package pool_test

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
)

// This is what a generated pool does with the runtime.
func Example() {
	type coin struct{ value int32 }
	var coins pool.Pool
	coins.Init(&pool.Type{Record: pool.Record{Name: "Coin", Size: unsafe.Sizeof(coin{})}, Key: "types.Coin.capacity"}, 1)
	items := pool.Items[coin](&coins)

	h, _ := coins.Take()
	items[h.Slot] = coin{value: 5}
	_, err := coins.Take()
	fmt.Println(errors.Is(err, pool.ErrFull), err)

	fmt.Println(pool.Get(&coins, items, h).value)
	coins.Release(h)
	fmt.Println(pool.Get(&coins, items, h))
	// Output:
	// true the limit of 1 Coin objects is reached; raise types.Coin.capacity in akgl.yaml and run go generate
	// 5
	// <nil>
}
