// Package describe names objects in error messages.
package describe

import (
	"fmt"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/generated"
)

// Object returns h's type with its name or, if it has none, its slot.
func Object(p *pool.Pool, h pool.Handle) string {
	if p.Type().NameLength > 0 && len(p.Name(h)) > 0 {
		return fmt.Sprintf("%s %q", p.Type().Name, p.Name(h))
	}
	return fmt.Sprintf("%s in slot %d", p.Type().Name, h.Slot)
}

// Actor describes the object that owns an actor, or else the actor itself.
func Actor(actors *generated.ActorPool, h generated.ActorHandle) string {
	if owners, owner := actors.Core().Owner(pool.Handle(h)); owners != nil {
		return Object(owners, owner)
	}
	return Object(actors.Core(), pool.Handle(h))
}
