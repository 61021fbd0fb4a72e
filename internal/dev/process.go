package dev

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/akgl-go/akgl/internal/devlink"
)

const (
	startTimeout     = time.Minute     // from starting a game to its first frame
	replyTimeout     = 5 * time.Second // after which a game counts as hung
	hungReplyTimeout = time.Second     // for a game that has already missed a reply
	stopTimeout      = 3 * time.Second // from closing the connection to killing the game
	// maxStderrBytes is how much of a game's error output is kept, to show why it did not start.
	maxStderrBytes = 4096
)

var errNotRunning = errors.New("the game is not running")

// A process is one run of the game. The nil process has exited.
type process struct {
	executable string
	cmd        *exec.Cmd
	exited     chan struct{} // closed once exitErr and stderr are final
	exitErr    error
	stderr     prefixWriter

	connection net.Conn
	encoder    *gob.Encoder
	replies    chan devlink.Reply
	requestID  int
	isHung     bool // the latest request timed out
}

// startProcess runs executable, and returns once it has answered start. After
// an error, which has the game's own error output, the process has exited.
func startProcess(ctx context.Context, executable, socketPath, savesDirectory string, o *Options, start devlink.Request) (*process, error) {
	listener, err := net.Listen("unix", socketPath)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	p := &process{executable: executable, cmd: exec.Command(executable, o.Arguments...), exited: make(chan struct{}), replies: make(chan devlink.Reply)}
	p.cmd.Env = append(os.Environ(), devlink.SocketVariable+"="+socketPath, devlink.SavesVariable+"="+savesDirectory)
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = o.Stdout, io.MultiWriter(&p.stderr, o.Stderr), time.Second
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	acceptContext, cancelAccept := context.WithTimeout(ctx, startTimeout)
	defer cancelAccept()
	context.AfterFunc(acceptContext, func() { listener.Close() })
	go func() {
		p.exitErr = p.cmd.Wait()
		close(p.exited)
		cancelAccept()
	}()

	if p.connection, err = listener.Accept(); err != nil {
		err = cmp.Or(context.Cause(ctx), errors.New("the game did not start its engine; expected a call to desktop.Run or engine.New"))
	} else {
		p.encoder = gob.NewEncoder(p.connection)
		go p.readReplies()
		_, err = p.call(ctx, start, startTimeout)
	}
	if err == nil {
		return p, nil
	}
	if p.stop(); !p.isHung && p.exitErr != nil && len(p.stderr.data) > 0 {
		return nil, errors.New(strings.TrimSpace(string(p.stderr.data)))
	}
	fmt.Fprintln(o.Stderr, err)
	return nil, err
}

func (p *process) readReplies() {
	decoder := gob.NewDecoder(p.connection)
	for {
		var reply devlink.Reply
		if decoder.Decode(&reply) != nil {
			return
		}
		select {
		case p.replies <- reply:
		case <-p.exited:
			return
		}
	}
}

// call sends request and waits for its reply.
func (p *process) call(ctx context.Context, request devlink.Request, timeout time.Duration) (devlink.Reply, error) {
	if p.isHung {
		timeout = hungReplyTimeout
	}
	p.requestID++
	request.ID = p.requestID
	deadline := time.Now().Add(timeout)
	if err := errors.Join(p.connection.SetWriteDeadline(deadline), p.encoder.Encode(&request)); err != nil {
		return devlink.Reply{}, fmt.Errorf("%w: %w", errNotRunning, err)
	}
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, fmt.Errorf("the game has not finished a frame in %v", timeout))
	defer cancel()
	for {
		select {
		case reply := <-p.replies:
			if reply.ID == request.ID { // Any other answers a request that timed out.
				p.isHung = false
				return reply, nil
			}
		case <-p.exited:
			return devlink.Reply{}, errNotRunning
		case <-ctx.Done():
			p.isHung = true
			return devlink.Reply{}, context.Cause(ctx)
		}
	}
}

// getExitChannel returns a channel that closes when p exits, or nil if p is nil.
func (p *process) getExitChannel() <-chan struct{} {
	if p == nil {
		return nil
	}
	return p.exited
}

// stop ends the process, and waits until it has exited.
func (p *process) stop() {
	if p == nil {
		return
	}
	if p.connection != nil {
		p.connection.Close()
		select {
		case <-p.exited:
		case <-time.After(stopTimeout):
		}
	}
	_ = p.cmd.Process.Kill() // It has usually exited already.
	<-p.exited
}

// A prefixWriter keeps the first maxStderrBytes that are written to it.
type prefixWriter struct{ data []byte }

func (w *prefixWriter) Write(data []byte) (int, error) {
	w.data = append(w.data, data[:min(len(data), maxStderrBytes-len(w.data))]...)
	return len(data), nil
}
