package netplay

// MaxPacketSize is the maximum length of a packet, in bytes. It fits the path MTU
// of IPv6 and of common relays.
const MaxPacketSize = 1200

// An Address identifies a peer to a [GetTransport], which defines its contents: for
// example, a platform's user ID.
type Address [32]byte

// A Transport carries datagrams. It may lose, duplicate and reorder them, and need
// not authenticate them. Its methods run in frames, and must neither block nor
// allocate.
type Transport interface {
	// Send sends a packet, or drops it. It must not keep packet.
	Send(to Address, packet []byte)
	// Receive copies the next packet that has arrived into buffer. size is the
	// packet's full length, even if that exceeds the buffer's.
	Receive(buffer []byte) (size int, from Address, ok bool)
	// Close frees the transport. It may block and allocate.
	Close() error
}

// A datagram is a packet in a transport's queue.
type datagram struct {
	from Address
	size int
	data [MaxPacketSize]byte
}

func (d *datagram) set(from Address, packet []byte) {
	d.from, d.size = from, len(packet)
	copy(d.data[:], packet)
}

func (d *datagram) copyTo(buffer []byte) (size int, from Address, ok bool) {
	copy(buffer, d.data[:min(d.size, MaxPacketSize)])
	return d.size, d.from, true
}
