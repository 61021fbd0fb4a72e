package netplay

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/akgl-go/akgl/engine/rollback"
)

// protocolVersion changes with the format of any packet or message.
const protocolVersion = 1

// maxHeaderSize limits a message's JSON, in bytes.
const maxHeaderSize = 4 << 20

// A message is sent reliably, as one line of JSON and then any save, all compressed.
// Exactly one of its pointers is set. Handling a message counts as loading.
type message struct {
	Request   *joinRequest  `json:",omitzero"`
	Welcome   *welcome      `json:",omitzero"`
	Rejection *rejection    `json:",omitzero"`
	Desync    *desyncReport `json:",omitzero"`
	save      []byte
}

// A joinRequest is a client's first message.
type joinRequest struct {
	Fingerprint rollback.Fingerprint
	PeerID      string
	PlayerCount int // 0 for a spectator
}

// A welcome admits a client. Its save is the world after TickCount ticks.
type welcome struct {
	Fingerprint rollback.Fingerprint
	Players     []int // those that the client will control
	TickCount   int
	Variables   rollback.Variables
	// LastInputs has each player's entry for the tick before, as a change from zero.
	LastInputs [][]byte
}

// A rejection refuses a client.
type rejection struct {
	Incompatible bool
	Reason       string
}

// A desyncReport's save is the sender's world after Tick, unless it no longer has that.
type desyncReport struct{ Tick int }

func (m *message) encode() []byte {
	var buffer bytes.Buffer
	// The level is valid, the header has no unencodable value, and a Buffer does not fail.
	writer, _ := flate.NewWriter(&buffer, flate.BestSpeed)
	_ = json.NewEncoder(writer).Encode(m)
	_, _ = writer.Write(m.save)
	_ = writer.Close()
	return buffer.Bytes()
}

func decodeMessage(data []byte, maxSaveBytes int) (*message, error) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), int64(maxHeaderSize+maxSaveBytes+1)))
	header, save, _ := bytes.Cut(data, []byte("\n"))
	if err == nil && (len(header) >= maxHeaderSize || len(save) > maxSaveBytes) {
		err = errors.New("it exceeds netplay.max_save_bytes")
	}
	m := &message{save: save}
	if err == nil {
		err = json.Unmarshal(header, m)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: its message is invalid: %w", ErrProtocol, err)
	}
	return m, nil
}

// getMaxMessageSize allows for compression that enlarges its input slightly.
func getMaxMessageSize(maxSaveBytes int) int { return maxHeaderSize + maxSaveBytes + maxSaveBytes/64 }
