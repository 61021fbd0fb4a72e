package netplay

import "time"

const (
	chunkSize = 1100
	// transferWindow is how many chunks may be sent past the first unacknowledged one.
	transferWindow = 512

	// A sender's rate, in chunks a second, doubles while few chunks are lost and
	// halves when more than a quarter are.
	initialChunkRate, minChunkRate, maxChunkRate = 240, 60, 4000
	maxChunkBurst                                = 128
)

func countChunks(size int) int { return (size + chunkSize - 1) / chunkSize }

// A sender delivers one message at a time reliably, by selective repeat. Starting a
// message abandons the previous one.
type sender struct {
	id   int
	data []byte
	base int // the count of leading chunks that are acknowledged
	// window is a ring of the chunks from base on.
	window [transferWindow]chunkState

	rate, budget           float64
	sentCount, resentCount int // since the rate last changed
	rateChanged            time.Duration
}

type chunkState struct {
	sent, acknowledged bool
	sentAt             time.Duration
}

func (s *sender) start(data []byte) { *s = sender{id: s.id + 1, data: data, rate: initialChunkRate} }

func (s *sender) isDone() bool { return s.base >= countChunks(len(s.data)) }

// refillBudget allows more chunks for the time that has elapsed.
func (s *sender) refillBudget(now, elapsed, timeout time.Duration) {
	if now-s.rateChanged > timeout && s.sentCount > 0 {
		if 4*s.resentCount > s.sentCount {
			s.rate = max(s.rate/2, minChunkRate)
		} else {
			s.rate = min(s.rate*2, maxChunkRate)
		}
		s.sentCount, s.resentCount, s.rateChanged = 0, 0, now
	}
	s.budget = min(s.budget+s.rate*elapsed.Seconds(), maxChunkBurst)
}

// appendChunk appends the first chunk that is unsent, or has gone unacknowledged
// for timeout. ok is false if there is none, or no budget.
func (s *sender) appendChunk(b []byte, now, timeout time.Duration) (_ []byte, ok bool) {
	for index := s.base; s.budget >= 1 && index < min(s.base+transferWindow, countChunks(len(s.data))); index++ {
		chunk := &s.window[index%transferWindow]
		if chunk.acknowledged || chunk.sent && now-chunk.sentAt < timeout {
			continue
		}
		if s.budget, s.sentCount = s.budget-1, s.sentCount+1; chunk.sent {
			s.resentCount++
		}
		chunk.sent, chunk.sentAt = true, now
		b = appendNumber(appendNumber(appendNumber(b, s.id), len(s.data)), index)
		return append(b, s.data[index*chunkSize:min((index+1)*chunkSize, len(s.data))]...), true
	}
	return b, false
}

// readAcknowledgment reads what [receiver.appendAcknowledgment] wrote.
func (s *sender) readAcknowledgment(r *reader) {
	id, base := r.readNumber(), r.readNumber()
	bitmap := r.readBytes(transferWindow / 8)
	if r.failed || id != s.id || base < s.base || base > min(s.base+transferWindow, countChunks(len(s.data))) {
		return
	}
	for ; s.base < base; s.base++ {
		s.window[s.base%transferWindow] = chunkState{}
	}
	for offset := range transferWindow {
		if bitmap[offset/8]>>(offset%8)&1 != 0 {
			s.window[(base+offset)%transferWindow].acknowledged = true
		}
	}
	if s.isDone() {
		s.data, s.base = nil, 0
	}
}

// A receiver reassembles a sender's messages.
type receiver struct {
	id, size            int
	data                []byte // nil once it has been taken
	base                int    // the count of leading chunks that have arrived
	window              [transferWindow]bool
	needsAcknowledgment bool
}

// start allocates the buffer of a new message.
func (r *receiver) start(id, size int) { *r = receiver{id: id, size: size, data: make([]byte, size)} }

// addChunk reports whether the chunk is consistent with the current message.
func (r *receiver) addChunk(size, index int, chunk []byte) (valid bool) {
	if size != r.size || index >= countChunks(size) || len(chunk) != min(chunkSize, size-index*chunkSize) {
		return false
	}
	if r.needsAcknowledgment = true; index < r.base || index >= r.base+transferWindow {
		return true
	}
	copy(r.data[index*chunkSize:], chunk)
	for r.window[index%transferWindow] = true; r.window[r.base%transferWindow]; r.base++ {
		r.window[r.base%transferWindow] = false
	}
	return true
}

func (r *receiver) isComplete() bool { return r.data != nil && r.base == countChunks(r.size) }

// takeMessage returns the complete message, once.
func (r *receiver) takeMessage() (data []byte) {
	data, r.data = r.data, nil
	return data
}

// appendAcknowledgment appends the message's ID, base, and a bitmap of the window.
func (r *receiver) appendAcknowledgment(b []byte) []byte {
	var bitmap [transferWindow / 8]byte
	for offset := range transferWindow {
		if r.window[(r.base+offset)%transferWindow] {
			bitmap[offset/8] |= 1 << (offset % 8)
		}
	}
	r.needsAcknowledgment = false
	return append(appendNumber(appendNumber(b, r.id), r.base), bitmap[:]...)
}
