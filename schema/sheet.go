package schema

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/akgl-go/akgl/internal/spreadsheet"
	"go.yaml.in/yaml/v3"
)

// readSheet reads the CSV file that the node n names, and adds it to
// [Schema.SheetFiles]. It returns the sheet and the file's name for
// diagnostics, or nil after reporting an error.
func (p *parser) readSheet(d *document, n *yaml.Node, expectedColumns []string) (*spreadsheet.Sheet, string) {
	text, ok := d.readText(n, "file")
	if !ok {
		return nil, ""
	}
	name := path.Clean(strings.ReplaceAll(text, `\`, "/"))
	if !fs.ValidPath(name) {
		d.reportError(n, "file is %s; expected a relative path inside the schema's directory", quote(text))
		return nil, ""
	}
	p.schema.SheetFiles = append(p.schema.SheetFiles, name)
	data, err := readSheetFile(p.schema.dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		d.reportError(n, "the file %s does not exist%s", quote(text), p.suggestPath(p.schema.dir, name, false))
		return nil, ""
	} else if err != nil {
		d.reportError(n, "the file %s cannot be read: %v", quote(text), err)
		return nil, ""
	}
	file := filepath.Join(filepath.Dir(p.schema.File), filepath.FromSlash(name))
	sheet, err := spreadsheet.Parse(file, data, expectedColumns)
	if invalid, ok := errors.AsType[*spreadsheet.Error](err); ok {
		p.diagnostics.Add(Pos{file, invalid.Line, invalid.Column}, "%s", invalid.Message)
	}
	return sheet, file
}

// readSheetFile reads at most one byte more than a sheet's size limit.
func readSheetFile(dir fs.FS, name string) ([]byte, error) {
	if dir == nil {
		return nil, fs.ErrNotExist
	}
	file, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, spreadsheet.MaxFileBytes+1))
}
