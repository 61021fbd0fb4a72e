package tiled

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// ProjectExtension ends the name of a Tiled project file.
const ProjectExtension = ".tiled-project"

// A project is the custom types that a Tiled project file defines.
type project struct {
	file        string
	directories []string // that the project lists as its own
	classes     map[string]*class
	enums       map[string]*enum
	definitions string // the custom types as text, to compare two projects
}

// A class is a custom class.
type class struct {
	members Properties
	useAs   []string // the kinds of element that may have it; nil for all
}

// An enum is a custom enum that is saved as a number.
type enum struct {
	names   []string
	isFlags bool
}

// containsFile reports whether the project lists a directory that contains name.
func (p *project) containsFile(name string) bool {
	return slices.ContainsFunc(p.directories, func(directory string) bool {
		elements := strings.Split(assetfs.Join(".", name), "/")
		ancestor := path.Join(elements[:min(strings.Count(directory, "/")+1, len(elements)-1)]...)
		return directory == "." || path.Base(directory) == ".." || assetfs.IsSameName(ancestor, directory)
	})
}

// findProject returns the project that applies to the map, or nil. A map file
// does not name its project, so the search goes up from the map's directory. At
// each level it takes a project in that directory, or else one in a
// subdirectory that lists the map's directory.
func (l *loader) findProject() *project {
	for directory := path.Dir(assetfs.Join(".", l.m.File)); fs.ValidPath(directory); directory = path.Dir(directory) {
		listing := l.listDirectory(directory)
		projects := l.loadProjects(listing.projectFiles)
		isUnrelated := func(p *project) bool { return !p.containsFile(l.m.File) }
		if related := slices.DeleteFunc(slices.Clone(projects), isUnrelated); len(related) > 0 {
			projects = related
		}
		if len(projects) == 0 {
			for _, subdirectory := range listing.subdirectories {
				projects = append(projects, slices.DeleteFunc(l.loadProjects(l.listDirectory(subdirectory).projectFiles), isUnrelated)...)
			}
		}
		if len(projects) > 0 {
			return l.selectProject(projects)
		}
		if directory == "." {
			break
		}
	}
	return nil
}

// selectProject fails if the candidates define different custom types.
func (l *loader) selectProject(candidates []*project) *project {
	candidates = slices.DeleteFunc(candidates, func(p *project) bool { return len(p.classes)+len(p.enums) == 0 })
	if len(candidates) == 0 {
		return nil
	}
	for _, other := range candidates[1:] {
		if other.definitions != candidates[0].definitions {
			(&document{l, l.m.File}).setError(0, "the Tiled projects %s and %s both apply to this map, and their custom types differ; remove one", candidates[0].file, other.file)
		}
	}
	return candidates[0]
}

// A directoryListing is the entries of a directory that a project search needs.
type directoryListing struct{ projectFiles, subdirectories []string }

func (l *loader) listDirectory(directory string) directoryListing {
	listing, ok := l.listings[directory]
	if ok {
		return listing
	}
	var entries []fs.DirEntry
	if f, err := assetfs.Open(l.fsys, directory); err == nil { // A directory that cannot be listed has no project.
		if opened, ok := f.(fs.ReadDirFile); ok {
			entries, _ = opened.ReadDir(-1)
		}
		f.Close()
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, entry := range entries {
		switch name := path.Join(directory, entry.Name()); {
		case strings.IndexAny(entry.Name(), "._") == 0: // Such names are not embedded in a game.
		case entry.IsDir():
			listing.subdirectories = append(listing.subdirectories, name)
		case strings.EqualFold(path.Ext(name), ProjectExtension):
			listing.projectFiles = append(listing.projectFiles, name)
		}
	}
	l.listings[directory] = listing
	return listing
}

func (l *loader) loadProjects(names []string) (projects []*project) {
	for _, name := range names {
		if d, text := l.openDocument(name); d != nil {
			if root := d.parseJSONValue(text); l.err == nil {
				projects = append(projects, d.readProject(&root))
			}
		}
	}
	return projects
}

func (d *document) readProject(root *jsonValue) *project {
	p := &project{file: d.name, classes: map[string]*class{}, enums: map[string]*enum{}}
	for _, directory := range root.getMember("folders").listTexts() {
		p.directories = append(p.directories, assetfs.Join(d.name, directory))
	}
	// Before Tiled 1.9, an object's defaults were in a separate file.
	if name := root.getMember("objectTypesFile").text; name != "" {
		d.readObjectTypes(assetfs.Join(d.name, name), p)
	}
	types := root.getMember("propertyTypes")
	p.definitions = root.getMember("objectTypesFile").text + string(types.appendFlattened(nil))
	for _, definition := range types.items {
		name := strings.TrimSpace(definition.getMember("name").text) // as an object's class is
		if definition.getMember("type").text == "class" {
			p.classes[name] = &class{d.readMembers(definition.getMember("members")), definition.getMember("useAs").listTexts()}
		} else if definition.getMember("storageType").text == "int" {
			p.enums[name] = &enum{definition.getMember("values").listTexts(), definition.getMember("valuesAsFlags").text == "true"}
		}
	}
	return p
}

// readMembers reads a class's members, which have the form of properties.
func (d *document) readMembers(members *jsonValue) Properties {
	n := &node{doc: d, line: members.line}
	n.addProperties(members, &jsonValue{})
	return markDefaults(n.readProperties())
}

func markDefaults(members Properties) Properties {
	for i := range members {
		members[i].IsDefault = true
		markDefaults(members[i].Members)
	}
	return members
}

// readObjectTypes reads an object types file, in XML or JSON. Tiled ignores a
// missing one too.
func (l *loader) readObjectTypes(name string, p *project) {
	if l.err != nil {
		return
	}
	d, text := l.openDocument(name)
	switch {
	case errors.Is(l.err, fs.ErrNotExist):
		l.err = nil
	case d == nil:
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")):
		root := d.parseXML(text)
		if root == nil {
			return
		}
		for objectType := range root.iterateChildren("objecttype") {
			var members Properties
			for member := range objectType.iterateChildren("property") {
				member.attrs = append(member.attrs, attr{"value", member.getString("default")})
				members = append(members, member.readProperty())
			}
			p.classes[objectType.getString("name")] = &class{members: markDefaults(members.deduplicate())}
		}
	default:
		for _, objectType := range d.parseJSONValue(text).items {
			p.classes[objectType.getMember("name").text] = &class{members: d.readMembers(objectType.getMember("properties"))}
		}
	}
}
