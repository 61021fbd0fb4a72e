package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runLedger(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil {
		return err.Error()
	}
	return out.String()
}

func TestPaymentsPersistAndMigrate(t *testing.T) {
	directory := t.TempDir()
	if err := os.CopyFS(directory, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(directory, "1.0.0.save")
	runLedger(t, path, "bob", "cat", "305", "tea")
	if actual := runLedger(t, path, "bob", "cat", "3.05", "tea"); actual != `CENTS is "3.05"; expected an integer from 0 to 1099511627775` {
		t.Errorf("an invalid amount returned %q", actual)
	}
	if actual, expected := runLedger(t, path), "ann paid bob 12.00 for lunch\nbob paid cat 3.05 for tea\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
	if actual, expected := runLedger(t, filepath.Join(directory, "new.save"), "a", "b", "1", "gum"), "a paid b 0.01 for gum\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}
