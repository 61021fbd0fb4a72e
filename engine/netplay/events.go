package netplay

import (
	"errors"
	"time"
)

// The causes of a session's end, or of a host's refusing a peer, for [errors.Is].
var (
	ErrTimeout      = errors.New("netplay: the connection timed out")
	ErrHostLeft     = errors.New("netplay: the host ended the match")
	ErrIncompatible = errors.New("netplay: the games differ")
	ErrRefused      = errors.New("netplay: the host refused the peer")
	ErrProtocol     = errors.New("netplay: the peer violated the protocol")
)

// An EventKind is what an [Event] reports.
type EventKind uint8

// The kinds of events.
const (
	// Started: this peer's world is now the match's. It recurs after a rejoin.
	Started EventKind = iota + 1
	// PlayerJoined and PlayerLeft: a confirmed tick changed whether Player is
	// connected. Every peer in the match reports the same Tick.
	PlayerJoined
	PlayerLeft
	// SpectatorJoined and SpectatorLeft occur only on the host.
	SpectatorJoined
	SpectatorLeft
	// Interrupted: a peer has been silent for half a second. Player is its first
	// player, or -1 for the host or a spectator. Resumed follows if it recovers.
	Interrupted
	Resumed
	// Reconnecting: this client lost its connection, and is trying to rejoin.
	Reconnecting
	// Refused: the host refused a peer, for the reason in Err.
	Refused
	// Desynced: Err is a [*DesyncError]. The client leaves the match.
	Desynced
	// Ended: the session is over, and the game continues offline from its last
	// confirmed tick. Err is [Session.Err].
	Ended
)

// An Event is a change in a session, for the view to show. The simulation reads
// input.Player's Joined and Left instead.
type Event struct {
	Kind   EventKind
	Player int
	// Tick counts the match's ticks, paused ones included.
	Tick int
	Err  error
}

// A Status is the phase of a session.
type Status uint8

// The phases of a session.
const (
	// Waiting: a host waits for players, or a client for the match. The game runs offline.
	Waiting Status = iota
	// Playing: the match is running.
	Playing
	// Rejoining: the client's world stands still while it reconnects.
	Rejoining
	// Closed: the session has ended.
	Closed
)

// Stats describe a session's connection and its cost.
type Stats struct {
	// Ping is the smoothed round-trip time to the host, or on the host the
	// highest of any player.
	Ping time.Duration
	// InputDelay is this peer's present delay, in ticks.
	InputDelay int
	// Tick and ConfirmedTick count the match's ticks that have run, and that are confirmed.
	Tick, ConfirmedTick int
	// RollbackDepth is how many ticks the latest frame ran again.
	RollbackDepth, MaxRollbackDepth int
	// StallCount is how many frames could not run a tick that was due.
	StallCount int

	SentPackets, SentBytes, ReceivedPackets, ReceivedBytes int
	// Dropped counts the packets that were refused, by cause.
	Dropped DroppedPackets
}

// DroppedPackets counts refused packets.
type DroppedPackets struct {
	Forged    int // failed authentication, as a packet truncated on the way also does
	Replayed  int // was accepted before, or has expired
	Malformed int // is too short or cannot be parsed
	Oversized int // exceeds [MaxPacketSize], or is of a message that exceeds its limit
}

// A verdict is the result of checking a packet.
type verdict uint8

const (
	accepted verdict = iota
	forged
	replayed
	malformed
	oversized
)

func (d *DroppedPackets) count(result verdict) {
	switch result {
	case forged:
		d.Forged++
	case replayed:
		d.Replayed++
	case malformed:
		d.Malformed++
	case oversized:
		d.Oversized++
	}
}
