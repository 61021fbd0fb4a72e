package alloctest

import (
	"strconv"
	"strings"
	"testing"
)

var (
	sinkByte *byte
	sinkText string
)

func TestFindsOneTinyAllocation(t *testing.T) {
	for range 20 {
		sites := Find(func() { sinkByte = new(byte) })
		if len(sites) != 1 || sites[0].Count != 1 {
			t.Fatalf("found %v, expected one allocation", sites)
		}
	}
}

func formatNumber() { sinkText = strconv.Itoa(123456) }

func TestNamesTheCallerOfTheStandardLibrary(t *testing.T) {
	sites := Find(formatNumber)
	if len(sites) != 1 {
		t.Fatalf("found %v, expected one site", sites)
	}
	firstLine, _, _ := strings.Cut(sites[0].String(), "\n")
	if !strings.Contains(firstLine, "alloctest.formatNumber at ") || !strings.Contains(firstLine, "alloctest_test.go:") {
		t.Errorf("the first line is %q, expected formatNumber and its file", firstLine)
	}
}

func TestNonAllocatingCodeIsNotReported(t *testing.T) {
	formatNumber()
	None(t, func() { sinkText = "constant" })
}
