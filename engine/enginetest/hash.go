package enginetest

import (
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

// PinHash writes the world's hash to the file at path, for [Play.CheckHash].
// Call it at the end of a recording, and commit the file with the replay. It
// stops the test if the file cannot be written.
func (p *Play) PinHash(path string) {
	p.t.Helper()
	if err := atomicfile.WriteBytes(path, []byte(p.formatHash()+"\n")); err != nil {
		p.t.Fatalf("pinning the world's hash: %v", err)
	}
}

// CheckHash fails the test unless the world's hash is the one that
// [Play.PinHash] wrote to path. A missing file is a failure too.
func (p *Play) CheckHash(path string) {
	p.t.Helper()
	text, err := assetfs.ReadTextFile(path)
	if err != nil {
		p.t.Errorf("reading the pinned hash: %v", err)
	} else if actual, expected := p.formatHash(), strings.TrimSpace(string(text)); !strings.EqualFold(actual, expected) {
		p.t.Errorf("the world's hash is %s, but %s pins %s; if the game was meant to change, pin it again", actual, path, expected)
	}
}

func (p *Play) formatHash() string { return fmt.Sprintf("%016x", p.world.Declaration().Saves.Hash()) }
