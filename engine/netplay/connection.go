package netplay

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/akgl-go/akgl/engine/input"
)

// The first byte of a sealed payload.
const (
	payloadStatus byte = iota + 1
	payloadInput
	payloadChunk
	payloadAcknowledgment
	payloadClose
)

// A phase is how far a connection has progressed.
type phase uint8

const (
	phaseRequesting phase = iota // the host has yet to answer the join request
	phaseAdmitted                // on the host: it waits for the match to start
	phaseMatch                   // the welcome is sent or received, and input flows
	phaseDesynced                // the peers exchange their worlds
	phaseRefused                 // on the host: the rejection is on its way
	phaseClosed
)

const (
	// noTick is a grantTick that has not been set.
	noTick = math.MaxInt >> 1
	// maxHashesPerPacket bounds a status's size.
	maxHashesPerPacket = 64
	// closePacketCount is how often a close is sent, since nothing acknowledges it.
	closePacketCount = 4
)

// A connection is this peer's state about one other peer: a host has one for each
// client, and a client one for the host.
type connection struct {
	address  Address
	channel  *channel
	phase    phase
	sender   sender
	receiver receiver

	// The times are on the session's clock.
	phaseStarted, lastReceived, statusReceived time.Duration
	remoteTime                                 int // in the newest status, in milliseconds, or 0
	ping                                       time.Duration
	interrupted                                bool

	peerID string
	// players are those that the client controls, from grantTick on.
	players   []int
	grantTick int
	// progress is a sum that grows with its input and hashes, as of progressTime.
	progress     int
	progressTime time.Duration

	remote remoteStatus
	// remoteHashes is a ring, indexed by tick. verifiedCount of the ticks match ours.
	remoteHashes                   [logLength]uint32
	remoteHashCount, verifiedCount int
	desync                         *DesyncError
}

// A remoteStatus is what the other peer last reported.
type remoteStatus struct {
	inMatch     bool // it has the match's world
	running     bool // the host has begun to run ticks
	tickCount   int
	otherPing   time.Duration         // from the host: the highest ping of the other players
	inputCounts [input.MaxPlayers]int // these acknowledge our input
	hashCount   int                   // this acknowledges our hashes
}

func newConnection(address Address, c *channel, now time.Duration) *connection {
	return &connection{address: address, channel: c, phaseStarted: now, lastReceived: now, grantTick: noTick}
}

func (c *connection) setPhase(p phase, now time.Duration) { c.phase, c.phaseStarted = p, now }

// beginMatch starts the streams of input and hashes at a tick.
func (c *connection) beginMatch(tickCount int, now time.Duration) {
	c.setPhase(phaseMatch, now)
	c.progressTime = now
	c.remoteHashCount, c.verifiedCount, c.remote.hashCount = tickCount, tickCount, tickCount
	for player := range c.remote.inputCounts {
		c.remote.inputCounts[player] = tickCount
	}
}

func (c *connection) isGranted() bool { return c.phase == phaseMatch && c.grantTick != noTick }

func (s *Session) sendPayload(c *connection, payload []byte) {
	s.sendPacket(c.address, c.channel.seal(payload))
}

func (s *Session) sendPacket(to Address, packet []byte) {
	s.stats.SentPackets++
	s.stats.SentBytes += len(packet)
	s.transport.Send(to, packet)
}

func (s *Session) sendClose(c *connection, final bool) {
	for range closePacketCount {
		if c.receiver.id > 0 {
			s.sendPayload(c, c.receiver.appendAcknowledgment(append(s.payload[:0], payloadAcknowledgment)))
		}
		s.sendPayload(c, appendFlag(append(s.payload[:0], payloadClose), final))
	}
}

func appendFlag(b []byte, flag bool) []byte {
	if flag {
		return append(b, 1)
	}
	return append(b, 0)
}

// sendUpdates sends all that c's peer has not acknowledged.
func (s *Session) sendUpdates(c *connection, elapsed time.Duration) {
	s.sendStreams(c)
	if c.receiver.needsAcknowledgment {
		s.sendPayload(c, c.receiver.appendAcknowledgment(append(s.payload[:0], payloadAcknowledgment)))
	}
	if c.sender.isDone() {
		return
	}
	timeout := c.ping*3/2 + 100*time.Millisecond
	c.sender.refillBudget(s.now, elapsed, timeout)
	for {
		payload, ok := c.sender.appendChunk(append(s.payload[:0], payloadChunk), s.now, timeout)
		if !ok {
			return
		}
		s.sendPayload(c, payload)
	}
}

// sendStreams sends the status, followed by each stream's unacknowledged entries.
// Every packet repeats those, so a loss needs no retransmission. A range that does
// not fit goes in a packet of its own, which does not depend on the others.
func (s *Session) sendStreams(c *connection) {
	const maxRangeHeaderSize = 1 + 6 + 2 + 2
	payload := s.appendStatus(append(s.payload[:0], payloadStatus), c)
	for player := range s.inputs.counts {
		start, end := s.getPendingRange(c, player)
		if start >= end {
			continue
		}
		data, count := s.inputs.appendRange(s.rangeBuffer[:0:maxPayloadSize-1-maxRangeHeaderSize], player, start, end)
		if len(payload)+maxRangeHeaderSize+len(data) > maxPayloadSize {
			s.sendPayload(c, payload)
			payload = append(s.payload[:0], payloadInput)
		}
		payload = appendNumber(appendNumber(appendNumber(appendNumber(payload, player), start), count), len(data))
		payload = append(payload, data...)
	}
	s.sendPayload(c, payload)
}

// getPendingRange returns the ticks of a stream that we must send to c's peer. A
// client writes its players' streams from its grant on, and the host sends the rest.
func (s *Session) getPendingRange(c *connection, player int) (start, end int) {
	if c.phase != phaseMatch || !c.remote.inMatch {
		return 0, 0
	}
	start, end, grantTick := c.remote.inputCounts[player], s.inputs.counts[player], c.getGrantTick(player)
	if s.host != nil {
		return start, min(end, grantTick)
	}
	return max(start, grantTick), end
}

func (c *connection) getGrantTick(player int) int {
	for _, controlled := range c.players {
		if controlled == player {
			return c.grantTick
		}
	}
	return noTick
}

func (s *Session) appendStatus(b []byte, c *connection) []byte {
	// The time is offset by 1 so that an echo of 0 means none.
	b = appendNumber(appendNumber(b, int(s.now.Milliseconds())+1), c.remoteTime)
	b = appendNumber(b, int((s.now - c.statusReceived).Milliseconds()))
	inMatch := c.phase == phaseMatch || c.phase == phaseDesynced
	if b = appendFlag(b, inMatch); !inMatch {
		return b
	}
	b = appendNumber(appendFlag(b, s.running), s.timeline.GetTickCount())
	b = appendNumber(b, int(s.getMaxPing(c).Milliseconds()))
	if b = appendFlag(b, c.grantTick != noTick); c.grantTick != noTick {
		b = appendNumber(b, c.grantTick)
	}
	for _, count := range s.inputs.counts {
		b = appendNumber(b, count)
	}
	first, confirmedCount := c.remote.hashCount, s.timeline.GetConfirmedCount()
	count := min(confirmedCount-first, maxHashesPerPacket)
	b = appendNumber(appendNumber(appendNumber(b, c.remoteHashCount), first), count)
	for tick := first; tick < first+count; tick++ {
		b = binary.LittleEndian.AppendUint32(b, s.hashes[tick%logLength])
	}
	return b
}

// readPayload applies an authenticated payload.
func (s *Session) readPayload(c *connection, payload []byte, isNewest bool) verdict {
	r := &reader{data: payload[1:]}
	switch payload[0] {
	case payloadStatus:
		s.readStatus(c, r, isNewest)
		s.readRanges(c, r)
	case payloadInput:
		s.readRanges(c, r)
	case payloadChunk:
		return s.readChunk(c, r)
	case payloadAcknowledgment:
		c.sender.readAcknowledgment(r)
	case payloadClose:
		if final := r.readNumber() != 0; !r.failed {
			s.handleClose(c, final)
		}
	default:
		return malformed
	}
	if r.failed {
		return malformed
	}
	return accepted
}

func (s *Session) readStatus(c *connection, r *reader, isNewest bool) {
	remoteTime, echoTime, holdTime := r.readNumber(), r.readNumber(), r.readNumber()
	if isNewest && !r.failed {
		c.remoteTime, c.statusReceived = remoteTime, s.now
		if echoTime > 0 {
			c.addPingSample(time.Duration(int(s.now.Milliseconds())+1-echoTime-holdTime) * time.Millisecond)
		}
	}
	if r.readNumber() == 0 || c.phase != phaseMatch {
		r.data = nil
		return
	}
	status, grantTick := remoteStatus{inMatch: true, running: r.readNumber() != 0}, noTick
	status.tickCount, status.otherPing = r.readNumber(), min(time.Duration(r.readNumber())*time.Millisecond, maxPing)
	if r.readNumber() != 0 {
		grantTick = r.readNumber()
	}
	for player := range s.inputs.counts {
		status.inputCounts[player] = max(r.readNumber(), c.remote.inputCounts[player])
	}
	status.hashCount = min(max(r.readNumber(), c.remote.hashCount), s.timeline.GetConfirmedCount())
	first, count := r.readNumber(), r.readNumber()
	hashes := r.readBytes(4 * count)
	if r.failed {
		return
	}
	for ; c.remoteHashCount >= first && c.remoteHashCount < min(first+count, c.verifiedCount+logLength); c.remoteHashCount++ {
		c.remoteHashes[c.remoteHashCount%logLength] = binary.LittleEndian.Uint32(hashes[4*(c.remoteHashCount-first):])
	}
	if isNewest {
		c.remote = status
	}
	if s.client != nil && c.grantTick == noTick {
		c.grantTick = grantTick
	}
}

// maxPing bounds a ping sample, which a peer's report determines.
const maxPing = 5 * time.Second

func (c *connection) addPingSample(sample time.Duration) {
	if sample = min(max(sample, 0), maxPing); c.ping == 0 {
		c.ping = sample
	}
	c.ping += (sample - c.ping) / 16
}

// maxInputLead is how many ticks ahead of the host's world a client's input may be.
const maxInputLead = 256

func (s *Session) readRanges(c *connection, r *reader) {
	for len(r.data) > 0 && c.phase == phaseMatch {
		player, start, count := r.readNumber(), r.readNumber(), r.readNumber()
		data := r.readBytes(r.readNumber())
		if r.failed = r.failed || player >= len(s.inputs.counts); r.failed {
			return
		}
		// The limit keeps an entry from overwriting one that is still needed.
		limit := min(s.timeline.GetConfirmedCount()+logLength-2, c.getGrantTick(player))
		if s.host != nil {
			limit = s.timeline.GetTickCount() + maxInputLead
			r.failed = start < c.getGrantTick(player) // A client writes only its own streams.
		}
		if r.failed = r.failed || !s.inputs.readRange(data, player, start, count, limit); r.failed {
			return
		}
	}
}

func (s *Session) readChunk(c *connection, r *reader) verdict {
	id, size, index := r.readNumber(), r.readNumber(), r.readNumber()
	switch {
	case r.failed || id == 0 || id > maxMessageCount || size == 0:
		return malformed
	case size > getMaxMessageSize(s.limits.MaxSaveBytes):
		return oversized
	case id < c.receiver.id:
		return accepted
	case id > c.receiver.id:
		s.engine.BeginLoading()
		c.receiver.start(id, size)
		s.engine.EndLoading()
	}
	if !c.receiver.addChunk(size, index, r.data) {
		return malformed
	}
	return accepted
}

// maxMessageCount bounds what a peer can make us allocate: a request or an answer
// to one, and then a desync report or a rejection.
const maxMessageCount = 2
