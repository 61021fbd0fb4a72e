package netplay

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

const (
	sealedHeaderSize = 1 + 8 // packetSealed and the sequence number
	maxPayloadSize   = MaxPacketSize - sealedHeaderSize - tagSize
	// replayWindowSize is how far behind the newest packet another may arrive.
	replayWindowSize = 1024
)

// A channel encrypts and authenticates one connection's packets with AES-GCM, and
// accepts each at most once. Only creating one allocates.
type channel struct {
	sealer, opener cipher.AEAD
	sentCount      uint64
	newest         uint64                   // the highest sequence number accepted
	window         [replayWindowSize]uint64 // the accepted sequence numbers, by their low bits
	nonce          [12]byte
	packet         [MaxPacketSize]byte
}

// newChannel derives a key for each direction from the match's key and the ticket.
func newChannel(matchKey []byte, t ticket, isHost bool) *channel {
	newCipher := func(direction string) cipher.AEAD {
		// None of these calls can fail with a 32-byte key.
		key, _ := hkdf.Key(sha256.New, matchKey, slices.Concat(t.nonce[:], t.cookie[:]), direction, 32)
		block, _ := aes.NewCipher(key)
		aead, _ := cipher.NewGCM(block)
		return aead
	}
	c := &channel{sealer: newCipher("to host"), opener: newCipher("to client")}
	if isHost {
		c.sealer, c.opener = c.opener, c.sealer
	}
	return c
}

// seal returns a packet that is valid until the next call.
func (c *channel) seal(payload []byte) []byte {
	c.sentCount++
	header := binary.LittleEndian.AppendUint64(append(c.packet[:0], packetSealed), c.sentCount)
	copy(c.nonce[:], header)
	return c.sealer.Seal(header, c.nonce[:], payload, nil)
}

// open decrypts packet in place. isNewest is false if it was overtaken by another.
func (c *channel) open(packet []byte) (payload []byte, isNewest bool, result verdict) {
	if len(packet) <= sealedHeaderSize+tagSize {
		return nil, false, malformed
	}
	copy(c.nonce[:], packet[:sealedHeaderSize])
	sequence, body := binary.LittleEndian.Uint64(packet[1:]), packet[sealedHeaderSize:]
	payload, err := c.opener.Open(body[:0], c.nonce[:], body, nil)
	if err != nil {
		return nil, false, forged
	}
	entry := &c.window[sequence%replayWindowSize]
	if sequence <= *entry {
		return nil, false, replayed
	}
	*entry, c.newest = sequence, max(c.newest, sequence)
	return payload, sequence == c.newest, accepted
}
