package netplay

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/rollback"
)

// The defaults of a [Config].
const (
	DefaultTimeout       = 5 * time.Second
	DefaultRejoinTimeout = 30 * time.Second
)

// MinSecretLength is the minimum length of a match's secret, in bytes.
const MinSecretLength = 8

// Config describes one peer of a match. Only Secret is required.
type Config struct {
	// Secret is shared by the match's peers, and keys every packet. [NewSecret]
	// makes one that cannot be guessed.
	Secret string
	// LocalPlayers is how many players this machine has, up to the schema's
	// input.players. 0 means 1. They use the first local players' bindings.
	LocalPlayers int
	// Spectator makes a peer with no players.
	Spectator bool
	// MinPlayers is how many players a host waits for, its own included. 0 means
	// netplay.players. Others may join later.
	MinPlayers int
	// PeerID, such as an account name, gives a peer its former players when it
	// joins again after a restart. The default is random.
	PeerID string
	// JoinCommands has at most one command for each local player, which arrives
	// in the tick in which that player joins: a name or unlocks, for example.
	JoinCommands []input.Command

	// Timeout is how long a peer may be silent before it is dropped.
	Timeout time.Duration
	// RejoinTimeout is how long a client that was dropped tries to rejoin. A
	// negative value means that it does not.
	RejoinTimeout time.Duration
	// DesyncDirectory receives both worlds of a desync. The default is the
	// directory of the save slots.
	DesyncDirectory string

	// OnEvent runs between ticks, and must not change the world.
	OnEvent func(Event)
	// OnCloseRequest runs between ticks when the player asks to close the window
	// during the match. By default the peer leaves, and the game then handles the
	// request as it does offline.
	OnCloseRequest func()
}

// NewSecret returns a random secret of 26 letters and digits.
func NewSecret() string { return rand.Text() }

// resolve fills in c's defaults, and checks it against the schema.
func (c *Config) resolve(limits rollback.Limits, maxLocalPlayers int) error {
	maxLocalPlayers = min(maxLocalPlayers, limits.Players)
	if !c.Spectator {
		c.LocalPlayers = cmp.Or(c.LocalPlayers, 1)
	}
	c.MinPlayers, c.PeerID = cmp.Or(c.MinPlayers, limits.Players), cmp.Or(c.PeerID, rand.Text())
	c.Timeout, c.RejoinTimeout = cmp.Or(c.Timeout, DefaultTimeout), cmp.Or(c.RejoinTimeout, DefaultRejoinTimeout)
	switch {
	case limits.Players == 0:
		return errors.New("netplay: the schema has no netplay block; add \"netplay: {}\" to akgl.yaml and run go generate")
	case len(c.Secret) < MinSecretLength:
		return fmt.Errorf("netplay: Config.Secret has %d bytes; expected at least %d, such as the result of NewSecret", len(c.Secret), MinSecretLength)
	case c.Spectator && c.LocalPlayers != 0:
		return fmt.Errorf("netplay: Config.LocalPlayers is %d; expected 0 for a spectator", c.LocalPlayers)
	case c.LocalPlayers < 0 || c.LocalPlayers > maxLocalPlayers:
		return fmt.Errorf("netplay: Config.LocalPlayers is %d; expected 1 to %d, the lower of input.players and netplay.players", c.LocalPlayers, maxLocalPlayers)
	case c.MinPlayers < 1 || c.MinPlayers > limits.Players:
		return fmt.Errorf("netplay: Config.MinPlayers is %d; expected 1 to %d, which is netplay.players", c.MinPlayers, limits.Players)
	case len(c.JoinCommands) > c.LocalPlayers:
		return fmt.Errorf("netplay: Config.JoinCommands has %d commands; expected at most %d, one for each local player", len(c.JoinCommands), c.LocalPlayers)
	case c.Timeout < 0:
		return fmt.Errorf("netplay: Config.Timeout is %v; expected a positive duration", c.Timeout)
	}
	return nil
}
