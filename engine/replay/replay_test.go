package replay_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/replay"
)

const tickCount = 4

var savedGame = bytes.Repeat([]byte("save"), 50)

// record returns a replay whose tick i has the hash i, and reads savedGame.
func record(t testing.TB, header replay.Header) []byte {
	path := filepath.Join(t.TempDir(), "run.replay")
	r := replay.NewRecorder()
	r.AddRead(replay.Read{Key: "missing", Err: fs.ErrNotExist})
	if err := r.Create(path, header); err != nil {
		t.Fatal(err)
	}
	var in input.State
	for tick := range uint64(tickCount) {
		r.BeginTick(&in)
		r.AddRead(replay.Read{Key: "slot", Data: savedGame})
		r.EndTick(tick)
		in.RequestClose()
	}
	err := r.Close()
	data, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	return data
}

// play returns how many ticks data holds, and how many of them read savedGame.
func play(t testing.TB, data []byte) (ticks, reads int, p *replay.Player, err error) {
	path := filepath.Join(t.TempDir(), "run.replay")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	if p, err = replay.Open(path); err != nil {
		return 0, 0, nil, err
	}
	for in := new(input.State); err == nil; ticks++ {
		if _, err = p.Next(in); err == io.EOF {
			return ticks, reads, p, nil
		} else if err != nil {
			break
		}
		if read, _ := p.FindRead("slot"); bytes.Equal(read.Data, savedGame) {
			reads++
		}
		err = p.Check(uint64(ticks), false)
	}
	return ticks, reads, p, err
}

func TestEveryPrefixPlaysItsCompleteTicks(t *testing.T) {
	data := record(t, replay.Header{})
	if copies := bytes.Count(data, savedGame); copies != 1 {
		t.Errorf("the file holds %d copies of the save, expected 1", copies)
	}
	previousTicks := 0
	for size := bytes.Index(data, []byte("}\n")) + 2; size <= len(data); size++ {
		ticks, reads, p, err := play(t, data[:size])
		if err != nil || ticks < previousTicks || reads < ticks-1 || p.IsTruncated() != (size < len(data)) {
			t.Fatalf("%d of %d bytes: %d ticks, %d reads, error %v", size, len(data), ticks, reads, err)
		}
		previousTicks = ticks
	}
	zeroFilled := append(data[:len(data)-1], make([]byte, 100)...)
	if ticks, reads, _, err := play(t, zeroFilled); previousTicks != tickCount || ticks != tickCount || reads != tickCount || err != nil {
		t.Errorf("played %d ticks, and with zeros at the end %d ticks and %d reads, with the error %v", previousTicks, ticks, reads, err)
	}
}

func TestDivergenceNamesAnotherSimulationVersion(t *testing.T) {
	for version, isNamed := range map[int]bool{0: false, 1: true, replay.SimulationVersion + 1: true} {
		data := bytes.Replace(record(t, replay.Header{Simulation: version}), []byte("H\x02\x00"), []byte("H\x09\x00"), 1)
		_, _, _, err := play(t, data)
		if !errors.Is(err, replay.ErrDiverged) || !strings.Contains(err.Error(), "at tick 2 ") || strings.Contains(err.Error(), "of akgl's simulation") != isNamed {
			t.Errorf("with simulation version %d the error is %v", version, err)
		}
	}
}

// FuzzPlay looks for a file that makes a Player panic or loop.
func FuzzPlay(f *testing.F) {
	f.Add(record(f, replay.Header{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if ticks, _, _, _ := play(t, data); ticks > len(data) {
			t.Errorf("played %d ticks from %d bytes", ticks, len(data))
		}
	})
}
