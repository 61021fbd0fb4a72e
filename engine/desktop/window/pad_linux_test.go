//go:build cgo

package window

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// Codes from linux/input-event-codes.h.
const (
	evKey, evAbs                 = 1, 3
	absX, absY, absZ             = 0, 1, 2
	absRX, absRY, absRZ          = 3, 4, 5
	absHatX, absHatY             = 0x10, 0x11
	btnA, btnB, btnX, btnY       = 0x130, 0x131, 0x133, 0x134
	btnTL, btnTR                 = 0x136, 0x137
	btnSelect, btnStart, btnMode = 0x13a, 0x13b, 0x13c
	btnThumbL, btnThumbR         = 0x13d, 0x13e
)

const unknownPadGUID = "03000000aaaa0000bbbb000001000000"

// runWithFakePads runs the test in a process whose GLFW finds its pads in a directory.
func runWithFakePads(t *testing.T) bool {
	if os.Getenv(childVariable) != "" {
		return true
	}
	library := filepath.Join(t.TempDir(), "evdev.so")
	runCommand(t, "cc", "-shared", "-fPIC", "-o", library, "testdata/evdev.c", "-ldl")
	return runInChildProcess(t, "LD_PRELOAD="+library, "FAKE_INPUT_DIR="+t.TempDir(), mappingsVariable+"=")
}

// A fakePad is a pipe that GLFW reads as the kernel's device.
type fakePad struct {
	t     *testing.T
	pipe  *os.File
	event [24]byte
}

func attachPad(t *testing.T, name string) *fakePad {
	path := filepath.Join(os.Getenv("FAKE_INPUT_DIR"), name)
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipe.Close() })
	return &fakePad{t: t, pipe: pipe}
}

func (p *fakePad) sendEvent(kind, code uint16, value int32) {
	binary.NativeEndian.PutUint16(p.event[16:], kind)
	binary.NativeEndian.PutUint16(p.event[18:], code)
	binary.NativeEndian.PutUint32(p.event[20:], uint32(value))
	if _, err := p.pipe.Write(p.event[:]); err != nil {
		p.t.Fatal(err)
	}
}

func TestPadFromTheBundledDatabase(t *testing.T) {
	if !runWithFakePads(t) {
		return
	}
	pad := attachPad(t, "event0")
	f := openFixture(t, Config{MaxFPS: -1})
	if !f.state.Player(0).HasPad() || f.state.Player(1).HasPad() {
		t.Fatal("the pad attached at start-up is not the first player's")
	}
	for expected, event := range map[input.Button][3]int32{
		input.PadA: {evKey, btnA, 1}, input.PadB: {evKey, btnB, 1}, input.PadX: {evKey, btnX, 1}, input.PadY: {evKey, btnY, 1},
		input.PadLeftBumper: {evKey, btnTL, 1}, input.PadRightBumper: {evKey, btnTR, 1},
		input.PadBack: {evKey, btnSelect, 1}, input.PadStart: {evKey, btnStart, 1}, input.PadGuide: {evKey, btnMode, 1},
		input.PadLeftStickClick: {evKey, btnThumbL, 1}, input.PadRightStickClick: {evKey, btnThumbR, 1},
		input.PadUp: {evAbs, absHatY, -1}, input.PadDown: {evAbs, absHatY, 1},
		input.PadLeft: {evAbs, absHatX, -1}, input.PadRight: {evAbs, absHatX, 1},
		input.PadLeftStickLeft: {evAbs, absX, -1000}, input.PadLeftStickDown: {evAbs, absY, 1000},
		input.PadRightStickRight: {evAbs, absRX, 1000}, input.PadRightStickUp: {evAbs, absRY, -1000},
		input.PadLeftTrigger: {evAbs, absZ, 255}, input.PadRightTrigger: {evAbs, absRZ, 255},
	} {
		pad.sendEvent(uint16(event[0]), uint16(event[1]), event[2])
		if f.runFrame(); f.state.JustPressed(0) != expected || f.state.Player(0).PadValue(expected) != 1 {
			t.Errorf("%#x pressed %v, expected %v", event, f.state.JustPressed(0), expected)
		}
		pad.sendEvent(uint16(event[0]), uint16(event[1]), 0)
	}
	alloctest.None(t, func() {
		for i := range int32(2000) {
			pad.sendEvent(evKey, btnA, 1-i%2)
			pad.sendEvent(evAbs, absX, i/2)
			f.Poll()
			if f.input.Tick(&f.state); f.state.Pressed(jump) != (i%2 == 0) {
				t.Fatalf("in frame %d jump is wrong", i)
			}
		}
	})
}

func TestHotPlugWithCustomMappings(t *testing.T) {
	if !runWithFakePads(t) {
		return
	}
	log := bytes.NewBuffer(make([]byte, 0, 4096))
	f := openFixture(t, Config{Log: log})
	first := attachPad(t, "event0")
	f.waitUntil("the first pad arrived", f.state.Player(0).HasPad)
	second := attachPad(t, "event1")
	alloctest.None(t, func() {
		f.runFrame()
		f.runFrame()
	})
	if f.state.Player(1).HasPad() {
		t.Fatal("a pad with no mapping was used")
	}
	if actual := log.String(); strings.Count(actual, "\n") != 1 || !strings.Contains(actual, `"Test pad" (GUID `+unknownPadGUID) || !strings.Contains(actual, mappingsVariable) {
		t.Errorf("the log is %q, expected one warning with the pad's name, its GUID and the fix", actual)
	}

	err := f.LoadPadMappings(fstest.MapFS{mappingsFile: {Data: []byte("\ufeff# Ours\r\n\r\nnonsense\r\n " +
		strings.ToUpper(unknownPadGUID) + ",Odd pad, A : b3,-leftx:h0.8,crc:1234,misc1:b9,platform:linux\r\n" +
		unknownPadGUID + ",Odd pad,a:b0,platform:Windows,\r\n")}})
	if err == nil || err.Error() != `gamecontrollerdb.txt:3: "nonsense" is not a GUID of 32 hexadecimal digits; the mapping is skipped` {
		t.Errorf("actual %v", err)
	}
	second.sendEvent(evKey, btnY, 1)
	if f.runFrame(); !f.state.Player(1).Pressed(jump) || f.state.Held(jump) || f.state.Player(1).PadValue(input.PadLeftTrigger) != 0 {
		t.Errorf("with the file's mapping: %+v", *f.state.Player(1))
	}
	t.Setenv(mappingsVariable, "03008fe4"+unknownPadGUID[8:]+",Odd pad,platform:Linux,crc:e48f,start:b3,steam:2,")
	if err := f.LoadPadMappings(fstest.MapFS{}); err != nil {
		t.Fatal(err)
	}
	if f.runFrame(); !f.state.Player(1).PadPressed(input.PadStart) {
		t.Error("the variable's mapping was not used")
	}

	first.sendEvent(evKey, btnA, 1)
	f.runFrame()
	if err := os.Remove(first.pipe.Name()); err != nil {
		t.Fatal(err)
	}
	if f.runFrame(); !f.state.Released(jump) || f.state.Player(0).HasPad() || !f.state.Player(1).PadHeld(input.PadStart) {
		t.Error("unplugging did not release the first player's pad alone")
	}
}
