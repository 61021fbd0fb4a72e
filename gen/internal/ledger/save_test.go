package ledger

import (
	"bytes"
	"errors"
	"path/filepath"
	"testing"
)

func TestLoadAndCopyReproduceTheWorld(t *testing.T) {
	w := NewWorld()
	_, lender, _ := w.Lender.Spawn()
	h, loan, _ := w.Loan.SpawnNamed("first")
	lender.Latest = h
	loan.Note.Set("größe")

	var saved bytes.Buffer
	path := filepath.Join(t.TempDir(), "slot")
	if err := errors.Join(w.Save(&saved), w.SaveFile(path)); err != nil {
		t.Fatal(err)
	}
	for name, fill := range map[string]func(*World) error{
		"Load":     func(to *World) error { return to.Load(&saved) },
		"LoadFile": func(to *World) error { return to.LoadFile(path) },
		"CopyFrom": func(to *World) error { return to.CopyFrom(w) },
	} {
		to := NewWorld()
		empty := to.Hash()
		if err := fill(to); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if found, _ := to.Loan.Find("first"); found != h || *to.Loan.Get(h) != *loan || to.Hash() != w.Hash() || to.Hash() == empty {
			t.Errorf("%s gave another world", name)
		}
	}
}
