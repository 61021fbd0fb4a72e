package engine

import (
	"io"
	"strconv"

	"github.com/akgl-go/akgl/engine/report"
)

// A logger writes warnings without allocating.
type logger struct {
	out    io.Writer
	buffer [1024]byte
}

// beginLine returns the prefix of a line, for the caller to append to.
func (l *logger) beginLine() []byte { return append(l.buffer[:0], "akgl: "...) }

func (l *logger) writeLine(line []byte) {
	_, _ = l.out.Write(append(line, '\n')) // A failing log must not stop the game.
}

// writeMessage writes a message of any length as one line.
func (l *logger) writeMessage(message []byte) {
	line := l.beginLine()
	for len(line)+len(message) >= len(l.buffer) {
		n := copy(l.buffer[len(line):], message)
		_, _ = l.out.Write(l.buffer[:])
		line, message = l.buffer[:0], message[n:]
	}
	l.writeLine(append(line, message...))
}

// Warn logs an error that the game recovers from. It allocates.
func (g *Game) Warn(err error) { g.log.writeLine([]byte("akgl: " + err.Error())) }

// Frames returns how many frames have begun.
func (g *Game) Frames() int { return g.metrics.GetFrameCount() }

// FPS returns the frames in the last completed second, or 0 in the first.
func (g *Game) FPS() int {
	fps, _ := g.metrics.FPS()
	return fps
}

func (g *Game) checkFrameRate(completedSecond bool) {
	g.slowFrameLogged = g.slowFrameLogged && !completedSecond
	switch fps, ok := g.metrics.FPS(); {
	case !ok || fps >= g.Properties.MinFPS:
	case g.config.OnSlow != nil:
		g.config.OnSlow(g, fps)
	case !g.slowFrameLogged:
		g.slowFrameLogged = true
		line := strconv.AppendInt(append(g.log.beginLine(), "running slowly, at "...), int64(fps), 10)
		g.log.writeLine(append(line, " frames a second"...))
	}
}

// reportLimits reports each engine limit at its first refusal.
func (g *Game) reportLimits() {
	for c := g.metrics.Limits.TakeReached(); c != nil; c = g.metrics.Limits.TakeReached() {
		if g.config.OnLimit != nil {
			g.config.OnLimit(g, c)
		} else {
			g.log.writeLine(c.AppendMessage(g.log.beginLine()))
		}
	}
}

// Report returns the play report so far. It allocates.
func (g *Game) Report() report.Report {
	identity := g.Identity()
	r := g.metrics.BuildReport(report.Game{Name: identity.Name, Version: identity.Version, URI: identity.URI})
	r.AutosaveFailures = g.declaration.Saves.GetAutosaveFailureCount()
	r.TextShaping = g.Text.GetShapingCount()
	return r
}

func (g *Game) writeReport() error {
	if g.Properties.Report == "" {
		return nil
	}
	return g.Report().WriteFile(g.Properties.Report)
}
