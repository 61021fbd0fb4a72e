package schema

import (
	"path"
	"slices"

	"github.com/akgl-go/akgl/engine/save"
	"go.yaml.in/yaml/v3"
)

// nameKinds are the keys of the renamed: and removed: blocks.
var nameKinds = []string{
	string(save.Levels), string(save.MapLayers), string(save.Tilesets),
	string(save.SpriteSheets), string(save.Sprites), string(save.Characters), string(save.Shapes),
}

// readRenames reads the top-level renamed: and removed: keys, after the assets.
func (p *parser) readRenames(d *document, renamed, removed *yaml.Node) {
	var nodes []*yaml.Node // of each rename's old name
	add := func(kind string, old *yaml.Node, newName string) {
		p.requireEngine(d, old, "a renamed or removed name")
		rename := save.Rename{Kind: save.NameKind(kind), Old: old.Value, New: newName}
		if slices.ContainsFunc(p.schema.Renames, func(r save.Rename) bool { return r.Kind == rename.Kind && r.Old == rename.Old }) {
			d.reportError(old, "%s is listed twice among the renamed and removed %s; keep one", quote(old.Value), kind)
			return
		}
		p.schema.Renames, nodes = append(p.schema.Renames, rename), append(nodes, old)
	}
	renamedKinds, removedKinds := d.readBlock(renamed, "renamed", nameKinds), d.readBlock(removed, "removed", nameKinds)
	for _, kind := range nameKinds {
		for _, e := range d.readEntries(renamedKinds[kind], "renamed."+kind) {
			if newName, ok := d.readText(e.value, "the new name of "+quote(e.key.Value)); ok && newName == "" {
				d.reportError(e.key, "the new name of %s is empty; write old: new, or list it under removed", quote(e.key.Value))
			} else if ok {
				add(kind, e.key, newName)
			}
		}
		for _, item := range listItems(removedKinds[kind]) {
			if _, ok := d.readText(item, "an entry of removed."+kind); ok {
				add(kind, item, "")
			}
		}
	}
	for i, rename := range p.schema.Renames {
		if rename.Old != rename.New { // Such a rename only tells the lock that the name exists.
			p.checkRename(d, nodes[i], rename)
		}
	}
}

func (p *parser) checkRename(d *document, n *yaml.Node, rename save.Rename) {
	renames := p.schema.Renames
	if _, resolution := renames.Resolve(rename.Kind, rename.New, func(name string) bool { return name == rename.Old }); resolution == save.Found {
		d.reportError(n, "the renamed %s lead from %s back to itself; keep only the renames that lead to today's names", rename.Kind, quote(rename.Old))
		return
	}
	if rename.Kind != save.Levels || p.schema.Assets.FS == nil {
		return
	}
	var files []string
	for _, file := range p.schema.Assets.Files {
		files = append(files, file.Name)
	}
	switch current, removed := renames.Follow(save.Levels, rename.Old); {
	case slices.Contains(files, rename.Old):
		d.reportError(n, "the level %s cannot be renamed or removed while an asset has that name; old saves could not be told from new ones, so give that file another name", quote(rename.Old))
	case !removed && path.Ext(current) != "" && !slices.Contains(files, current):
		d.reportError(n, "the level %s is renamed to %s, which is not among the assets; %s", quote(rename.Old), quote(current), p.spellChecker.Suggest(current, files))
	}
}
