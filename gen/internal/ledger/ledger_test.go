package ledger

import (
	"errors"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestFirstIsTheLowestLiveSlot(t *testing.T) {
	w := NewWorld()
	if h, loan := w.Loan.First(); h != (LoanHandle{}) || loan != nil {
		t.Errorf("an empty pool gave %v, %v", h, loan)
	}
	released, _, _ := w.Loan.Spawn()
	expected, expectedLoan, _ := w.Loan.Spawn()
	w.Loan.Spawn()
	w.Loan.Release(released)
	alloctest.None(t, func() {
		if h, loan := w.Loan.First(); h != expected || loan != expectedLoan {
			t.Errorf("actual %v, expected %v", h, expected)
		}
	})
}

func TestUpdateVisitsWhatWasLiveAtItsStart(t *testing.T) {
	w := NewWorld()
	w.Lender.Spawn()
	for range LoanCap {
		if err := w.Update(); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Update(); !errors.Is(err, pool.ErrFull) {
		t.Errorf("the fourth update gave %v", err)
	}
	var ages [LoanCap]uint32
	for h, loan := range w.Loan.All() {
		ages[h.Slot] = loan.Age
	}
	if w.ReleaseLevel(); ages != [...]uint32{2, 1, 0} || w.Loan.Len() != 0 || w.Lender.Len() != 1 {
		t.Errorf("ages %v; %d loans and %d lenders outlived the level", ages, w.Loan.Len(), w.Lender.Len())
	}
}
