package dev

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// A batch ends after debounceInterval with no change, which merges the steps
	// of one save, or after maxBatchDuration if changes keep coming.
	debounceInterval = 25 * time.Millisecond
	maxBatchDuration = 100 * time.Millisecond
)

// A changeBatch is the files that changed at about the same time.
type changeBatch struct {
	paths []string  // absolute and sorted
	time  time.Time // of the first change
	errs  []error
}

// A watcher reports changed files. It watches their directories, so that it
// also sees a file that an editor replaces by renaming another.
type watcher struct {
	notifier *fsnotify.Watcher
	batches  chan changeBatch
	errs     chan error
}

// newWatcher watches root and the directories below it.
func newWatcher(root string) (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", root, err)
	}
	w := &watcher{notifier: notifier, batches: make(chan changeBatch), errs: make(chan error, 1)}
	go w.collectEvents()
	w.addTree(root)
	return w, nil
}

func (w *watcher) close() { w.notifier.Close() }

// isIgnored reports whether the go command and go:embed skip a file of that
// name, or it is an editor's backup.
func isIgnored(name string) bool {
	isEmacsAutosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	return strings.IndexAny(name, "._") == 0 || strings.HasSuffix(name, "~") || isEmacsAutosave
}

// addDirectory watches a directory, if it exists. Adding one again is harmless.
func (w *watcher) addDirectory(directory string) {
	if err := w.notifier.Add(directory); err != nil && !errors.Is(err, fs.ErrNotExist) {
		select {
		case w.errs <- fmt.Errorf("watching %s: %w", directory, err):
		default: // One error is enough when a system limit refuses many.
		}
	}
}

// addTree watches root and the directories below it, and returns their files.
func (w *watcher) addTree(root string) (files []string) {
	// The separator makes WalkDir follow a root that is a symbolic link.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil: // It was removed during the walk.
		case entry.IsDir() && path != root && (isIgnored(entry.Name()) || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir():
			w.addDirectory(path)
		default:
			files = append(files, path)
		}
		return nil
	})
	return files
}

// collectEvents merges events into batches until the watcher is closed. While
// nobody receives a batch, later changes join it.
func (w *watcher) collectEvents() {
	var batch changeBatch
	var output chan changeBatch // nil until the batch is complete
	paths, timer := map[string]bool{}, time.NewTimer(0)
	timer.Stop()
	for {
		select {
		case event, ok := <-w.notifier.Events:
			if !ok {
				return
			}
			if event.Op == fsnotify.Chmod {
				continue
			}
			paths[event.Name] = true
			if info, err := os.Lstat(event.Name); event.Has(fsnotify.Create) && err == nil && info.IsDir() && !isIgnored(info.Name()) {
				for _, path := range w.addTree(event.Name) { // They may be older than the watch.
					paths[path] = true
				}
			}
		case err, ok := <-w.notifier.Errors:
			if !ok {
				return
			}
			batch.errs = append(batch.errs, err)
		case err := <-w.errs:
			batch.errs = append(batch.errs, err)
		case <-timer.C:
			batch.paths, output = slices.Sorted(maps.Keys(paths)), w.batches
			continue
		case output <- batch:
			batch, output, paths = changeBatch{}, nil, map[string]bool{}
			continue
		}
		if batch.time.IsZero() {
			batch.time = time.Now()
		}
		output = nil
		timer.Reset(min(debounceInterval, maxBatchDuration-time.Since(batch.time)))
	}
}
