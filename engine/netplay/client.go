package netplay

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/akgl-go/akgl/engine/input"
)

const handshakeInterval = 100 * time.Millisecond

// A client connects to the host, and reconnects when it is dropped.
type client struct {
	*Session
	hostAddress Address
	ticket      ticket
	// connection is nil until the host's challenge arrives.
	connection    *connection
	nextHandshake time.Duration
	deadline      time.Duration // for reaching the host
	// failure is why the session must end.
	failure error
}

func newClient(s *Session, host Address) *client {
	c := &client{Session: s, hostAddress: host, deadline: 2 * s.config.Timeout}
	c.restartHandshake()
	return c
}

func (c *client) restartHandshake() {
	c.connection, c.ticket = nil, ticket{}
	rand.Read(c.ticket.nonce[:])
}

func (c *client) update() {
	if c.failure != nil || c.connection != nil && c.connection.channel.newest > 0 {
		c.running = c.running || c.connection != nil && c.connection.remote.running
		return
	}
	if c.now > c.deadline {
		c.failWithTimeout()
	} else if c.now >= c.nextHandshake {
		kind := packetHello
		if c.nextHandshake = c.now + handshakeInterval; c.connection != nil {
			kind = packetJoin
		}
		c.sendPacket(c.hostAddress, c.authenticator.buildPacket(kind, c.ticket))
	}
}

func (c *client) failWithTimeout() {
	c.engine.BeginLoading()
	defer c.engine.EndLoading()
	if c.failure = ErrTimeout; c.status == Waiting {
		c.failure = fmt.Errorf("%w: the host did not answer; check its address, its firewall and the secret", ErrTimeout)
	}
}

func (c *client) readHandshake(kind byte, t ticket, from Address) verdict {
	if kind != packetChallenge || t.nonce != c.ticket.nonce || from != c.hostAddress || c.connection != nil || c.failure != nil {
		return replayed
	}
	c.ticket, c.nextHandshake = t, 0
	c.sendRequest()
	return accepted
}

func (c *client) sendRequest() {
	c.engine.BeginLoading()
	defer c.engine.EndLoading()
	request := &joinRequest{PeerID: c.config.PeerID, PlayerCount: c.config.LocalPlayers}
	if request.Fingerprint, c.failure = c.buildFingerprint(); c.failure != nil {
		return
	}
	c.connection = newConnection(c.hostAddress, newChannel(c.authenticator.matchKey, c.ticket, false), c.now)
	c.connection.sender.start((&message{Request: request}).encode())
	c.connections = append(c.connections, c.connection)
}

func (c *client) readMessage(from *connection, m *message, err error) {
	switch {
	case err != nil:
		c.failure = err
	case m.Rejection != nil && m.Rejection.Incompatible:
		c.failure = fmt.Errorf("%w: %s", ErrIncompatible, m.Rejection.Reason)
	case m.Rejection != nil:
		c.failure = fmt.Errorf("%w: %s", ErrRefused, m.Rejection.Reason)
	case from.phase == phaseClosed:
	case m.Welcome != nil && from.phase == phaseRequesting:
		c.failure = c.enterMatch(m.Welcome, m.save)
	default:
		c.failure = fmt.Errorf("%w: it sent an unexpected message", ErrProtocol)
	}
}

// enterMatch replaces the world with the host's.
func (c *client) enterMatch(w *welcome, save []byte) error {
	lastInputs, valid := make([]input.Packed, c.limits.Players), len(w.LastInputs) == c.limits.Players
	for player := 0; valid && player < len(lastInputs); player++ {
		_, err := lastInputs[player].ApplyChange(w.LastInputs[player])
		valid = err == nil
	}
	for i, player := range w.Players {
		valid = valid && player >= 0 && player < c.limits.Players && (i == 0 || player > w.Players[i-1])
	}
	if !valid || len(w.Players) != c.config.LocalPlayers || w.TickCount < 0 || w.TickCount > maxNumber {
		return fmt.Errorf("%w: its welcome is invalid", ErrProtocol)
	}
	if err := c.timeline.Stop(); err != nil {
		return err
	}
	c.saveCounter.SetUsed(len(save))
	if err := c.engine.LoadMatch(bytes.NewReader(save), w.Variables); err != nil {
		return fmt.Errorf("netplay: loading the host's world: %w", err)
	}
	// The level's own assets can be compared only now that it is loaded.
	fingerprint, err := c.buildFingerprint()
	if err == nil {
		err = describeDifferences(w.Fingerprint.ListDifferences(fingerprint))
	}
	if err != nil {
		return err
	}
	for player := range lastInputs {
		c.inputs.counts[player] = w.TickCount
		*c.inputs.getLatest(player) = lastInputs[player]
	}
	c.localPlayers, c.connection.players, c.running = w.Players, w.Players, false
	c.connection.beginMatch(w.TickCount, c.now)
	c.startMatch(w.TickCount)
	return nil
}

func (c *client) isGranted() bool {
	return c.connection != nil && c.connection.isGranted() && len(c.localPlayers) > 0
}

// ownsStreams reports whether the host's part of our players' streams is complete.
func (c *client) ownsStreams() bool {
	return c.isGranted() && !slices.ContainsFunc(c.localPlayers, func(player int) bool { return c.inputs.counts[player] < c.connection.grantTick })
}

func (c *client) handleClose(closed *connection, final bool) {
	switch {
	case c.failure != nil || closed.desync != nil:
	case final:
		c.failure = ErrHostLeft
	case c.status == Playing && c.config.RejoinTimeout < 0:
		c.failure = ErrTimeout
	default:
		if c.status == Playing {
			c.status, c.deadline = Rejoining, c.now+c.config.RejoinTimeout
			c.emit(Event{Kind: Reconnecting, Tick: c.timeline.GetConfirmedCount()})
		} else if closed.channel.newest > 0 && c.status == Waiting {
			c.deadline = c.now + 2*c.config.Timeout
		}
		c.restartHandshake()
	}
}

// isFinished reports whether the session must end now. After the host has left,
// the ticks whose input has arrived still run, since one may quit the game.
func (c *client) isFinished() bool {
	hasTicksToRun := c.failure == ErrHostLeft && c.running && c.status == Playing && c.timeline.GetConfirmedCount() < c.inputs.countFinalTicks()
	return c.failure != nil && !hasTicksToRun
}
