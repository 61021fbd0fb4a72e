package netplay

import (
	"slices"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/rollback"
)

const (
	// maxPacketsPerFrame bounds the time that a flood can take from a frame.
	maxPacketsPerFrame = 1024
	// minSendInterval and idleSendInterval pace packets when no tick has run.
	minSendInterval  = 15 * time.Millisecond
	idleSendInterval = 50 * time.Millisecond
	interruptionTime = 500 * time.Millisecond
	// maxFrameTime keeps our own stall, as under a debugger, from timing out a peer
	// whose packets it has also lost.
	maxFrameTime = 250 * time.Millisecond
	// lingerTimeout is how long a peer whose tick has quit or closed the session waits
	// for the others to receive that tick's input.
	lingerTimeout = time.Second
)

// driver is the session as the game's frames use it.
type driver struct{ *Session }

var _ rollback.Driver = driver{}

func (d driver) Close() error { return d.end(nil) }

func (d driver) HandleCloseRequest() bool {
	if d.status == Waiting {
		return false
	}
	if d.config.OnCloseRequest != nil {
		d.config.OnCloseRequest()
		return true
	}
	if err := d.end(nil); err != nil {
		d.engine.Warn(err)
	}
	return false
}

func (d driver) BeginFrame(elapsed time.Duration) (speed float64, err error) {
	d.inFrame = true
	defer func() { d.inFrame = false }()
	d.now += min(max(elapsed, 0), maxFrameTime)
	d.receivePackets()
	for i := 0; i < len(d.connections); i++ {
		d.updateConnection(d.connections[i])
	}
	d.connections = slices.DeleteFunc(d.connections, func(c *connection) bool { return c.phase == phaseClosed })
	if d.host != nil {
		d.host.update()
	} else {
		d.client.update()
	}
	if !d.timeline.IsActive() {
		return 1, d.endFrame(false)
	}
	return d.synchronizeClock(), nil
}

func (d driver) RunTicks(dueCount int) error {
	d.inFrame = true
	defer func() { d.inFrame = false }()
	before := d.timeline.GetTickCount()
	if err := d.advanceTimeline(dueCount); err != nil {
		return err
	}
	for _, c := range d.connections {
		d.verifyHashes(c)
	}
	return d.endFrame(d.timeline.GetTickCount() != before)
}

func (s *Session) receivePackets() {
	for range maxPacketsPerFrame {
		size, from, ok := s.transport.Receive(s.packet[:])
		if !ok {
			return
		}
		s.stats.ReceivedPackets++
		s.stats.ReceivedBytes += size
		result := oversized
		if size <= MaxPacketSize {
			result = s.readPacket(from, s.packet[:size])
		}
		s.stats.Dropped.count(result)
	}
}

func (s *Session) readPacket(from Address, packet []byte) verdict {
	if len(packet) == 0 {
		return malformed
	}
	if packet[0] != packetSealed {
		t, result := s.authenticator.parsePacket(packet)
		if result != accepted {
			return result
		} else if s.host != nil {
			return s.host.readHandshake(packet[0], t, from)
		}
		return s.client.readHandshake(packet[0], t, from)
	}
	c := s.findConnection(from)
	if c == nil {
		return forged
	}
	payload, isNewest, result := c.channel.open(packet)
	if result != accepted {
		return result
	}
	c.lastReceived = s.now
	return s.readPayload(c, payload, isNewest)
}

func (s *Session) findConnection(address Address) *connection {
	for _, c := range s.connections {
		if c.address == address && c.phase != phaseClosed {
			return c
		}
	}
	return nil
}

// updateConnection handles c's complete message and its timeouts.
func (s *Session) updateConnection(c *connection) {
	if c.receiver.isComplete() {
		s.handleMessage(c)
	}
	if c.desync != nil {
		s.updateDesync(c)
	}
	silence := s.now - c.lastReceived
	if interrupted := silence > interruptionTime; c.phase == phaseMatch && interrupted != c.interrupted {
		event := Event{Kind: Resumed, Player: -1, Tick: s.timeline.GetTickCount()}
		if c.interrupted = interrupted; interrupted {
			event.Kind = Interrupted
		}
		if s.host != nil && len(c.players) > 0 {
			event.Player = c.players[0]
		}
		s.emit(event)
	}
	if c.phase != phaseClosed && silence > s.config.Timeout {
		s.sendClose(c, false)
		s.handleClose(c, false)
	}
}

func (s *Session) handleMessage(c *connection) {
	s.engine.BeginLoading()
	defer s.engine.EndLoading()
	m, err := decodeMessage(c.receiver.takeMessage(), s.limits.MaxSaveBytes)
	switch {
	case err == nil && m.Desync != nil:
		s.readDesyncReport(c, m)
	case s.host != nil:
		s.host.readMessage(c, m, err)
	default:
		s.client.readMessage(c, m, err)
	}
}

// handleClose ends a connection. final is false if the client may rejoin.
func (s *Session) handleClose(c *connection, final bool) {
	if s.host != nil {
		s.host.releasePlayers(c)
	} else {
		s.client.handleClose(c, final)
	}
	c.setPhase(phaseClosed, s.now)
}

// advanceTimeline corrects the past, and runs as many of the due ticks as the
// limits on prediction allow.
func (s *Session) advanceTimeline(dueCount int) error {
	t := s.timeline
	before := t.GetTickCount()
	if !s.running || s.status != Playing || t.IsFinished() {
		s.engine.ReadDevices() // The input is discarded, so that it does not accumulate.
		return nil
	}
	extraCount := s.countCatchUpTicks()
	t.Muted = extraCount >= maxCatchUpTicks
	target := min(before+dueCount+extraCount, s.getRetentionLimit())
	s.writeLocalInput(min(target, s.getPredictionLimit()))
	depth, err := t.Advance(source{s}, max(before, min(target, s.getPredictionLimit())))

	s.stats.RollbackDepth, s.stats.MaxRollbackDepth = depth, max(s.stats.MaxRollbackDepth, depth)
	s.rollbackCounter.SetUsed(t.GetTickCount() - t.GetConfirmedCount())
	if dueCount > 0 && t.GetTickCount() <= before {
		s.stats.StallCount++
	}
	return err
}

// getPredictionLimit returns the highest tick count that the input allows. A peer
// with no players in the match runs only confirmed ticks.
func (s *Session) getPredictionLimit() int {
	if s.client != nil && !s.client.isGranted() {
		return s.inputs.countFinalTicks()
	}
	return s.inputs.countFinalTicks() + s.limits.RollbackTicks
}

// getRetentionLimit returns the highest tick count at which the timeline still holds
// every world that a player's hash has yet to be compared with.
func (s *Session) getRetentionLimit() int {
	oldest := noTick
	for _, c := range s.connections {
		if s.client != nil && c.phase == phaseMatch && s.client.isGranted() || s.host != nil && c.isGranted() {
			oldest = min(oldest, max(c.verifiedCount, c.grantTick))
		}
	}
	return oldest + s.limits.CountSnapshots() - 1
}

// writeLocalInput extends the streams that this peer writes, to the input delay
// past target. A longer delay samples the devices again, and a shorter one leaves
// their events queued, so no press is lost.
func (s *Session) writeLocalInput(target int) {
	s.stats.InputDelay = s.chooseInputDelay(s.stats.InputDelay)
	horizon := target + s.stats.InputDelay
	if s.host != nil {
		s.host.fillVacantStreams(horizon)
	}
	if len(s.localPlayers) == 0 || s.client != nil && !s.client.ownsStreams() {
		s.engine.ReadDevices()
		return
	}
	if s.inputs.counts[s.localPlayers[0]] >= horizon && !s.writingInput {
		s.engine.ReadDevices()
	}
	for s.inputs.counts[s.localPlayers[0]] < horizon {
		if !s.writingInput {
			s.writingInput = true
			for local, command := range s.config.JoinCommands {
				_ = s.engine.GetDevices().Send(local, command) // The engine reports a full queue.
			}
		}
		state := s.engine.ReadDevices()
		for local, player := range s.localPlayers {
			var packed input.Packed
			packed.Pack(state.Player(local), s.limits.Mouse)
			s.inputs.append(player, &packed)
		}
	}
}

// endFrame sends to each peer, and ends the session if it is over.
func (s *Session) endFrame(advanced bool) error {
	interval := idleSendInterval
	if slices.ContainsFunc(s.connections, func(c *connection) bool { return c.phase != phaseAdmitted }) {
		interval = minSendInterval
	}
	if elapsed := s.now - s.lastSent; advanced || elapsed >= interval {
		s.lastSent = s.now
		for _, c := range s.connections {
			s.sendUpdates(c, elapsed)
		}
	}
	switch {
	case s.timeline.IsActive() && s.timeline.IsFinished():
		if s.lingerDeadline == 0 {
			s.lingerDeadline = s.now + lingerTimeout
		}
		if s.now < s.lingerDeadline && !s.isInputDelivered() {
			return nil
		}
		return s.end(nil)
	case s.client != nil && s.client.isFinished():
		return s.end(s.client.failure)
	case s.closePending:
		return s.end(nil)
	}
	return nil
}

// isInputDelivered reports whether every peer has our input for each confirmed tick.
func (s *Session) isInputDelivered() bool {
	for _, c := range s.connections {
		for player := range s.inputs.counts {
			if start, end := s.getPendingRange(c, player); start < min(end, s.timeline.GetConfirmedCount()) {
				return false
			}
		}
	}
	return true
}
