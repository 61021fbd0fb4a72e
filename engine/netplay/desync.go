package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

// maxReportedFields bounds DesyncError.Differences. akglgen diff lists them all.
const maxReportedFields = 8

// A DesyncError reports the first tick after which two peers' worlds differ.
type DesyncError struct {
	// Tick counts the match's ticks from 0, paused ones included. WorldTick is
	// Game.Tick as that tick began.
	Tick      int
	WorldTick uint64
	// Differences has the first fields that differ. A is the host's value and B
	// the client's. It is empty if one of the worlds is missing.
	Differences []save.Difference
	// HostFile and ClientFile are the saves of the two worlds, if they were written.
	HostFile, ClientFile string
	// Err is any failure in obtaining, writing or comparing the worlds.
	Err error

	localWorld, remoteWorld []byte
	remoteReported          bool
}

func (e *DesyncError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "netplay: the worlds differ after tick %d of the match (Game.Tick %d)", e.Tick, e.WorldTick)
	if len(e.Differences) > 0 {
		text.WriteString("; the host's value is first:")
	}
	for _, d := range e.Differences {
		fmt.Fprintf(&text, "\n\t%v", d)
	}
	if e.HostFile != "" && e.ClientFile != "" {
		fmt.Fprintf(&text, "\nto list every difference, run: akglgen diff %q %q", e.HostFile, e.ClientFile)
	}
	if e.Err != nil {
		fmt.Fprintf(&text, "\n%v", e.Err)
	}
	return text.String()
}

// verifyHashes compares the ticks that both we and c's peer have confirmed.
func (s *Session) verifyHashes(c *connection) {
	for ; c.phase == phaseMatch && c.verifiedCount < min(c.remoteHashCount, s.timeline.GetConfirmedCount()); c.verifiedCount++ {
		if index := c.verifiedCount % logLength; c.remoteHashes[index] != s.hashes[index] {
			s.beginDesync(c, c.verifiedCount)
		}
	}
}

// beginDesync takes c's peer out of the match, and sends it our world after tick.
func (s *Session) beginDesync(c *connection, tick int) {
	s.engine.BeginLoading()
	defer s.engine.EndLoading()
	if s.host != nil {
		s.host.releasePlayers(c)
	}
	c.setPhase(phaseDesynced, s.now)
	c.desync = &DesyncError{Tick: tick}
	if before := s.timeline.GetSnapshot(tick); before != nil {
		c.desync.WorldTick = before.WorldTick
	}
	var world bytes.Buffer
	if after := s.timeline.GetSnapshot(tick + 1); after != nil && tick < s.timeline.GetConfirmedCount() {
		if c.desync.Err = after.World.SaveUnvalidated(&world); c.desync.Err == nil {
			c.desync.localWorld = world.Bytes()
		}
	}
	m := &message{Desync: &desyncReport{tick}}
	if len(c.desync.localWorld) <= s.limits.MaxSaveBytes {
		m.save = c.desync.localWorld
	}
	c.sender.start(m.encode())
}

func (s *Session) readDesyncReport(c *connection, m *message) {
	if c.phase == phaseMatch && m.Desync.Tick >= 0 && m.Desync.Tick < maxNumber {
		s.beginDesync(c, m.Desync.Tick)
	}
	if c.desync != nil {
		if c.desync.remoteReported = true; c.desync.Tick == m.Desync.Tick {
			c.desync.remoteWorld = m.save
		}
	}
}

// updateDesync reports c's desync once both worlds are exchanged, or cannot be.
func (s *Session) updateDesync(c *connection) {
	const exchangeTimeouts = 4 // in units of Config.Timeout
	exchanged := c.desync.remoteReported && c.sender.isDone()
	if !exchanged && c.phase != phaseClosed && s.now-c.lastReceived <= s.config.Timeout && s.now-c.phaseStarted <= exchangeTimeouts*s.config.Timeout {
		return
	}
	s.engine.BeginLoading()
	defer s.engine.EndLoading()
	e := c.desync
	hostWorld, clientWorld := e.remoteWorld, e.localWorld
	if s.host != nil {
		hostWorld, clientWorld = clientWorld, hostWorld
	}
	var hostErr, clientErr error
	e.HostFile, hostErr = s.writeWorld(hostWorld, e.Tick, "host")
	e.ClientFile, clientErr = s.writeWorld(clientWorld, e.Tick, "client")
	e.Err = errors.Join(e.Err, hostErr, clientErr, e.compareWorlds(hostWorld, clientWorld))
	e.localWorld, e.remoteWorld, c.desync = nil, nil, nil

	s.sendClose(c, true)
	c.setPhase(phaseClosed, s.now)
	if s.host != nil {
		s.engine.Warn(e)
	} else {
		s.client.failure = e
	}
	s.emit(Event{Kind: Desynced, Tick: e.Tick, Err: e})
}

// writeWorld does not use the slots' extension, so that no menu lists the file.
func (s *Session) writeWorld(world []byte, tick int, peer string) (path string, err error) {
	if len(world) == 0 {
		return "", fmt.Errorf("the %s's world at that tick is not available", peer)
	}
	directory := s.config.DesyncDirectory
	if directory == "" {
		if directory, err = s.engine.GetWorld().GetDirectory(); err != nil {
			return "", err
		}
	}
	path = filepath.Join(directory, fmt.Sprintf("desync-%d-%s.world", tick, peer))
	if err = os.MkdirAll(directory, 0o777); err == nil {
		err = atomicfile.WriteBytes(path, world)
	}
	if err != nil {
		return "", err
	}
	return path, nil
}

func (e *DesyncError) compareWorlds(hostWorld, clientWorld []byte) error {
	if len(hostWorld) == 0 || len(clientWorld) == 0 {
		return nil
	}
	differences, err := save.Diff(bytes.NewReader(hostWorld), bytes.NewReader(clientWorld))
	if err != nil {
		return err
	}
	for d := range differences {
		if e.Differences = append(e.Differences, d); len(e.Differences) == maxReportedFields {
			break
		}
	}
	return nil
}
