package netplay

import (
	"slices"

	"github.com/akgl-go/akgl/engine/input"
)

// logLength is how many ticks of input and hashes a peer keeps. A late joiner must
// receive its save and catch up within that time: 34 seconds at 60 ticks a second.
const logLength = 2048

// An inputLog holds each player's stream of input. Every stream has an entry for
// every tick, which never changes once it is written.
type inputLog struct {
	streams [][logLength]input.Packed // rings, indexed by tick
	counts  []int                     // of the ticks written to each stream
}

func newInputLog(playerCount int) inputLog {
	return inputLog{streams: make([][logLength]input.Packed, playerCount), counts: make([]int, playerCount)}
}

// getEntry also accepts tick -1, which precedes a match.
func (l *inputLog) getEntry(player, tick int) *input.Packed {
	return &l.streams[player][(tick+logLength)%logLength]
}

func (l *inputLog) getLatest(player int) *input.Packed { return l.getEntry(player, l.counts[player]-1) }

func (l *inputLog) append(player int, p *input.Packed) {
	*l.getEntry(player, l.counts[player]) = *p
	l.counts[player]++
}

// appendDisconnected extends a stream to count ticks with no player.
func (l *inputLog) appendDisconnected(player, count int) {
	for l.counts[player] < count {
		l.append(player, new(input.Packed))
	}
}

func (l *inputLog) countFinalTicks() int { return slices.Min(l.counts) }

// getInput predicts the entries that are not written yet.
func (l *inputLog) getInput(tick int, in *input.State) {
	var disconnected, predicted input.Packed
	for player := range input.MaxPlayers {
		switch {
		case player >= len(l.streams):
			in.Unpack(player, &disconnected, &disconnected)
		case tick < l.counts[player]:
			in.Unpack(player, l.getEntry(player, tick), l.getEntry(player, tick-1))
		default:
			predicted.Predict(l.getLatest(player))
			in.Unpack(player, &predicted, &predicted)
		}
	}
}

// appendRange encodes as many entries from start to end as fit in b's capacity,
// and returns how many that is.
func (l *inputLog) appendRange(b []byte, player, start, end int) (_ []byte, count int) {
	var buffer [input.MaxPackedChangeSize]byte
	for tick := start; tick < end; tick++ {
		change := l.getEntry(player, tick).AppendChange(buffer[:0], l.getEntry(player, tick-1))
		if len(b)+len(change) > cap(b) {
			break
		}
		b, count = append(b, change...), count+1
	}
	return b, count
}

// readRange decodes count entries from tick start, and appends those that are new
// and before tick limit. A range that does not adjoin the stream is skipped.
func (l *inputLog) readRange(data []byte, player, start, count, limit int) (valid bool) {
	if start > l.counts[player] || start <= l.counts[player]-logLength+1 {
		return true
	}
	entry := *l.getEntry(player, start-1)
	for tick := start; tick < min(start+count, limit); tick++ {
		var err error
		if data, err = entry.ApplyChange(data); err != nil {
			return false
		}
		if tick == l.counts[player] {
			l.append(player, &entry)
		}
	}
	return true
}
