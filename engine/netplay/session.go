package netplay

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/rollback"
)

// A Game is what a session drives: an *engine.Game.
type Game interface {
	// Loading runs f as loading.
	Loading(f func() error) error
	// AttachDriver gives a driver control of the game's ticks.
	AttachDriver(rollback.Driver) (rollback.Engine, error)
}

// A Session is one peer's part in a match. The game's frames run it, and closing
// the game closes it. Use it on the game's goroutine.
type Session struct {
	config        Config
	limits        rollback.Limits
	engine        rollback.Engine
	timeline      *rollback.Timeline
	transport     Transport
	authenticator *authenticator
	host          *host   // nil on a client
	client        *client // nil on the host
	connections   []*connection

	status Status
	err    error
	stats  Stats
	// now is the sum of the frames' times. It omits loading, during which we are
	// the silent one.
	now, lastSent  time.Duration
	inFrame        bool
	closePending   bool // Close was called by an event
	running        bool // the host has begun to run ticks
	lingerDeadline time.Duration

	inputs       inputLog
	hashes       [logLength]uint32 // of the confirmed ticks: a ring
	localPlayers []int
	// writingInput is set from the first tick that the local players control.
	writingInput    bool
	clockError      float64 // smoothed: how many ticks this peer is behind
	rollbackCounter limit.Counter
	saveCounter     limit.Counter

	packet, payload, rangeBuffer [MaxPacketSize]byte
}

// Host hosts a match on a UDP address, such as ":7777". The game runs offline until
// Config.MinPlayers are there; its world then becomes the match's.
func Host(g Game, address string, config Config) (*Session, error) {
	return open(g, config, func(s *Session) (err error) {
		transport, err := ListenUDP(address)
		if err == nil {
			s.transport, s.host = transport, newHost(s)
		}
		return err
	})
}

// Join joins the match at a UDP host:port. The game runs offline until the host's
// world arrives and replaces its own.
func Join(g Game, address string, config Config) (*Session, error) {
	return open(g, config, func(s *Session) error {
		host, err := ResolveUDP(address)
		if err != nil {
			return err
		}
		transport, err := ListenUDP(getClientAddress(host))
		if err == nil {
			s.transport, s.client = transport, newClient(s, host)
		}
		return err
	})
}

// getClientAddress keeps the socket of a match on this machine off the network.
func getClientAddress(host Address) string {
	switch ip := decodeAddress(host).Addr(); {
	case !ip.IsLoopback():
		return ":0"
	case ip.Is4():
		return "127.0.0.1:0"
	}
	return "[::1]:0"
}

// HostOn is [Host] on any transport. If it succeeds, the session closes the transport.
func HostOn(g Game, transport Transport, config Config) (*Session, error) {
	return open(g, config, func(s *Session) error {
		s.transport, s.host = transport, newHost(s)
		return nil
	})
}

// JoinOn is [Join] on any transport. If it succeeds, the session closes the transport.
func JoinOn(g Game, transport Transport, host Address, config Config) (*Session, error) {
	return open(g, config, func(s *Session) error {
		s.transport, s.client = transport, newClient(s, host)
		return nil
	})
}

func open(g Game, config Config, connect func(*Session) error) (s *Session, err error) {
	err = g.Loading(func() (err error) {
		s = &Session{config: config}
		if s.engine, err = g.AttachDriver(driver{s}); err != nil {
			return err
		}
		if err = s.init(connect); err != nil || s.status == Closed {
			s.engine.Detach()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Session) init(connect func(*Session) error) (err error) {
	s.limits = s.engine.GetLimits()
	if err := s.config.resolve(s.limits, s.engine.GetDevices().Controls().Players()); err != nil {
		return err
	}
	if s.engine.IsReplaying() {
		s.status = Closed // The recording has every player's input.
		return nil
	}
	if s.authenticator, err = newAuthenticator(s.config.Secret); err != nil {
		return err
	}
	s.inputs = newInputLog(s.limits.Players)
	if err := connect(s); err != nil {
		return err
	}
	s.timeline = s.engine.NewTimeline(s.limits.CountSnapshots())
	s.rollbackCounter = limit.Counter{Key: "netplay.rollback_ticks", Unit: "predicted ticks", Capacity: s.limits.RollbackTicks}
	s.saveCounter = limit.Counter{Key: "netplay.max_save_bytes", Unit: "bytes in a transferred save", Capacity: s.limits.MaxSaveBytes}
	s.engine.AddCounters(&s.rollbackCounter, &s.saveCounter)
	if s.host != nil {
		s.engine.AddCounters(&s.host.playerCounter, &s.host.spectatorCounter)
	}
	return nil
}

// buildFingerprint allocates.
func (s *Session) buildFingerprint() (rollback.Fingerprint, error) {
	fingerprint, err := s.engine.BuildFingerprint()
	if err == nil {
		fingerprint.Required["the netplay protocol"] = strconv.Itoa(protocolVersion)
	}
	return fingerprint, err
}

// Status returns the session's phase.
func (s *Session) GetStatus() Status { return s.status }

// Err returns why the session ended. It is nil while it runs, and after this peer
// has left or quit by choice.
func (s *Session) Err() error { return s.err }

// Stats returns the session's statistics.
func (s *Session) GetStats() Stats {
	stats := s.stats
	if stats.Ping = s.getMaxPing(nil); s.timeline != nil {
		stats.Tick, stats.ConfirmedTick = s.timeline.GetTickCount(), s.timeline.GetConfirmedCount()
	}
	return stats
}

// LocalPlayers returns the indices of the players on this machine, once the host
// has assigned them. They differ between peers, so a tick's effect on the world
// must not depend on them.
func (s *Session) GetLocalPlayers() []int { return s.localPlayers }

// IsLocal reports whether a player is one of [Session.GetLocalPlayers].
func (s *Session) IsLocal(player int) bool { return slices.Contains(s.localPlayers, player) }

// Transport returns the session's transport: after [Host] or [Join], a [*UDPTransport].
func (s *Session) GetTransport() Transport { return s.transport }

// Close leaves the match, or on the host ends it. The game continues offline from
// its last confirmed tick. Called from a tick, it takes effect once that tick is
// confirmed, so peers that all call it there end on one world. Called from an event,
// it takes effect as the frame's ticks end.
func (s *Session) Close() error {
	switch {
	case !s.inFrame:
		return s.end(nil)
	case s.timeline.IsRunning():
		s.timeline.Halt()
	default:
		s.closePending = true
	}
	return nil
}

// end closes the session because of cause, which may be nil.
func (s *Session) end(cause error) error {
	if s.status == Closed {
		return nil
	}
	s.status, s.err = Closed, cause
	if s.timeline.HasQuit() {
		s.engine.Quit()
	}
	err := s.timeline.Stop()
	s.engine.BeginLoading()
	defer s.engine.EndLoading()
	for _, c := range s.connections {
		s.sendClose(c, true)
	}
	s.connections = nil
	s.engine.Detach()
	err = errors.Join(err, s.transport.Close())
	if cause != nil {
		s.engine.Warn(cause)
	}
	s.emit(Event{Kind: Ended, Err: cause})
	return err
}

func (s *Session) emit(e Event) {
	if s.config.OnEvent != nil {
		s.config.OnEvent(e)
	}
}

// startMatch makes the world the match's after tickCount ticks.
func (s *Session) startMatch(tickCount int) {
	s.timeline.Start(tickCount)
	s.status, s.writingInput, s.clockError = Playing, false, 0
	s.emit(Event{Kind: Started, Tick: tickCount})
}

// source is the session as its timeline's input.
type source struct{ *Session }

func (s source) CountFinalTicks() int               { return s.inputs.countFinalTicks() }
func (s source) GetInput(tick int, in *input.State) { s.inputs.getInput(tick, in) }

func (s source) ConfirmTick(tick int, in *input.State, hash uint64) {
	s.hashes[tick%logLength] = uint32(hash)
	for player := range s.limits.Players {
		if p := in.Player(player); p.Joined() {
			s.emit(Event{Kind: PlayerJoined, Player: player, Tick: tick})
		} else if p.Left() {
			s.emit(Event{Kind: PlayerLeft, Player: player, Tick: tick})
		}
	}
}
