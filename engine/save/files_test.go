package save_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine/save"
)

// useTemporaryHome keeps a test's slots out of the user's save directory.
func useTemporaryHome(t *testing.T) string {
	home := t.TempDir()
	for _, key := range []string{"HOME", "XDG_DATA_HOME", "AppData"} {
		t.Setenv(key, home)
	}
	return home
}

func TestFileErrorsNameThePath(t *testing.T) {
	w, dir := newAllKindsWorld(t), t.TempDir()
	path, missingPath := filepath.Join(dir, "a.save"), filepath.Join(dir, "missing", "a.save")
	assertError(t, w.LoadFile(path), fs.ErrNotExist, path)
	assertError(t, w.SaveFile(missingPath), fs.ErrNotExist, missingPath)
	assertError(t, w.SaveFile(dir), nil, dir)
	assertError(t, w.LoadFile(dir), nil, dir)
	requireNoError(t, os.WriteFile(path, append(w.saveToBytes(), 0), 0o666))
	assertError(t, w.LoadFile(path), save.ErrCorrupt, path, "trailing bytes")
	requireNoError(t, os.WriteFile(path, bytes.ReplaceAll(w.saveToBytes(), []byte("\r\n"), []byte("\n")), 0o666))
	assertError(t, w.LoadFile(path), save.ErrCorrupt, path, "starts with")

	requireNoError(t, w.SaveFile(path))
	*field[uint8](w.spawn("Thing"), "team") = 9
	assertError(t, w.SaveFile(path), save.ErrInvalidValue, path)
	requireNoError(t, w.LoadFile(path))
	entries, _ := os.ReadDir(dir)
	assertEqual(t, "the files left", len(entries), 1)
}

// A shortWriter takes so many bytes, and then fewer than it is given.
type shortWriter struct{ freeSize int }

func (w *shortWriter) Write(b []byte) (int, error) {
	n := min(len(b), w.freeSize)
	w.freeSize -= n
	return n, nil
}

func TestAShortWriteIsAnError(t *testing.T) {
	w := newAllKindsWorld(t)
	for freeSize := range len(w.saveToBytes()) {
		assertError(t, w.Save(&shortWriter{freeSize}), io.ErrShortWrite)
	}
}

const largeSchema = "types: {T: {capacity: 20_000, fields: {round: int64, text: string(40)}}}"

// newLargeWorld returns a world whose save takes many writes.
func newLargeWorld(t *testing.T) *world {
	w := newWorld(t, largeSchema)
	for range w.pool("T").Cap() {
		w.spawn("T")
	}
	return w
}

// startChildTest runs the calling test again in a process of its own, where it returns
// nil and the path that was given here.
func startChildTest(t *testing.T, path string) (*exec.Cmd, string) {
	const key = "SAVE_TEST_CHILD"
	if given := os.Getenv(key); given != "" {
		return nil, given
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), key+"="+path)
	return cmd, path
}

func TestKillPreservesPreviousSave(t *testing.T) {
	w := newLargeWorld(t)
	cmd, path := startChildTest(t, filepath.Join(t.TempDir(), "a.save"))
	for round := int64(1); cmd == nil; round++ {
		for h := range w.pool("T").Handles() {
			*field[int64](object{w.pool("T"), h}, "round") = round
		}
		fmt.Println("saving") // This ends the loop if the parent has gone.
		requireNoError(t, w.SaveFile(path))
	}
	requireNoError(t, w.SaveFile(path))
	interruptedCount := 0 // kills that left a temporary file, and so came in mid-save
	for kills := 0; kills < 20 || interruptedCount < 5; kills++ {
		if kills == 500 {
			t.Fatal("the kills keep missing the saves")
		}
		cmd, _ = startChildTest(t, path)
		out, err := cmd.StdoutPipe()
		requireNoError(t, errors.Join(err, cmd.Start()))
		_, err = bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(kills%20) * 300 * time.Microsecond)
		requireNoError(t, errors.Join(err, cmd.Process.Kill()))
		_ = cmd.Wait() // It reports the kill.

		requireNoError(t, w.LoadFile(path))
		p := w.pool("T")
		first, last := object{p, p.At(0)}, object{p, p.At(uint32(p.Cap() - 1))}
		assertEqual(t, "the last object's round", *field[int64](last, "round"), *field[int64](first, "round"))
		entries, _ := os.ReadDir(filepath.Dir(path))
		interruptedCount = len(entries) - 1
	}
}

func TestSlots(t *testing.T) {
	home, w := useTemporaryHome(t), newAllKindsWorld(t)
	slots, err := w.Slots()
	requireNoError(t, err)
	assertEqual(t, "the slots of a new player", len(slots), 0)
	assertError(t, w.LoadSlot("one"), fs.ErrNotExist, "one.save")
	for _, name := range []string{"", "../up", "a/b", `a\b`, "a.b", strings.Repeat("x", 65)} {
		assertError(t, w.SaveSlot(name), nil, "cannot name a save slot")
	}
	for _, name := range []string{"one", "größe 2", "gone"} {
		w.SetLabel("in " + name)
		requireNoError(t, w.SaveSlot(name))
		time.Sleep(20 * time.Millisecond) // Some clocks are coarse.
	}
	requireNoError(t, errors.Join(w.DeleteSlot("gone"), w.DeleteSlot("gone")))
	requireNoError(t, newWorld(t, patchedAllKindsSchema).SaveSlot("newer"))
	directory, err := w.Game().Folder()
	requireNoError(t, err)
	if !strings.HasPrefix(directory, home) || filepath.Base(directory) != "com.example.test" {
		t.Errorf("the directory is %s", directory)
	}
	requireNoError(t, os.WriteFile(filepath.Join(directory, "broken.save"), []byte("oops"), 0o666))
	requireNoError(t, os.WriteFile(filepath.Join(directory, "settings.txt"), nil, 0o666))

	slots, err = w.Slots()
	requireNoError(t, err)
	var actual []string
	for _, s := range slots {
		actual = append(actual, fmt.Sprint(s.Name, ":", s.Header.Label, ":", s.Err == nil))
	}
	assertEqual(t, "the slots", strings.Join(actual, ", "), "newer::false, größe 2:in größe 2:true, one:in one:true, broken::false")
	assertError(t, slots[0].Err, save.ErrNewerVersion)
	assertError(t, slots[3].Err, save.ErrCorrupt, "broken.save")
	loaded := newWorld(t, allKindsSchema)
	requireNoError(t, loaded.LoadSlot("größe 2"))
	assertEqual(t, "the hash", loaded.Hash(), w.Hash())
}

func TestAnyURINamesOneDirectory(t *testing.T) {
	useTemporaryHome(t)
	for uri, expected := range map[string]string{"https://a.org/x": "https%3A%2F%2Fa.org%2Fx", "..": "%2E%2E", "a%b": "a%25b"} {
		directory, err := save.Game{URI: uri}.Folder()
		requireNoError(t, err)
		assertEqual(t, "the directory", filepath.Base(directory), expected)
	}
}

func TestAutosaveWritesTheWorldAsItWasTaken(t *testing.T) {
	useTemporaryHome(t)
	w := newBatWorld(t)
	auto, err := w.NewAutosave("auto")
	requireNoError(t, err)
	health := field[int32](w.find("Enemy", "boss"), "health")
	for i := range int32(50) {
		*health = i
		auto.Take()
	}
	expected := w.Hash()
	*health = -1
	requireNoError(t, errors.Join(auto.Close(), auto.Close(), w.LoadSlot("auto")))
	assertEqual(t, "the hash", w.Hash(), expected)
}

func TestSlotsFollowTheAutosavesTakenBefore(t *testing.T) {
	useTemporaryHome(t)
	w := newBatWorld(t)
	auto, err := w.NewAutosave("auto")
	requireNoError(t, err)
	w.SetDirectory(t.TempDir()) // The engine does so as it starts, for a replay.
	health := field[int32](w.find("Enemy", "boss"), "health")
	take := func(n int32) {
		*health = n
		auto.Take()
		*health = -1
	}
	take(1)
	slots, err := w.Slots()
	assertEqual(t, "the slots, and no error", len(slots) == 1 && err == nil, true)
	take(2)
	requireNoError(t, w.LoadSlot("auto"))
	assertEqual(t, "the health that was taken last", *health, 2)
	take(3)
	take(4)
	requireNoError(t, errors.Join(w.SaveSlot("auto"), w.LoadSlot("auto")))
	assertEqual(t, "the health that was saved last", *health, -1)

	take(5)
	w.BeginTick()
	take(6)
	requireNoError(t, w.DeleteSlot("auto"))
	w.EndTick(true)
	requireNoError(t, auto.Close())
	assertError(t, w.LoadSlot("auto"), fs.ErrNotExist)
}

func TestAutosaveReportsAFailedWrite(t *testing.T) {
	home, w := useTemporaryHome(t), newAllKindsWorld(t)
	directory, _ := w.Game().Folder()
	requireNoError(t, errors.Join(os.MkdirAll(filepath.Dir(directory), 0o777), os.WriteFile(directory, nil, 0o666)))
	auto, err := w.NewAutosave("auto")
	requireNoError(t, err)
	auto.Take()
	assertError(t, auto.Close(), nil, home, "auto.save")
}
