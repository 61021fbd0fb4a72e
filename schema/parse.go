package schema

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/akgl-go/akgl/internal/suggest"
	"go.yaml.in/yaml/v3"
)

// The keys of a schema's top level.
var (
	schemaKeys  = []string{"game", "engine", "arenas", "budget", "saves", "assets", "strings", "input", "netplay", "layers", "enums", "flags", "structs", "types", "tables", "dropped", "shrunk", "renamed", "removed"}
	builtinKeys = []string{"limits", "enums", "flags", "structs", "types"}
)

// Load reads and checks the schema at path, lists its assets directory and
// reads its sheets. The error is [Diagnostics], unless the file cannot be read.
func Load(path string) (*Schema, error) {
	src, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, src, os.DirFS(filepath.Dir(path)))
}

// readFile reads at most maxFileBytes+1 bytes, which is enough to detect an oversized file.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		for _, misnamed := range []string{strings.TrimSuffix(path, ".yaml") + ".yml", path + ".txt"} {
			if _, err := os.Stat(misnamed); err == nil {
				return nil, fmt.Errorf("%s does not exist, but %s does; rename it", path, misnamed)
			}
		}
		return nil, fmt.Errorf("%s does not exist; run akglgen in the game's directory, or start a game with akglgen init DIR", path)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a directory; name the schema itself, as in %s", path, filepath.Join(path, FileName))
	}
	return io.ReadAll(io.LimitReader(f, maxFileBytes+1))
}

// Parse checks src, which messages call file. The assets directory and the
// sheets are in dir, which may be nil if the schema names none. The error is [Diagnostics].
func Parse(file string, src []byte, dir fs.FS) (*Schema, error) {
	p := newParser(file, false)
	d := readDocument(file, src, &p.diagnostics, &p.spellChecker)
	if d == nil {
		return nil, p.diagnostics.Err()
	}
	s, top := p.schema, d.readBlock(d.root, "the schema", schemaKeys)
	if d.root.Kind != yaml.MappingNode {
		return nil, p.diagnostics.Err()
	}
	s.source, s.dir = src, dir
	s.Game = d.readGame(top["game"])
	s.ExactSaves = d.readChoice(top["saves"], "saves", "migrate", "exact") == "exact"
	if n := top["engine"]; n != nil {
		var err error
		if s.Engine, err = Builtin(); err != nil {
			return nil, err
		}
		d.readEngine(n, s.Engine)
	}
	p.reserveNames()
	p.readDeclarations(d, top)
	tableSources := p.declareDataTables(d, top["tables"])
	p.readArenas(d, top["arenas"])
	p.readLayers(d, top["layers"])
	p.readInput(d, top["input"])
	p.readNetplay(d, top["netplay"])
	p.readAssets(d, top["assets"], dir)
	p.readStrings(d, top["strings"])
	p.resolve()
	p.readDroppedAndShrunk(d, top["dropped"], top["shrunk"])
	p.readDataTables(d, tableSources)
	p.readRenames(d, top["renamed"], top["removed"])
	p.checkProfileScope()
	p.readBudget(d, top["budget"])
	return p.finish()
}

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtin returns the engine's own schema, with every limit at its default.
func Builtin() (*Schema, error) {
	p := newParser("schema/builtin", true)
	p.reserveNames()
	names, _ := fs.Glob(builtinFiles, "builtin/*.yaml") // The pattern is well formed.
	for _, name := range names {
		src, _ := builtinFiles.ReadFile(name) // It was just listed.
		if d := readDocument("schema/"+name, src, &p.diagnostics, &p.spellChecker); d != nil {
			top := d.readBlock(d.root, "the schema", builtinKeys)
			p.readDeclarations(d, top)
			p.readLimits(d, top["limits"])
		}
	}
	p.resolve()
	return p.finish()
}

// A parser builds one Schema, and continues after an error to report every one.
type parser struct {
	schema       *Schema
	builtin      bool
	diagnostics  Diagnostics
	spellChecker suggest.SpellChecker

	global, world *scope // the package's names, and World's fields and methods
	symbols       map[string]symbol
	fields        []fieldSource
}

// A symbol is the enum, struct or type that a name resolves to.
type symbol struct {
	enum   *Enum
	record *Record
	typ    *Type
}

func newParser(file string, builtin bool) *parser {
	p := &parser{schema: &Schema{File: file}, builtin: builtin, symbols: map[string]symbol{}}
	p.global, p.world = newScope(&p.diagnostics, ""), newScope(&p.diagnostics, "World.")
	return p
}

// reserveNames takes the names that package gen may emit for any schema.
func (p *parser) reserveNames() {
	p.global.reserve("declared by akglgen", "World", "NewWorld", "Arenas", "GameName", "GameVersion", "GameURI")
	p.world.reserve("declared by akglgen", "Arenas", "CopyFrom", "Declaration", "Hash", "Load", "LoadFile",
		"OnMigrate", "Pools", "ReleaseLevel", "Save", "SaveFile", "Saves", "Update")
	if engine := p.schema.Engine; engine != nil {
		for _, t := range engine.Types {
			p.world.reserve("one of the engine's own types", t.Go)
			p.symbols[t.Name] = symbol{typ: t}
		}
	}
}

// resolve runs the passes that need all declarations: field types, layouts and defaults.
func (p *parser) resolve() {
	p.checkDeclarationCount()
	p.resolveFieldTypes()
	if p.computeLayouts() {
		p.readDefaults()
	}
	p.claimHelperTypes()
}

// checkDeclarationCount rejects a schema too large for its saves to describe.
func (p *parser) checkDeclarationCount() {
	s := p.schema
	n := len(s.Types) + len(s.Structs) + len(s.Enums) + len(p.fields)
	for _, e := range s.Enums {
		n += len(e.Values)
	}
	if n > maxDeclared {
		p.diagnostics.Add(Pos{File: s.File, Line: 1, Col: 1}, "the schema declares %d types, structs, enums, fields and values, and the limit is %d", n, maxDeclared)
	}
}

func (p *parser) finish() (*Schema, error) {
	if err := p.diagnostics.Err(); err != nil {
		return nil, err
	}
	p.nameEnumCounts()
	p.schema.Idents = p.global.idents
	return p.schema, nil
}

// requireEngine reports an error about subject at n, unless the schema has an engine: block.
func (p *parser) requireEngine(d *document, n *yaml.Node, subject string) {
	if p.schema.Engine == nil {
		d.reportError(n, "%s needs the engine; add the line \"engine: {}\" to the schema", subject)
	}
}
