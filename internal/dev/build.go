package dev

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/akgl-go/akgl/gen"
	"github.com/akgl-go/akgl/internal/devlink"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

// A builder generates and compiles the game, one job at a time.
type builder struct {
	mainDirectory, moduleDirectory, tags string
	directory                            string // for executables and the go command's temporary files

	jobCount      int
	isCompiling   bool               // the latest job includes go build
	cancelCompile context.CancelFunc // of the latest job
	compileTime   atomic.Int64
	sources       *sourceList
}

// A buildResult is the outcome of one job.
type buildResult struct {
	executable string // empty if none was built, or it is the same as the previous one
	sources    *sourceList
	err        error
}

// A sourceList is what the game is built from, besides the Go files of its own module.
type sourceList struct {
	directories   map[string]bool // of the packages in local modules
	embeddedFiles map[string]bool
}

// start generates the code for s on another goroutine, and then builds the game
// if compile is set.
func (b *builder) start(ctx context.Context, s *schema.Schema, compile bool, previousExecutable string) chan buildResult {
	b.jobCount++
	b.isCompiling = compile
	// Windows cannot replace a running executable, so each has its own name.
	executable := filepath.Join(b.directory, fmt.Sprintf("game%d.exe", b.jobCount))
	results := make(chan buildResult, 1)
	compileContext, cancelCompile := context.WithCancel(ctx)
	b.cancelCompile = cancelCompile
	go func() {
		defer cancelCompile()
		var result buildResult
		var listing sync.WaitGroup
		if compile {
			listing.Go(func() { result.sources = b.listSources(ctx) })
		}
		if result.err = lock.Check(s); result.err == nil {
			result.err = gen.Write(s, filepath.Dir(s.File))
		}
		if result.err == nil && compile {
			if result.err = b.compile(compileContext, executable); result.err == nil && !areFilesEqual(executable, previousExecutable) {
				result.executable = executable
			} else {
				os.Remove(executable)
			}
		}
		listing.Wait()
		results <- result
	}()
	return results
}

func (b *builder) newGoCommand(ctx context.Context, verb string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", append([]string{verb, "-tags=" + b.tags, "-buildvcs=false"}, args...)...)
	cmd.Env = append(os.Environ(), "GOTMPDIR="+b.directory)
	cancelWithChildren(cmd)
	return cmd
}

func (b *builder) compile(ctx context.Context, executable string) error {
	startTime := time.Now()
	// A canceled build leaves its temporary files, and those of the linker.
	temporaryDirectory, err := os.MkdirTemp(b.directory, "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporaryDirectory)
	// As in go run, leaving out the debug information makes linking faster.
	cmd := b.newGoCommand(ctx, "build", "-ldflags=-w", "-o", executable, b.mainDirectory)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+temporaryDirectory, "TMPDIR="+temporaryDirectory)
	output, err := cmd.CombinedOutput()
	b.compileTime.Store(int64(time.Since(startTime)))
	if err != nil && len(output) > 0 {
		return errors.New(string(bytes.TrimSpace(output)))
	}
	return err
}

// takeCompileTime returns the duration of the latest go build, once.
func (b *builder) takeCompileTime() time.Duration { return time.Duration(b.compileTime.Swap(0)) }

// areFilesEqual stops at the first block that differs. For two executables that
// is usually the first, which has the build ID. An unreadable file equals no other.
func areFilesEqual(path, otherPath string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	otherFile, err := os.Open(otherPath)
	if err != nil {
		return false
	}
	defer otherFile.Close()
	for block, otherBlock := make([]byte, 1<<16), make([]byte, 1<<16); ; {
		size, err := io.ReadFull(file, block)
		otherSize, otherErr := io.ReadFull(otherFile, otherBlock)
		if !bytes.Equal(block[:size], otherBlock[:otherSize]) || err != otherErr {
			return false
		} else if err != nil {
			return err == io.EOF || err == io.ErrUnexpectedEOF
		}
	}
}

// listSources returns what the go command can find, even in a broken module.
func (b *builder) listSources(ctx context.Context) *sourceList {
	const format = `{{with .Module}}{{if or .Main (and .Replace (not .Replace.Version))}}{{$.Dir}}{{range $.EmbedFiles}}{{"\t"}}{{.}}{{end}}{{end}}{{end}}`
	output, _ := b.newGoCommand(ctx, "list", "-e", "-deps", "-f", format, b.mainDirectory).Output() // The build reports any error.
	sources := &sourceList{map[string]bool{}, map[string]bool{}}
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		sources.directories[fields[0]] = true
		for _, name := range fields[1:] {
			sources.embeddedFiles[filepath.Join(fields[0], name)] = true
		}
	}
	return sources
}

var tagsFlag = regexp.MustCompile(`(?:^|\s)--?tags=(\S*)`)

// configure reads the go command's settings for mainDirectory, which need not compile.
func (b *builder) configure(ctx context.Context, mainDirectory string) (err error) {
	if b.mainDirectory, err = filepath.Abs(mainDirectory); err != nil {
		return err
	}
	output, err := exec.CommandContext(ctx, "go", "env", "GOMOD", "GOFLAGS").Output()
	if err != nil {
		return fmt.Errorf("running go env: %w; akglgen dev needs the go command in PATH", err)
	}
	goMod, goFlags, _ := strings.Cut(string(output), "\n")
	if goMod == "" || goMod == os.DevNull {
		return errors.New("the working directory is not in a Go module; run akglgen dev in the game's directory")
	}
	b.moduleDirectory, b.tags = filepath.Dir(goMod), devlink.BuildTag
	if match := tagsFlag.FindStringSubmatch(goFlags); match != nil { // Our -tags flag would replace these.
		b.tags += "," + match[1]
	}
	name, _ := b.newGoCommand(ctx, "list", "-e", "-find", "-f", "{{.Name}}", b.mainDirectory).Output() // The build reports any error.
	if name := strings.TrimSpace(string(name)); name != "" && name != "main" {
		return fmt.Errorf("%s holds package %s, expected main; pass the game's directory with -main", b.mainDirectory, name)
	}
	return nil
}
