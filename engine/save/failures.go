package save

import (
	"fmt"
	"maps"
	"slices"
	"sync"
)

// maxUnloggedFailures bounds the messages that wait for a frame to log them.
const maxUnloggedFailures = 16

// failureLog passes autosave failures from the writing goroutines to the game's.
type failureLog struct {
	mu         sync.Mutex
	count      int
	unlogged   [][]byte         // formatted by the writer, so that a frame need not allocate
	unresolved map[string]error // by slot, if its latest write failed
}

// record takes the result of one autosave. A repeat of a slot's unresolved
// failure is counted but not logged again.
func (l *failureLog) record(slot string, err error) {
	if err == nil {
		l.clear(slot)
		return
	}
	if slot == "" {
		err = fmt.Errorf("saving the profile: %w", err)
	} else {
		err = fmt.Errorf("autosaving to the slot %q: %w", slot, err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := l.unresolved[slot]; (last == nil || last.Error() != err.Error()) && len(l.unlogged) < maxUnloggedFailures {
		l.unlogged = append(l.unlogged, []byte(err.Error()))
	}
	if l.count++; l.unresolved == nil {
		l.unresolved = map[string]error{}
	}
	l.unresolved[slot] = err
}

func (l *failureLog) clear(slot string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.unresolved, slot)
}

func (l *failureLog) takeUnresolved() (errs []error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, slot := range slices.Sorted(maps.Keys(l.unresolved)) {
		errs = append(errs, l.unresolved[slot])
	}
	clear(l.unresolved)
	return errs
}

// AutosaveFailureCount returns how many autosaves have failed, the profile's
// included. It does not allocate.
func (w *World) GetAutosaveFailureCount() int {
	w.failures.mu.Lock()
	defer w.failures.mu.Unlock()
	return w.failures.count
}

// LogAutosaveFailures passes new failures to Hooks.Warn. The engine calls it in
// every frame. It does not allocate.
func (w *World) LogAutosaveFailures() {
	w.failures.mu.Lock()
	messages := w.failures.unlogged
	w.failures.unlogged = nil
	w.failures.mu.Unlock()
	for _, message := range messages {
		w.warn(message)
	}
}
