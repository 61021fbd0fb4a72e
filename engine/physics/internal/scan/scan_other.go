//go:build !amd64 || purego

package scan

import "github.com/akgl-go/akgl/generated"

const hasVectorCode = false

func findCandidateVector(r *Region, actors []generated.Actor) int {
	return r.findCandidateScalar(actors)
}
