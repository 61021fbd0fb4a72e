//go:build cgo

package window

import (
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestNormalizeMapping(t *testing.T) {
	const guid = "03000000aaaa0000bbbb000001000000"
	const normalized = guid + ",Pad,a:b0,\n"
	for _, test := range []struct{ line, expected, expectedError string }{
		{guid + ",Pad,a:b0,steam:2,crc:b123,sdk>=:33,hint:!SDL_X:=1,future:thing,", normalized, ""},
		{guid + ",Pad,dpright,back:,a:b0,paddle1:b5,-leftx:h0.8", normalized, ""},
		{"0300e4c1" + guid[8:] + ",Pad,a:b0", normalized, ""},
		{guid + ",Pad" + strings.Repeat(",a:b0", 300), normalized, ""},
		{guid + ",Pad,a:b0;b:b1,platform:Android", "", ""},
		{"nonsense,Pad,platform:Nintendo Switch", "", ""},
		{guid + ",Pad,strat:b1,a:b0", normalized, `"strat:b1" names no gamepad control, and is skipped; did you mean "start"?`},
		{guid + ",Pad,b:0,a:b0", normalized, `"b:0" names no button, axis or hat`},
		{guid + ",Pad,a:b256", "", `"a:b256" names no button`},
		{guid[1:] + ",Pad,a:b0", "", "is not a GUID"},
		{guid + ",Pad", "", "has no usable control"},
		{guid, "", "has no usable control"},
	} {
		actual, err := normalizeMapping(test.line)
		if actual != test.expected || (err == nil) != (test.expectedError == "") || err != nil && !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("%.80s gave %q, %v; expected %q, %q", test.line, actual, err, test.expected, test.expectedError)
		}
	}
}

func TestEachOfGLFWsKeysHasItsOwnButton(t *testing.T) {
	expected := input.KeySpace
	for key := glfw.KeyUnknown; key <= glfw.KeyLast; key++ {
		if b := convertKey(key); b == expected {
			expected++
		} else if b != input.NoButton {
			t.Fatalf("key %d is %v, expected %v", key, b, expected)
		}
	}
	if expected != input.KeyMenu+1 {
		t.Errorf("no key is %v", expected)
	}
}
