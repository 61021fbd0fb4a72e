// Generator writes package kernel from one description of each kernel's
// arithmetic: AVX2 assembly, and Go that gives the same bits on any processor.
// It is a module of its own, so that no game depends on avo.
//
// Usage:
//
//	go run . OUTPUT_DIRECTORY
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run . OUTPUT_DIRECTORY")
	}
	kernels := slices.Concat(describeManifoldKernels(), describeContactKernels(), describeJointKernels(), describeCharacterKernels())
	for _, k := range kernels {
		k.eliminateDeadNodes()
	}
	writeFile := func(name string) func([]byte, error) {
		return func(source []byte, err error) {
			if err == nil {
				err = os.WriteFile(filepath.Join(os.Args[1], name), source, 0o666)
			}
			if err != nil {
				log.Fatalf("%s: %v", name, err)
			}
		}
	}
	writeFile("portable_gen.go")(emitPortable(kernels))
	writeFile("vector_gen_amd64.s")(emitAssembly(kernels))
	writeFile("vector_gen_amd64.go")(emitDeclarations(kernels, "!purego", "//go:noescape\n", ""))
	writeFile("vector_gen_other.go")(emitDeclarations(kernels, "!amd64 || purego", "", "{ panic(errNoVectorCode) }"))
}
