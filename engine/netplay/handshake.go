package netplay

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"time"
)

// The first byte of a packet. A client sends hello until it gets a challenge, and
// then join until it gets a sealed packet.
const (
	packetHello byte = iota + 1
	packetChallenge
	packetJoin
	packetSealed
)

const (
	nonceSize = 16
	tagSize   = 16
	// A cookie is the host's time and a tag that binds it to a nonce and an address.
	cookieSize = 8 + tagSize
	// Every handshake packet has the type, the client's nonce, a cookie and a tag,
	// so a reply is never larger than its request.
	handshakeSize = 1 + nonceSize + cookieSize + tagSize

	cookieLifetime = 10 * time.Second
	// maxRecentJoins limits the joins within one cookieLifetime.
	maxRecentJoins = 256

	// A secret may be a password, so deriving the key is made slow for a guesser.
	// The salt is not the game's URI: a peer of another game must be able to
	// authenticate, to be told what differs.
	keySalt       = "akgl netplay"
	keyIterations = 200_000
)

// A ticket identifies one connection, and is the salt of its keys.
type ticket struct {
	nonce  [nonceSize]byte
	cookie [cookieSize]byte
}

// An authenticator signs and checks handshake packets. It does not allocate.
type authenticator struct {
	matchKey  []byte
	packetMAC hash.Hash // keyed by matchKey
	cookieMAC hash.Hash // keyed by a secret of this process
	sum       [sha256.Size]byte
	scratch   [8 + nonceSize + len(Address{})]byte
	packet    [handshakeSize]byte

	// recentJoins is a ring of the accepted tickets, so that none is accepted twice.
	recentJoins [maxRecentJoins]recentJoin
	joinCount   int
}

type recentJoin struct {
	nonce  [nonceSize]byte
	expiry time.Duration
}

func newAuthenticator(secret string) (*authenticator, error) {
	key, err := pbkdf2.Key(sha256.New, secret, []byte(keySalt), keyIterations, sha256.Size)
	if err != nil {
		return nil, err
	}
	a := &authenticator{matchKey: key, packetMAC: hmac.New(sha256.New, key), cookieMAC: hmac.New(sha256.New, []byte(rand.Text()))}
	a.computeTag(a.packetMAC, nil) // A MAC allocates at its first Reset.
	a.computeTag(a.cookieMAC, nil)
	return a, nil
}

// computeTag returns a tag that is valid until the next call.
func (a *authenticator) computeTag(mac hash.Hash, data []byte) []byte {
	mac.Reset()
	mac.Write(data)
	return mac.Sum(a.sum[:0])[:tagSize]
}

// buildPacket returns a packet that is valid until the next call.
func (a *authenticator) buildPacket(kind byte, t ticket) []byte {
	packet := append(append(append(a.packet[:0], kind), t.nonce[:]...), t.cookie[:]...)
	return append(packet, a.computeTag(a.packetMAC, packet)...)
}

func (a *authenticator) parsePacket(packet []byte) (t ticket, result verdict) {
	if len(packet) != handshakeSize {
		return t, malformed
	}
	body := packet[:handshakeSize-tagSize]
	if !hmac.Equal(packet[len(body):], a.computeTag(a.packetMAC, body)) {
		return t, forged
	}
	return ticket{[nonceSize]byte(body[1:]), [cookieSize]byte(body[1+nonceSize:])}, accepted
}

// makeCookie lets the host keep no state until a client has shown that it
// receives at its address.
func (a *authenticator) makeCookie(nonce [nonceSize]byte, address Address, issued time.Duration) (cookie [cookieSize]byte) {
	data := append(append(binary.LittleEndian.AppendUint64(a.scratch[:0], uint64(issued)), nonce[:]...), address[:]...)
	copy(cookie[copy(cookie[:], data[:8]):], a.computeTag(a.cookieMAC, data))
	return cookie
}

// redeemTicket accepts a ticket that the host issued recently to address, once.
func (a *authenticator) redeemTicket(t ticket, address Address, now time.Duration) verdict {
	issued := time.Duration(binary.LittleEndian.Uint64(t.cookie[:]))
	expected := a.makeCookie(t.nonce, address, issued)
	oldest := &a.recentJoins[a.joinCount%maxRecentJoins]
	if !hmac.Equal(t.cookie[:], expected[:]) || now >= issued+cookieLifetime || a.hasJoined(t.nonce) || now < oldest.expiry {
		return replayed
	}
	*oldest = recentJoin{t.nonce, now + cookieLifetime}
	a.joinCount++
	return accepted
}

func (a *authenticator) hasJoined(nonce [nonceSize]byte) bool {
	for i := range min(a.joinCount, maxRecentJoins) {
		if a.recentJoins[i].nonce == nonce {
			return true
		}
	}
	return false
}
