package schema

import (
	"github.com/akgl-go/akgl/engine/input"
	"go.yaml.in/yaml/v3"
)

var netplayKeys = []string{"players", "spectators", "rollback_ticks", "input_delay", "max_save_bytes", "mouse"}

const (
	maxSpectators       = 64
	maxRollbackTicks    = 60
	maxInputDelay       = 30
	defaultMaxSaveBytes = 16 << 20
	minMaxSaveBytes     = 1 << 10
	maxMaxSaveBytes     = 1 << 30
)

// Netplay is the netplay: block. Players is 0 if there is none.
type Netplay struct {
	Players, Spectators       int
	RollbackTicks, InputDelay int
	MaxSaveBytes              int
	Mouse                     bool
}

func (p *parser) readNetplay(d *document, n *yaml.Node) {
	if n == nil {
		return
	}
	p.requireEngine(d, n, "netplay")
	b := d.readBlock(n, "netplay", netplayKeys)
	netplay := Netplay{
		Players:       d.readCount(b["players"], "netplay.players", 2, input.MaxPlayers, max(2, p.schema.Input.Map.Players)),
		Spectators:    d.readCount(b["spectators"], "netplay.spectators", 0, maxSpectators, 4),
		RollbackTicks: d.readCount(b["rollback_ticks"], "netplay.rollback_ticks", 1, maxRollbackTicks, 8),
		InputDelay:    d.readCount(b["input_delay"], "netplay.input_delay", 0, maxInputDelay, 2),
		MaxSaveBytes:  defaultMaxSaveBytes,
		Mouse:         d.readBool(b["mouse"], "netplay.mouse", true),
	}
	if size := b["max_save_bytes"]; size != nil {
		diagnosticCount := len(p.diagnostics)
		netplay.MaxSaveBytes = d.readByteSize(size, "netplay.max_save_bytes")
		if len(p.diagnostics) == diagnosticCount && (netplay.MaxSaveBytes < minMaxSaveBytes || netplay.MaxSaveBytes > maxMaxSaveBytes) {
			d.reportError(size, "netplay.max_save_bytes is %s; expected %s to %s", describeNode(size), FormatBytes(minMaxSaveBytes), FormatBytes(maxMaxSaveBytes))
		}
	}
	p.schema.Netplay = netplay
}
