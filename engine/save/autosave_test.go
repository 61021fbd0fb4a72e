package save

import (
	"slices"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestTakeNeitherAllocatesNorWaitsForTheDisk(t *testing.T) {
	var coins pool.Pool
	coins.Init(&pool.Type{Record: pool.Record{Name: "Coin"}}, 100)
	writing, finish := make(chan bool, 2), make(chan bool)
	var written []int
	w := New(Game{}, []*pool.Pool{&coins})
	a := w.newAutosave(w, "auto", func(snapshot *World) error {
		writing <- true
		<-finish
		written = append(written, snapshot.pools[0].Len())
		return nil
	})
	a.Take()
	<-writing
	alloctest.None(t, func() {
		for range 5 {
			if _, err := coins.Take(); err != nil || a.Err() != nil {
				t.Fatal(err, a.Err())
			}
			a.Take()
		}
	})
	close(finish)
	if err := a.Close(); err != nil || !slices.Equal(written, []int{0, coins.Len()}) {
		t.Errorf("wrote worlds of %v coins, with the error %v; expected the first and the last", written, err)
	}
}
