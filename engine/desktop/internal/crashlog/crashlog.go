// Package crashlog keeps a log file of a game's warnings, fatal errors and
// crashes, and on Windows shows a fatal error in a message box.
//
// The standard logger and the runtime's crash output belong to the process, so
// the file does too: it stays open until the process exits or another replaces it.
package crashlog

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/akgl-go/akgl"
)

const (
	// FileName is the log of the current run.
	FileName = "log.txt"
	// PreviousFileName is the log of the run before, which a player who restarts
	// after a crash would otherwise lose.
	PreviousFileName = "log.previous.txt"

	// maxWarningBytes limits the warnings in one file. A fatal error is written regardless.
	maxWarningBytes = 4 << 20
	// fatalPrefix is also how the runtime starts its own fatal errors.
	fatalPrefix = "fatal error: "
)

var truncationNotice = []byte("akgl: the log has reached 4 MiB; later warnings are omitted\n")

// processLog is the open file, which the standard logger also writes to.
var processLog logFile

type logFile struct {
	mutex     sync.Mutex
	file      *os.File
	byteCount int
	teeOnce   sync.Once
}

// Write appends a warning. It never fails, and does not allocate.
func (l *logFile) Write(text []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.file != nil && l.byteCount <= maxWarningBytes {
		writeUnbuffered(l.file, text)
		if l.byteCount += len(text); l.byteCount > maxWarningBytes {
			writeUnbuffered(l.file, truncationNotice)
		}
	}
	return len(text), nil
}

// A Log passes a game's warnings to the console and the log file.
type Log struct {
	console io.Writer
	opened  bool
	pending []byte // written before Open
}

// New returns a Log that also writes to console, or to standard error if
// console is nil.
func New(console io.Writer) *Log {
	if console == nil {
		if console = io.Discard; hasStandardError() {
			console = os.Stderr
		}
	}
	return &Log{console: console}
}

func (l *Log) Write(text []byte) (int, error) {
	if l.opened {
		_, _ = processLog.Write(text)
	} else {
		l.pending = append(l.pending, text...)
	}
	return l.console.Write(text)
}

// Open starts the log file in directory, or in the temporary directory if that
// fails, for the game with the given name and version. Later calls do nothing.
func (l *Log) Open(directory, name, version string) {
	if l.opened {
		return
	}
	l.opened = true
	file, err := createFile(directory)
	if err != nil {
		if file, _ = os.CreateTemp("", "akgl-*.log"); file == nil {
			fmt.Fprintf(l.console, "akgl: there is no log file: %v\n", err)
			return
		}
		fmt.Fprintf(l.console, "akgl: the log is in %s instead: %v\n", file.Name(), err)
	}
	fmt.Fprintf(file, "%s %s (akgl %s, %s, %s/%s) started at %s\n%s",
		name, version, akgl.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, time.Now().Format(time.RFC3339), l.pending)
	l.pending = nil
	_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // It fails only if the process is out of descriptors.

	processLog.teeOnce.Do(func() { log.SetOutput(io.MultiWriter(&processLog, log.Writer())) })
	processLog.mutex.Lock()
	defer processLog.mutex.Unlock()
	if processLog.file != nil {
		_ = processLog.file.Close()
	}
	processLog.file, processLog.byteCount = file, 0
	startMonitor(name, file.Name())
}

func createFile(directory string) (*os.File, error) {
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return nil, err
	}
	path := filepath.Join(directory, FileName)
	_ = os.Rename(path, filepath.Join(directory, PreviousFileName)) // On failure this run is appended.
	return openForAppend(path)
}

// WriteFatal records the error that ends the game. Printing it is left to the caller.
func WriteFatal(err error) {
	processLog.mutex.Lock()
	defer processLog.mutex.Unlock()
	if processLog.file != nil {
		fmt.Fprintf(processLog.file, "%s%v\n\n", fatalPrefix, err)
	}
}

// FindFailure returns the part of a log that explains an exit: the paragraph of
// the last panic or fatal error, with isFatal set, or else the last line.
func FindFailure(text []byte) (failure string, isFatal bool) {
	const maxFailureBytes = 1500
	start := -1
	for _, prefix := range []string{fatalPrefix, "panic: ", "Exception 0x"} {
		start = max(start, bytes.LastIndex(text, []byte("\n"+prefix)))
	}
	text = bytes.TrimRight(text, "\n")
	if isFatal = start >= 0; !isFatal {
		start = bytes.LastIndexByte(text, '\n')
	}
	paragraph, _, _ := bytes.Cut(text[start+1:], []byte("\n\n"))
	return string(bytes.ToValidUTF8(paragraph[:min(len(paragraph), maxFailureBytes)], nil)), isFatal
}
