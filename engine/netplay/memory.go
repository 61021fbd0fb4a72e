package netplay

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"
)

// Conditions are the faults of a simulated link, in each direction.
type Conditions struct {
	// Latency is the one-way delay: half the ping.
	Latency time.Duration
	// Jitter adds a uniform random delay from 0 to this.
	Jitter time.Duration
	// Loss, Duplication and Reordering are probabilities from 0 to 1. A reordered
	// packet is delayed by a further [ReorderingDelay].
	Loss, Duplication, Reordering float64
}

// ReorderingDelay is long enough for later packets to overtake a reordered one.
const ReorderingDelay = 50 * time.Millisecond

// memoryQueueLength is how many packets can be on their way to one MemoryTransport.
const memoryQueueLength = 2048

// A MemoryNetwork connects peers in one goroutine, for tests. It has a clock of its
// own, so the same seed and the same calls give the same faults.
type MemoryNetwork struct {
	// Conditions apply to the packets sent from now on.
	Conditions Conditions

	random     *rand.Rand
	now        time.Duration
	transports []*MemoryTransport
}

// NewMemoryNetwork returns a network with no peers.
func NewMemoryNetwork(seed uint64, conditions Conditions) *MemoryNetwork {
	return &MemoryNetwork{Conditions: conditions, random: rand.New(rand.NewPCG(seed, 0))}
}

// Advance moves the network's clock. Call it once for each round of the peers' frames.
func (n *MemoryNetwork) Advance(elapsed time.Duration) { n.now += elapsed }

// NewTransport adds a peer.
func (n *MemoryNetwork) NewTransport() *MemoryTransport {
	t := &MemoryTransport{network: n, datagrams: make([]datagram, memoryQueueLength), inFlight: make([]delivery, 0, memoryQueueLength)}
	for i := range t.datagrams {
		t.free = append(t.free, &t.datagrams[i])
	}
	n.transports = append(n.transports, t)
	binary.LittleEndian.PutUint64(t.address[:], uint64(len(n.transports)))
	return t
}

// A MemoryTransport is one peer's [GetTransport] on a [MemoryNetwork].
type MemoryTransport struct {
	// Offline loses every packet sent to or by the peer while it is set.
	Offline bool

	network   *MemoryNetwork
	address   Address
	datagrams []datagram
	free      []*datagram
	inFlight  []delivery // in order of arrival time
}

type delivery struct {
	time     time.Duration
	datagram *datagram
}

// Address returns the address at which other peers reach t.
func (t *MemoryTransport) GetAddress() Address { return t.address }

// Send implements [GetTransport].
func (t *MemoryTransport) Send(to Address, packet []byte) {
	n, index := t.network, binary.LittleEndian.Uint64(to[:])-1
	if index >= uint64(len(n.transports)) || t.Offline || n.transports[index].Offline || n.random.Float64() < n.Conditions.Loss {
		return
	}
	n.transports[index].enqueue(t.address, packet)
	if n.random.Float64() < n.Conditions.Duplication {
		n.transports[index].enqueue(t.address, packet)
	}
}

func (t *MemoryTransport) enqueue(from Address, packet []byte) {
	if len(t.free) == 0 {
		return
	}
	n := t.network
	d := delivery{n.now + n.Conditions.Latency + time.Duration(n.random.Float64()*float64(n.Conditions.Jitter)), t.free[len(t.free)-1]}
	if n.random.Float64() < n.Conditions.Reordering {
		d.time += ReorderingDelay
	}
	t.free = t.free[:len(t.free)-1]
	d.datagram.set(from, packet)
	index := len(t.inFlight)
	for index > 0 && t.inFlight[index-1].time > d.time {
		index--
	}
	t.inFlight = slices.Insert(t.inFlight, index, d)
}

// Receive implements [GetTransport].
func (t *MemoryTransport) Receive(buffer []byte) (size int, from Address, ok bool) {
	if len(t.inFlight) == 0 || t.inFlight[0].time > t.network.now {
		return 0, from, false
	}
	d := t.inFlight[0].datagram
	t.inFlight, t.free = slices.Delete(t.inFlight, 0, 1), append(t.free, d)
	return d.copyTo(buffer)
}

// Close makes t offline.
func (t *MemoryTransport) Close() error {
	t.Offline = true
	return nil
}
