package schema

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/akgl-go/akgl/engine/text"
)

// CheckStrings reports each missing or invalid translation, and the characters that
// neither a font among the assets nor the built-in font has. The error is [Diagnostics].
func (s *Schema) CheckStrings() error {
	if s.Strings == nil {
		return nil
	}
	diagnostics := slices.Clone(s.Strings.diagnostics)
	builtIn, err := text.NewBuiltInFont()
	if err != nil {
		return err
	}
	fonts := []*text.Font{builtIn}
	for _, file := range s.Assets.Files {
		if !slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(path.Ext(file.Name))) {
			continue
		}
		if font, err := loadFont(s.Assets.FS, file.Name); err != nil {
			diagnostics.Add(file.Pos, "the asset %s: %v", quote(file.Name), err)
		} else {
			fonts = append(fonts, font)
		}
	}
	for i, l := range s.Strings.Table.Languages {
		checkCoverage(&diagnostics, l.Tag, s.Strings.cells[i], fonts)
	}
	return diagnostics.Err()
}

func loadFont(files fs.FS, name string) (*text.Font, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return text.NewFont(data)
}

// checkCoverage adds one diagnostic for all the characters of a language that no
// font has, at the first cell that uses one.
func checkCoverage(diagnostics *Diagnostics, tag string, cells []stringCell, fonts []*text.Font) {
	const maxListedCount = 12
	var missing []string
	var firstPos Pos
	isChecked := map[rune]bool{}
	for _, cell := range cells {
		if cell.template == nil {
			continue
		}
		for _, r := range norm.NFC.String(strings.Join(cell.template.ListTexts(tag), " ")) {
			if !isChecked[r] && text.NeedsGlyph(r) && !slices.ContainsFunc(fonts, func(f *text.Font) bool { return f.Has(r) }) {
				if missing = append(missing, fmt.Sprintf("%#U", r)); len(missing) == 1 {
					firstPos = cell.pos
				}
			}
			isChecked[r] = true
		}
	}
	if excess := len(missing) - maxListedCount; excess > 0 {
		missing = append(missing[:maxListedCount], fmt.Sprintf("and %d more", excess))
	}
	if len(missing) > 0 {
		diagnostics.Add(firstPos, "language %s uses characters that no font has: %s; add a font that has them to the assets, and pass it to SetFallbacks", tag, strings.Join(missing, ", "))
	}
}
