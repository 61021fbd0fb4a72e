package netplay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
)

const (
	// udpQueueLength is how many packets can wait for a frame. Later ones are lost.
	udpQueueLength = 512
	// maxDatagramSize is UDP's own limit. Reading with a smaller buffer is an
	// error on Windows, which would allocate.
	maxDatagramSize = 1 << 16
)

// A UDPTransport is a [GetTransport] over a UDP socket. A goroutine reads the socket
// into a fixed queue.
type UDPTransport struct {
	socket *net.UDPConn
	done   chan struct{}

	queue                 [udpQueueLength]datagram // a ring with one writer and one reader
	readCount, writeCount atomic.Uint64

	// Send makes the system call itself, since package net allocates its errors.
	rawSocket   syscall.RawConn
	sendPending func(descriptor uintptr)
	packet      []byte
	destination syscall.Sockaddr
	isIPv6      bool
	ipv4        syscall.SockaddrInet4
	ipv6        syscall.SockaddrInet6
}

// ListenUDP opens a UDP socket at address, such as ":7777" for every interface.
// Port 0 selects a free one.
func ListenUDP(address string) (*UDPTransport, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("netplay: the address %q is invalid; expected host:port or :port: %w", address, err)
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, fmt.Errorf("netplay: %w", err)
	}
	t := &UDPTransport{socket: socket, done: make(chan struct{})}
	if t.rawSocket, err = socket.SyscallConn(); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	t.isIPv6 = t.GetLocalAddress().Addr().Is6()
	t.sendPending = func(descriptor uintptr) {
		_ = syscall.Sendto(socketHandle(descriptor), t.packet, 0, t.destination) // A failure is packet loss.
	}
	go t.readPackets(make([]byte, maxDatagramSize))
	return t, nil
}

// ResolveUDP returns the Address of a host:port, for a [UDPGetTransport].
func ResolveUDP(address string) (Address, error) {
	remote, err := net.ResolveUDPAddr("udp", address)
	if err == nil && (remote.Port == 0 || remote.IP == nil || remote.IP.IsUnspecified()) {
		err = errors.New("it lacks a host or a port")
	}
	if err != nil {
		return Address{}, fmt.Errorf("netplay: cannot join %q; expected host:port: %w", address, err)
	}
	return encodeAddress(remote.AddrPort()), nil
}

func encodeAddress(endpoint netip.AddrPort) (a Address) {
	*(*[16]byte)(a[:16]) = endpoint.Addr().As16()
	binary.BigEndian.PutUint16(a[16:], endpoint.Port())
	return a
}

func decodeAddress(a Address) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom16([16]byte(a[:16])).Unmap(), binary.BigEndian.Uint16(a[16:]))
}

// LocalAddress returns the address that the socket is bound to.
func (t *UDPTransport) GetLocalAddress() netip.AddrPort {
	endpoint := t.socket.LocalAddr().(*net.UDPAddr).AddrPort()
	return netip.AddrPortFrom(endpoint.Addr().Unmap(), endpoint.Port())
}

func (t *UDPTransport) readPackets(buffer []byte) {
	defer close(t.done)
	for {
		size, from, err := t.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if count := t.writeCount.Load(); err == nil && count-t.readCount.Load() < udpQueueLength {
			t.queue[count%udpQueueLength].set(encodeAddress(from), buffer[:size])
			t.writeCount.Store(count + 1)
		}
	}
}

// Send implements [GetTransport].
func (t *UDPTransport) Send(to Address, packet []byte) {
	switch endpoint := decodeAddress(to); {
	case t.isIPv6:
		t.ipv6.Addr, t.ipv6.Port, t.destination = endpoint.Addr().As16(), int(endpoint.Port()), &t.ipv6
	case endpoint.Addr().Is4():
		t.ipv4.Addr, t.ipv4.Port, t.destination = endpoint.Addr().As4(), int(endpoint.Port()), &t.ipv4
	default:
		return
	}
	t.packet = packet
	_ = t.rawSocket.Control(t.sendPending) // It fails only after Close.
	t.packet = nil
}

// Receive implements [GetTransport].
func (t *UDPTransport) Receive(buffer []byte) (size int, from Address, ok bool) {
	count := t.readCount.Load()
	if count == t.writeCount.Load() {
		return 0, from, false
	}
	defer t.readCount.Store(count + 1)
	return t.queue[count%udpQueueLength].copyTo(buffer)
}

// Close closes the socket, and waits for its goroutine.
func (t *UDPTransport) Close() error {
	err := t.socket.Close()
	<-t.done
	return err
}
