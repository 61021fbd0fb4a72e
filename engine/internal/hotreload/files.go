package hotreload

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
)

// Files is the assets directory on disk. It records which files are opened, so
// that a change to any other can be ignored.
type Files struct {
	FS fs.FS
	// IsLoadingLevel reports whether a level transition is reading the file.
	IsLoadingLevel func() bool

	mutex sync.Mutex
	usage map[string]Usage // by lowercase name, as assets are matched without case
}

// Usage says who has opened a file.
type Usage struct{ ByLevel, ByGame bool }

// Open implements [fs.FS]. Like go:embed, it hides names that start with _ or a dot.
func (f *Files) Open(name string) (fs.File, error) {
	if name != "." && (strings.Contains("/"+name, "/_") || strings.Contains("/"+name, "/.")) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.Join(fs.ErrNotExist, errors.New("a name that starts with _ or a dot is not embedded"))}
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.usage == nil {
		f.usage = map[string]Usage{}
	}
	usage, byLevel := f.usage[strings.ToLower(name)], f.IsLoadingLevel()
	f.usage[strings.ToLower(name)] = Usage{usage.ByLevel || byLevel, usage.ByGame || !byLevel}
	return f.FS.Open(name)
}

// GetUsage returns who has opened the named file, or tried to.
func (f *Files) GetUsage(name string) Usage {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.usage[strings.ToLower(name)]
}
