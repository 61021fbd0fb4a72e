// Package akgl is a game engine whose memory is declared up front.
//
// A game lists its object types and pool sizes in akgl.yaml. The akglgen
// command turns that into typed pools, and package engine runs every frame
// out of them without allocating. This package holds only the version.
package akgl

// Version is this release of akgl, in semver form. akglgen prints it, and
// every save records it.
const Version = "0.1.0"
