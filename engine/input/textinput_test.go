package input_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestAppendClipboardNormalizesAndStaysWithinCapacity(t *testing.T) {
	textInput := input.NewTextInput(nil, nil)
	for text, expected := range map[string]string{
		"":               ">",
		"a\r\nb\rc\n\nd": ">a\nb\nc\n\nd",
		"a\xffb\ufffd":   ">ab\ufffd",
		"日本語のa":          ">日本語",
	} {
		source, buffer := []byte(text), append(make([]byte, 0, 12), '>')
		alloctest.None(t, func() {
			textInput.SetClipboard(source)
			buffer = textInput.AppendClipboard(buffer)
		})
		if string(buffer) != expected {
			t.Errorf("%q pasted as %q, expected %q", text, buffer, expected)
		}
	}
}

type recordingBackend struct {
	input.TextBackend
	calls []string
}

func (b *recordingBackend) SetTextEntry(enabled bool, caret image.Rectangle) {
	b.calls = append(b.calls, fmt.Sprint(enabled, " ", caret))
}

func TestStartPassesOnlyCaretChangesInPixels(t *testing.T) {
	backend := new(recordingBackend)
	textInput := input.NewTextInput(backend, func(screen geom.Vec2) geom.Vec2 { return screen.Scale(2) })
	for _, x := range []float32{1, 1, 5} {
		textInput.Start(geom.R(x, 2, 1, 8))
	}
	wasActive := textInput.Active()
	textInput.Stop()
	expected := []string{"true (2,4)-(4,20)", "true (10,4)-(12,20)", "false (0,0)-(0,0)"}
	if !slices.Equal(backend.calls, expected) || !wasActive || textInput.Active() {
		t.Errorf("calls are %q, expected %q; Active was %v, then %v", backend.calls, expected, wasActive, textInput.Active())
	}
}
