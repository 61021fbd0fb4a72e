// Peer is Ebitengine's side of the drawing benchmarks. bench/draw builds it,
// runs every technique of a row, and reports the fastest.
package main

import "github.com/akgl-go/akgl/bench/harness/ebitengine"

// techniquesByRow is filled by each file's init function.
var techniquesByRow = map[string][]ebitengine.Technique{}

func main() { ebitengine.Main(techniquesByRow) }
