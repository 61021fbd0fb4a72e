package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/input"
)

const (
	// maxPendingConnections is how many peers may be asking to join, beyond those admitted.
	maxPendingConnections = 8
	// grantMargin is the ticks, beyond a round trip, that a late joiner gets to
	// reach the host's clock before the others depend on its input.
	grantMargin = 30
	// maxStartTimeouts, in units of Config.Timeout, is how long the first tick waits
	// for a client to receive the world.
	maxStartTimeouts = 12
	// maxListedDifferences bounds the length of a rejection.
	maxListedDifferences = 8
)

// A host admits clients, assigns their players and relays their input. It alone
// decides the tick on which a player joins or leaves.
type host struct {
	*Session
	// owners has each player's connection: nil for the host's own and vacant ones.
	owners []*connection
	// lastPeerIDs has who controlled each player last.
	lastPeerIDs                     []string
	playerCounter, spectatorCounter limit.Counter
}

func newHost(s *Session) *host {
	h := &host{
		Session: s, owners: make([]*connection, s.limits.Players), lastPeerIDs: make([]string, s.limits.Players),
		playerCounter:    limit.Counter{Key: "netplay.players", Unit: "players", Capacity: s.limits.Players},
		spectatorCounter: limit.Counter{Key: "netplay.spectators", Unit: "spectators", Capacity: s.limits.Spectators},
	}
	for player := range s.config.LocalPlayers {
		s.localPlayers = append(s.localPlayers, player)
	}
	h.playerCounter.SetUsed(len(s.localPlayers))
	return h
}

func (h *host) readHandshake(kind byte, t ticket, from Address) verdict {
	switch {
	case kind == packetHello && !h.authenticator.hasJoined(t.nonce):
		t.cookie = h.authenticator.makeCookie(t.nonce, from, h.now)
		h.sendPacket(from, h.authenticator.buildPacket(packetChallenge, t))
		return accepted
	case kind != packetJoin:
		return replayed
	case len(h.connections) >= h.limits.Players+h.limits.Spectators+maxPendingConnections:
		return accepted // The client asks again.
	}
	result := h.authenticator.redeemTicket(t, from, h.now)
	if result == accepted {
		h.addConnection(t, from)
	}
	return result
}

func (h *host) addConnection(t ticket, address Address) {
	h.engine.BeginLoading()
	defer h.engine.EndLoading()
	if previous := h.findConnection(address); previous != nil {
		h.handleClose(previous, false)
	}
	h.connections = append(h.connections, newConnection(address, newChannel(h.authenticator.matchKey, t, true), h.now))
}

func (h *host) readMessage(c *connection, m *message, err error) {
	if err == nil && (m.Request == nil || c.phase != phaseRequesting) {
		err = fmt.Errorf("%w: it sent an unexpected message", ErrProtocol)
	}
	if err == nil {
		err = h.admit(c, m.Request)
	}
	if err != nil && c.phase != phaseClosed {
		h.refuse(c, err)
	}
}

// admit checks a request, and reserves its players.
func (h *host) admit(c *connection, request *joinRequest) error {
	fingerprint, err := h.buildFingerprint()
	if err != nil {
		return err
	}
	if err := describeDifferences(fingerprint.ListDifferences(request.Fingerprint)); err != nil {
		return err
	}
	if request.PlayerCount < 0 || request.PeerID == "" {
		return fmt.Errorf("%w: it asked for %d players with the ID %q", ErrProtocol, request.PlayerCount, request.PeerID)
	}
	// The peer's old connection may not have timed out yet.
	for _, other := range h.connections {
		if other.peerID == request.PeerID && other.phase != phaseClosed {
			h.sendClose(other, true)
			h.handleClose(other, true)
		}
	}
	vacant := h.listVacantPlayers(request.PeerID)
	switch {
	case request.PlayerCount > len(vacant):
		return h.playerCounter.Refuse()
	case request.PlayerCount == 0 && h.spectatorCounter.Used == h.spectatorCounter.Capacity:
		return h.spectatorCounter.Refuse()
	}
	c.peerID, c.players = request.PeerID, vacant[:request.PlayerCount]
	slices.Sort(c.players)
	for _, player := range c.players {
		h.owners[player], h.lastPeerIDs[player] = c, c.peerID
	}
	c.setPhase(phaseAdmitted, h.now)
	if h.playerCounter.SetUsed(h.playerCounter.Used + len(c.players)); len(c.players) == 0 {
		h.spectatorCounter.SetUsed(h.spectatorCounter.Used + 1)
		h.emit(Event{Kind: SpectatorJoined, Tick: h.timeline.GetTickCount()})
	}
	return nil
}

func describeDifferences(differences []string) error {
	if len(differences) == 0 {
		return nil
	}
	if excess := len(differences) - maxListedDifferences; excess > 0 {
		differences = append(differences[:maxListedDifferences], fmt.Sprintf("%d more items differ", excess))
	}
	return fmt.Errorf("%w: %s", ErrIncompatible, strings.Join(differences, "; "))
}

// listVacantPlayers orders them for a peer: its former players, those that nobody
// has controlled, and last those that another peer may return to.
func (h *host) listVacantPlayers(peerID string) (vacant []int) {
	for player, owner := range h.owners {
		if owner == nil && !h.IsLocal(player) {
			vacant = append(vacant, player)
		}
	}
	getRank := func(player int) int {
		return slices.Index([]string{"", peerID}, h.lastPeerIDs[player])
	}
	slices.SortStableFunc(vacant, func(a, b int) int { return getRank(b) - getRank(a) })
	return vacant
}

// refuse allocates.
func (h *host) refuse(c *connection, cause error) {
	h.releasePlayers(c)
	c.setPhase(phaseRefused, h.now)
	reason := strings.TrimPrefix(cause.Error(), ErrIncompatible.Error()+": ")
	c.sender.start((&message{Rejection: &rejection{errors.Is(cause, ErrIncompatible), reason}}).encode())
	h.engine.Warn(fmt.Errorf("refused a peer: %w", cause))
	h.emit(Event{Kind: Refused, Err: cause, Tick: h.timeline.GetTickCount()})
}

// releasePlayers makes c's players vacant from the first tick for which the host
// lacks their input. Clients have only what the host relayed, so all agree.
func (h *host) releasePlayers(c *connection) {
	if c.phase != phaseAdmitted && c.phase != phaseMatch {
		return
	}
	for _, player := range c.players {
		h.owners[player] = nil
		if h.timeline.IsActive() {
			// Even a rejoin within one frame shows as a tick without the player.
			h.inputs.appendDisconnected(player, h.inputs.counts[player]+1)
		}
	}
	if h.playerCounter.SetUsed(h.playerCounter.Used - len(c.players)); len(c.players) == 0 {
		h.spectatorCounter.SetUsed(h.spectatorCounter.Used - 1)
		h.emit(Event{Kind: SpectatorLeft, Tick: h.timeline.GetTickCount()})
	}
}

func (h *host) update() {
	if h.status == Waiting && h.playerCounter.Used >= h.config.MinPlayers {
		h.startMatch(0)
	}
	allGranted := true
	for _, c := range h.connections {
		switch {
		case c.phase == phaseAdmitted && h.status == Playing:
			h.sendWelcome(c)
		case c.phase == phaseMatch && (h.isTooFarBehind(c) || h.isStallingMatch(c)),
			c.phase == phaseRequesting && h.now-c.phaseStarted > 2*h.config.Timeout,
			c.phase == phaseRefused && (c.sender.isDone() || h.now-c.phaseStarted > h.config.Timeout):
			h.sendClose(c, false)
			h.handleClose(c, false)
		case c.phase == phaseMatch && c.grantTick == noTick && len(c.players) > 0:
			h.grantPlayers(c)
		}
		allGranted = allGranted && (c.phase != phaseMatch || len(c.players) == 0 || c.isGranted())
	}
	h.running = h.running || h.status == Playing && allGranted
}

// isTooFarBehind reports whether the logs are about to lose what c still needs.
func (h *host) isTooFarBehind(c *connection) bool {
	oldest := min(c.verifiedCount, c.remote.hashCount, slices.Min(c.remote.inputCounts[:h.limits.Players]))
	return h.timeline.GetTickCount()+2*maxInputLead-oldest >= logLength
}

// isStallingMatch reports whether c has kept the others waiting for too long,
// although it is not silent.
func (h *host) isStallingMatch(c *connection) bool {
	if !h.running {
		return !c.isGranted() && h.now-c.phaseStarted > maxStartTimeouts*h.config.Timeout
	}
	progress, isAwaited := c.verifiedCount, c.verifiedCount < h.timeline.GetConfirmedCount()
	for _, player := range c.players {
		progress += h.inputs.counts[player]
		isAwaited = isAwaited || h.inputs.counts[player] <= h.timeline.GetConfirmedCount()
	}
	if !c.isGranted() || !isAwaited || progress != c.progress {
		c.progress, c.progressTime = progress, h.now
	}
	return h.now-c.progressTime > 2*h.config.Timeout
}

func (h *host) sendWelcome(c *connection) {
	h.engine.BeginLoading()
	defer h.engine.EndLoading()
	tickCount := h.timeline.GetConfirmedCount()
	snapshot := h.timeline.GetSnapshot(tickCount)
	var save bytes.Buffer
	fingerprint, err := h.buildFingerprint()
	if err = errors.Join(err, snapshot.World.Save(&save)); err == nil && save.Len() > h.saveCounter.Capacity {
		err = fmt.Errorf("the world's save has %d bytes, and %w", save.Len(), h.saveCounter.Refuse())
	}
	if err != nil {
		h.refuse(c, err)
		return
	}
	h.saveCounter.SetUsed(save.Len())
	w := &welcome{Fingerprint: fingerprint, Players: c.players, TickCount: tickCount, Variables: snapshot.Variables}
	for player := range h.limits.Players {
		w.LastInputs = append(w.LastInputs, h.inputs.getEntry(player, tickCount-1).AppendChange(nil, new(input.Packed)))
	}
	c.sender.start((&message{Welcome: w, save: save.Bytes()}).encode())
	c.beginMatch(tickCount, h.now)
}

// grantPlayers hands c its players' streams, once it has nearly caught up.
func (h *host) grantPlayers(c *connection) {
	roundTrip := int(min(h.toTicks(c.ping), maxInputLead/4))
	if !c.remote.inMatch || c.remote.tickCount < h.timeline.GetConfirmedCount()-roundTrip-grantMargin {
		return
	}
	c.grantTick = 0
	if h.running {
		c.grantTick = h.timeline.GetTickCount() + roundTrip + grantMargin
	}
	for _, player := range c.players {
		c.grantTick = max(c.grantTick, h.inputs.counts[player])
	}
	for _, player := range c.players {
		h.inputs.appendDisconnected(player, c.grantTick)
	}
}

// fillVacantStreams writes the streams that no peer controls, up to a tick count.
func (h *host) fillVacantStreams(count int) {
	for player, owner := range h.owners {
		if !h.IsLocal(player) && (owner == nil || !owner.isGranted()) {
			h.inputs.appendDisconnected(player, count)
		}
	}
}
