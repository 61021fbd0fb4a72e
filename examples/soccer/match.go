package main

import (
	"errors"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	tickRate     = 60
	matchTicks   = 120 * tickRate
	kickoffTicks = 90
	goalTicks    = 150
	winningScore = 5
	gravity      = 1100 // pixels per second squared
)

// A game is the world and its assets. All state that a tick reads is in the
// world's pools, so a snapshot restores the match exactly.
type game struct {
	*World
	graphics  graphics
	sounds    sounds
	hitBuffer [64]physics.Hit // scratch memory for one query
}

func newConfig(w *World) engine.Config {
	s := &game{World: w}
	return engine.Config{
		World:      w,
		Properties: engine.Properties{Width: art.Width, Height: art.Height, Filter: draw.Linear, Gravity: geom.V(0, gravity)},
		Load: func(g *engine.Game, l *engine.Loader) error {
			g.Camera.Center = art.Screen.Center()
			s.graphics.load(l)
			return errors.Join(defineColliders(g.Physics), s.sounds.load())
		},
		Start:     s.start,
		Update:    s.update,
		OnContact: s.handleContact,
		Draw:      s.draw,
	}
}

func (w *World) getMatch() *Match {
	_, match := w.Match.First()
	return match
}

func (w *World) getBall() *engine.Actor {
	h, _ := w.Ball.First()
	return w.Ball.Actor(h)
}

// getAttackDirection returns the sign of X at the goal in which t scores.
func (t Team) getAttackDirection() float32 { return 1 - 2*float32(t) }

func (s *game) start(g *engine.Game) error {
	if _, _, err := s.Match.Spawn(); err != nil {
		return err
	}
	return s.resetField(g)
}

// resetField replaces every actor. Releasing an actor removes its joints.
func (s *game) resetField(g *engine.Game) error {
	s.Actor.Clear()
	return errors.Join(s.spawnArena(), s.spawnBall(g), s.spawnCar(g, TeamBlue), s.spawnCar(g, TeamOrange), s.spawnProps(g))
}

func (s *game) setPhase(g *engine.Game, phase Phase) error {
	match := s.getMatch()
	match.Phase, match.PhaseTicks = phase, 0
	if phase == PhaseKickoff {
		return s.resetField(g)
	}
	return nil
}

// update runs first in every tick. The cars' Update methods follow.
func (s *game) update(g *engine.Game) error {
	match, start := s.getMatch(), false
	for team := range match.Human {
		player := g.Input.Player(team)
		if readControls(player) != (controls{}) {
			match.Human[team], start = true, start || match.Phase == PhaseTitle
		}
		start = start || player.Pressed(ActionStart)
		if player.Joined() || player.Left() { // Online, the bot stands in for a player who has left.
			match.Human[team] = player.Connected()
		}
	}
	switch {
	case g.Input.Player(0).Joined(), start && (match.Phase == PhaseTitle || match.Phase == PhaseFinished):
		*match = Match{Human: match.Human, ClockTicks: matchTicks}
		g.Paused = false
		return s.setPhase(g, PhaseKickoff)
	case start:
		match.Paused = !match.Paused
	}
	if g.Paused = match.Paused; g.Paused {
		return nil
	}
	match.PhaseTicks++
	match.Shake *= 0.88
	g.Camera.Shake = geom.Polar(match.Shake, 2.4*float32(match.PhaseTicks))
	return s.advancePhase(g, match)
}

func (s *game) advancePhase(g *engine.Game, match *Match) error {
	scorer, isGoal := s.findScorer()
	isDecided := max(match.Scores[0], match.Scores[1]) >= winningScore || match.ClockTicks == 0 && match.Scores[0] != match.Scores[1]
	switch match.Phase {
	case PhaseTitle: // The bots play behind the title.
		if isGoal {
			s.celebrateGoal(g, scorer)
			return s.resetField(g)
		}
	case PhaseKickoff:
		if match.PhaseTicks == kickoffTicks {
			g.Audio.Play(s.sounds.whistle)
			return s.setPhase(g, PhasePlaying)
		}
		if match.PhaseTicks%(kickoffTicks/3) == 1 {
			g.Audio.Play(s.sounds.countdown)
		}
	case PhasePlaying:
		match.ClockTicks = max(match.ClockTicks-1, 0)
		if isGoal {
			match.Scores[scorer]++
			match.LastScorer = scorer
			s.celebrateGoal(g, scorer)
			return s.setPhase(g, PhaseGoal)
		}
		if isDecided {
			g.Audio.Play(s.sounds.whistle)
			return s.setPhase(g, PhaseFinished)
		}
	case PhaseGoal:
		if match.PhaseTicks == goalTicks && isDecided {
			return s.setPhase(g, PhaseFinished)
		}
		if match.PhaseTicks == goalTicks {
			return s.setPhase(g, PhaseKickoff)
		}
	case PhaseFinished:
		if match.PhaseTicks%20 == 0 {
			s.emitSparks(g, g.Random.In(geom.R(-450, -520, 900, 220)), 60, 260, art.TeamColors[match.getLeader()])
		}
	}
	return nil
}

func (m *Match) getLeader() Team {
	if m.Scores[TeamOrange] > m.Scores[TeamBlue] {
		return TeamOrange
	}
	return TeamBlue
}

// findScorer reports whether the whole ball has crossed a goal line.
func (w *World) findScorer() (Team, bool) {
	for _, team := range [...]Team{TeamBlue, TeamOrange} {
		if w.getBall().Pos.X*team.getAttackDirection() > art.GoalLine+art.BallRadius {
			return team, true
		}
	}
	return 0, false
}

// celebrateGoal sets off an explosion at the ball, which throws nearby bodies.
func (s *game) celebrateGoal(g *engine.Game, scorer Team) {
	const blastRadius, blastSpeed = 420, 700
	center := s.getBall().Pos
	for _, hit := range g.Physics.AppendWithinRadius(s.hitBuffer[:0], center, blastRadius, physics.Filter{Mask: LayerBlue | LayerOrange | LayerProp}) {
		a := s.Actor.Get(hit.Actor)
		direction := a.Pos.Sub(center).Unit().Add(geom.V(0, -0.7))
		g.Physics.ApplyImpulse(a, direction.Scale(a.Body.Mass*blastSpeed*(1-hit.Distance/blastRadius)), a.Pos)
	}
	s.emitSparks(g, center, 220, 750, art.TeamColors[scorer])
	s.getMatch().Shake = 12
	g.Audio.Play(s.sounds.goal)
}

// handleContact gives hits their sound and sparks, and releases a prop from a
// joint that has broken.
func (s *game) handleContact(g *engine.Game, event *physics.Event) error {
	const minAudibleImpulse, minSparkImpulse = 150, 1100
	for _, e := range event.Sides() {
		if _, prop := s.Prop.Of(e.A); prop != nil && e.Joint != (physics.JointHandle{}) {
			prop.JointCount--
			s.emitSparks(g, s.Actor.Get(e.A).Pos, 14, 260, prop.Color)
			playAt(g, s.sounds.shatter, s.Actor.Get(e.A).Pos, 1)
		}
		if _, ball := s.Ball.Of(e.A); ball != nil && e.Began && e.Impulse > minAudibleImpulse {
			playAt(g, s.sounds.kick, e.Point, min(e.Impulse/minSparkImpulse, 1.2))
			if e.Impulse > minSparkImpulse {
				s.emitSparks(g, e.Point, 10, 320, art.White)
				s.getMatch().Shake = max(s.getMatch().Shake, 3)
			}
		}
	}
	return nil
}
