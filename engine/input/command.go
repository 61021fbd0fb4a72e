package input

import (
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// MaxCommands is how many commands a player has in one tick. More stay queued.
	MaxCommands = 2
	// MaxCommandData is the capacity of a command's data, in bytes.
	MaxCommandData = 64
)

// A Command is a message from the view, such as a menu, to a later tick. It is
// part of the tick's input, so replays and online play carry it. The game
// defines what its fields mean.
type Command struct {
	Kind  uint32
	Value int32
	Pos   geom.Vec2

	dataLength uint32
	data       [MaxCommandData]byte
}

// SetData copies data into c. It reports false if it had to truncate data to
// [MaxCommandData] bytes.
func (c *Command) SetData(data []byte) (whole bool) {
	c.data = [MaxCommandData]byte{}
	c.dataLength = uint32(copy(c.data[:], data))
	return int(c.dataLength) == len(data)
}

// SetText is [Command.SetData] for text, which it truncates at a character boundary.
func (c *Command) SetText(text string) (whole bool) {
	whole = pool.SetText(c.data[:], text)
	c.dataLength = uint32(len(pool.Text(c.data[:])))
	return whole
}

// Data returns the data or the text. The slice points into c.
func (c *Command) Data() []byte { return c.data[:c.dataLength:c.dataLength] }

// Text returns the data as a string that points into c, and so does not allocate.
// Copy it to keep it after the tick.
func (c *Command) Text() string { return unsafe.String(&c.data[0], c.dataLength) }

// A commandList is one player's commands in one tick.
type commandList struct {
	count uint32
	items [MaxCommands]Command
}

func (l *commandList) add(c *Command) (added bool) {
	if added = l.count < MaxCommands; added {
		l.items[l.count] = *c
		l.count++
	}
	return added
}

func (l *commandList) isValid() bool {
	ok := l.count <= MaxCommands
	for i := range l.items {
		c := &l.items[i]
		ok = ok && c.dataLength <= MaxCommandData && makeFinite(c.Pos) == c.Pos
	}
	return ok
}

// Commands returns the player's commands in this tick, in the order sent. The
// slice points into p.
func (p *Player) Commands() []Command { return p.commands.items[:p.commands.count:p.commands.count] }

// Commands returns the first player's commands in this tick.
func (s *State) Commands() []Command { return s.players[0].Commands() }

type queuedCommand struct {
	Command
	player int
}

// Send queues a command from a player on this machine for the next tick. It does
// not allocate. The queue holds engine.input_events commands; when it is full,
// Send returns that limit's error. A player who does not exist is ignored.
func (c *Collector) Send(player int, command Command) error {
	if player < 0 || player >= c.controls.players {
		return nil
	}
	if len(c.commands) == cap(c.commands) {
		return c.limit.Refuse()
	}
	command.Pos = makeFinite(command.Pos)
	c.commands = append(c.commands, queuedCommand{command, player})
	c.limit.SetUsed(max(len(c.queue), len(c.commands)))
	return nil
}

func (c *Collector) drainCommands(s *State) {
	remaining := c.commands[:0]
	for i := range c.commands {
		if queued := &c.commands[i]; !s.players[queued.player].commands.add(&queued.Command) {
			remaining = append(remaining, *queued)
		}
	}
	c.commands = remaining
}
