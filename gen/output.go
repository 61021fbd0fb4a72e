package gen

import (
	"bytes"
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"
)

// chunkSize is how many declarations are formatted together. Formatting is most
// of the work and its trees most of the memory, so each chunk is formatted as a
// file of its own, on any free core, while the next is being built.
const chunkSize = 256

// An output collects the top-level declarations of the generated file.
type output struct {
	pkg         *goPackage
	file        *jen.File // the current chunk
	count       int       // of declarations in it
	usedImports map[string]bool

	chunks      []*chunk
	workerSlots chan struct{}
	pending     sync.WaitGroup
}

// A chunk is a run of formatted declarations, and the paths that they import.
type chunk struct {
	code    []byte
	imports []string
	err     error
}

func newOutput(pkg *goPackage) *output {
	return &output{pkg: pkg, usedImports: map[string]bool{}, workerSlots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// startDeclaration starts a declaration. The one before it must be complete.
func (o *output) startDeclaration() *jen.Statement {
	if o.count == chunkSize {
		o.flush()
	}
	if o.file == nil {
		o.file = jen.NewFile(o.pkg.name)
		for _, importPath := range imports {
			o.file.ImportName(importPath, path.Base(importPath))
			if alias := o.getImportAlias(importPath); alias != "" {
				o.file.ImportAlias(importPath, alias)
			}
		}
	}
	o.count++
	return o.file.Line()
}

// addFormatted adds declarations that are already in gofmt's style.
func (o *output) addFormatted(code []byte) {
	o.flush()
	o.chunks = append(o.chunks, &chunk{code: code})
}

// qualify returns the text that refers to name in another package, and imports it.
func (o *output) qualify(importPath, name string) string {
	o.usedImports[importPath] = true
	return cmp.Or(o.getImportAlias(importPath), path.Base(importPath)) + "." + name
}

// getImportAlias returns another name for an import if the package declares its own.
func (o *output) getImportAlias(importPath string) string {
	if _, taken := o.pkg.declared[path.Base(importPath)]; taken {
		return privatePrefix + path.Base(importPath)
	}
	return ""
}

// flush formats the current chunk on another goroutine, once a worker slot is free.
func (o *output) flush() {
	if o.file == nil {
		return
	}
	file, p := o.file, new(chunk)
	o.file, o.count, o.chunks = nil, 0, append(o.chunks, p)
	o.workerSlots <- struct{}{}
	o.pending.Go(func() {
		p.err = p.format(file)
		<-o.workerSlots
	})
}

func (p *chunk) format(file *jen.File) error {
	var src bytes.Buffer
	if err := file.Render(&src); err != nil {
		return err
	}
	top, err := parser.ParseFile(token.NewFileSet(), "", src.Bytes(), parser.ImportsOnly)
	if err != nil {
		return err
	}
	end := top.Name.End()
	for _, decl := range top.Decls {
		end = decl.End()
	}
	for _, spec := range top.Imports {
		p.imports = append(p.imports, strings.Trim(spec.Path.Value, `"`))
	}
	p.code = src.Bytes()[end-top.FileStart+token.Pos(len("\n")):]
	return nil
}

// finish returns the whole file.
func (o *output) finish() ([]byte, error) {
	o.flush()
	o.pending.Wait()
	var err error
	var code [][]byte
	for _, p := range o.chunks {
		err, code = cmp.Or(err, p.err), append(code, p.code)
		for _, importPath := range p.imports {
			o.usedImports[importPath] = true
		}
	}
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // The rest is the whole source.
		return nil, fmt.Errorf("akglgen made invalid Go, which is a bug in it: %s", cause)
	}
	top := fmt.Appendf(nil, "%s\n\npackage %s\n\nimport (\n", header, o.pkg.name)
	for _, importPath := range slices.Sorted(maps.Keys(o.usedImports)) {
		top = fmt.Appendf(top, "\t%s\n", strings.TrimSpace(o.getImportAlias(importPath)+" "+strconv.Quote(importPath)))
	}
	return slices.Concat(append(top, ")\n"...), slices.Concat(code...)), nil
}
