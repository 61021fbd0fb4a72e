// Package hotreload has the parts of a game that only akglgen dev needs: its
// end of the connection, a file system that records what was read, and the
// error panel. Package engine imports it only under the akgldev build tag.
package hotreload

import (
	"encoding/gob"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/akgl-go/akgl/internal/devlink"
)

// exitTimeout is how long a game may take to quit after akglgen has gone.
const exitTimeout = 2 * time.Second

// A Link is the game's connection to akglgen dev.
type Link struct {
	// Requests delivers each request once it has been read in full.
	Requests <-chan *devlink.Request
	encoder  *gob.Encoder
}

// Dial connects to the socket at path. When the connection closes it calls quit
// on another goroutine, and ends the process if that takes over two seconds.
func Dial(path string, quit func()) (*Link, error) {
	connection, err := net.Dial("unix", path)
	if err != nil {
		return nil, fmt.Errorf("connecting to akglgen dev: %w", err)
	}
	// The reader must not block on a hung game, or it would miss the disconnection.
	requests := make(chan *devlink.Request, 1024)
	go func() {
		decoder := gob.NewDecoder(connection)
		for request := new(devlink.Request); decoder.Decode(request) == nil; request = new(devlink.Request) {
			requests <- request
		}
		quit()
		time.Sleep(exitTimeout)
		os.Exit(1)
	}()
	return &Link{Requests: requests, encoder: gob.NewEncoder(connection)}, nil
}

// Send sends a reply.
func (l *Link) Send(reply *devlink.Reply) {
	_ = l.encoder.Encode(reply) // If the connection is closed, the reader ends the game.
}
