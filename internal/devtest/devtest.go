// Package devtest runs a long-lived command, such as akglgen dev, and waits for
// lines of its output.
package devtest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// outputTimeout allows for a first build on a loaded machine.
const outputTimeout = 5 * time.Minute

// A Command is a running process whose output is read line by line.
type Command struct {
	Process *os.Process
	Stdin   io.Writer

	t          testing.TB
	lines      chan string
	transcript strings.Builder
}

// Start starts cmd, and stops it when the test ends.
func Start(t testing.TB, cmd *exec.Cmd) *Command {
	t.Helper()
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	c := &Command{Process: cmd.Process, Stdin: stdin, t: t, lines: make(chan string, 1<<16)}
	go func() {
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			c.lines <- scanner.Text()
		}
		_ = cmd.Wait() // Tests check the output, and may have killed it.
		close(c.lines)
	}()
	t.Cleanup(c.Stop)
	return c
}

// readLine returns the next line, or false once every process that shares the
// output has exited.
func (c *Command) readLine(timeout <-chan time.Time, expected string) (string, bool) {
	c.t.Helper()
	select {
	case line, ok := <-c.lines:
		c.transcript.WriteString(line + "\n")
		return line, ok
	case <-timeout:
		_ = c.Process.Kill()
		c.t.Fatalf("timed out; expected %s after:\n%s", expected, &c.transcript)
		return "", false
	}
}

// WaitFor skips lines until one matches pattern, and returns its submatches.
func (c *Command) WaitFor(pattern string) []string {
	c.t.Helper()
	expression, timeout := regexp.MustCompile(pattern), time.After(outputTimeout)
	for {
		line, ok := c.readLine(timeout, pattern)
		if !ok {
			c.t.Fatalf("the command exited; expected %s after:\n%s", pattern, &c.transcript)
		}
		if match := expression.FindStringSubmatch(line); match != nil {
			return match
		}
	}
}

// Transcript returns the lines that have been read so far.
func (c *Command) Transcript() string { return c.transcript.String() }

// WaitForExit waits until the command and the children that share its output have exited.
func (c *Command) WaitForExit() {
	c.t.Helper()
	timeout := time.After(outputTimeout)
	for ok := true; ok; {
		_, ok = c.readLine(timeout, "an exit")
	}
}

// Stop asks the command to end, and waits until it has.
func (c *Command) Stop() {
	c.t.Helper()
	if c.Process.Signal(syscall.SIGTERM) != nil {
		_ = c.Process.Kill() // It has exited, or the system has no such signal.
	}
	c.WaitForExit()
}
