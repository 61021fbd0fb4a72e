package dev

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/gen"
	"github.com/akgl-go/akgl/schema"
)

// A changeSet is a batch of changed paths, sorted by what each one needs.
type changeSet struct {
	code, schema bool
	sheets       []string // relative to the schema
	assets       []string // relative to the assets directory
	assetList    bool     // an asset was added or removed, so the constants change
}

func (c changeSet) isEmpty() bool {
	return !c.code && !c.schema && !c.assetList && len(c.sheets)+len(c.assets) == 0
}

var sourceExtensions = []string{".go", ".mod", ".sum", ".work", ".s", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".syso"}

func (s *session) classifyChanges(paths []string) (changes changeSet) {
	assetsPrefix := s.getAssetsDirectory() + string(filepath.Separator)
	sheetByPath := map[string]string{}
	if s.schema != nil {
		for _, name := range s.schema.SheetFiles {
			for _, path := range s.listSheetPaths(name) {
				sheetByPath[path] = name
			}
		}
	}
	for _, path := range paths {
		assetName, isAsset := strings.CutPrefix(path, assetsPrefix)
		switch {
		case path == s.resolvePath(filepath.Base(s.SchemaFile)):
			changes.schema = true
		case sheetByPath[path] != "":
			changes.sheets = append(changes.sheets, sheetByPath[path])
		case isIgnored(filepath.Base(path)):
		case isAsset && s.getAssetsDirectory() != "":
			name := filepath.ToSlash(assetName)
			info, err := os.Stat(path)
			exists := err == nil && !info.IsDir()
			wasListed := slices.ContainsFunc(s.schema.Assets.Files, func(file schema.Decl) bool { return file.Name == name })
			wasDirectory := err != nil && slices.ContainsFunc(s.schema.Assets.Files, func(file schema.Decl) bool { return strings.HasPrefix(file.Name, name+"/") })
			if exists || wasListed { // Anything else is an editor's temporary file, which is gone again.
				changes.assets = append(changes.assets, name)
			}
			changes.assetList = changes.assetList || exists != wasListed || wasDirectory
		case filepath.Base(path) == gen.FileName || strings.HasSuffix(path, "_test.go"):
		case slices.Contains(sourceExtensions, filepath.Ext(path)), filepath.Base(path) == "akgl.lock",
			s.builder.sources != nil && s.builder.sources.embeddedFiles[path]:
			changes.code = true
		}
	}
	return changes
}
