package aseprite_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/aseprite"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// loadExport reads text as art/hero.json, beside a 64 px image art/hero.png.
func loadExport(text string) (*aseprite.Sheet, error) {
	var b bytes.Buffer
	if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
		return nil, err
	}
	return aseprite.Load(fstest.MapFS{"art/hero.json": {Data: []byte(text)}, "art/hero.png": {Data: b.Bytes()}}, "art/hero.json")
}

// makeExport returns an export in the hash layout.
func makeExport(meta string, frames ...string) string {
	for i, name := range frames {
		frames[i] = fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "duration": %d}`, name, 8*i, 10+i)
	}
	return `{"frames": {` + strings.Join(frames, ",") + `}, "meta": {` + meta + `}}`
}

func mustLoad(t *testing.T, text string) *aseprite.Sheet {
	t.Helper()
	s, err := loadExport(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func Example() {
	s, err := loadExport(`{
		"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 80}],
		"meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}]}}`)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(s.Image, s.Tags[0].Name, s.Frames[0].Rect, s.Frames[0].Millis)
	// Output: art/hero.png idle (0,0)-(16,16) 80
}

func TestHashKeepsFileOrder(t *testing.T) {
	names := []string{"z", "h 2", "h 10", "a"}
	for i, f := range mustLoad(t, makeExport("", slices.Clone(names)...)).Frames {
		if f.Name != names[i] || f.Rect.Min.X != 8*i || f.Millis != 10+i {
			t.Errorf("frame %d is %+v", i, f)
		}
	}
}

const taggedMeta = `"scale": "1", "frameTags": [
	{"name": "a", "from": 0, "to": 0, "direction": "reverse"},
	{"name": "b", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"},
	{"name": "c", "from": 1, "to": 1, "direction": "pingpong_reverse", "repeat": 2}],
	"slices": [{"name": "hit", "color": "#11223344", "keys": [
		{"frame": 3, "bounds": {"x": 5, "y": 5, "w": 1, "h": 1}},
		{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 0, "y": 1}}]}]`

func TestTagsAndSlices(t *testing.T) {
	s := mustLoad(t, makeExport(taggedMeta, "0", "1"))
	expected := []aseprite.Tag{{"a", 0, 0, aseprite.Reverse, 0}, {"b", 0, 1, aseprite.PingPong, 3}, {"c", 1, 1, aseprite.PingPongReverse, 2}}
	if !slices.Equal(s.Tags, expected) {
		t.Errorf("actual %v", s.Tags)
	}
	hit := s.Slices[0]
	if _, ok := hit.At(0); ok || hit.Color != (geom.Color{R: 0x11, G: 0x22, B: 0x33, A: 0x44}) {
		t.Errorf("actual %+v", hit)
	}
	if k, _ := hit.At(2); k != (aseprite.Key{Frame: 1, Bounds: image.Rect(1, 2, 4, 6), Pivot: image.Pt(0, 1), HasPivot: true}) {
		t.Errorf("frame 2 has %+v", k)
	}
	if k, _ := hit.At(9); k.Frame != 3 || k.HasPivot {
		t.Errorf("frame 9 has %+v", k)
	}
}

func TestTrimAndInnerPadding(t *testing.T) {
	f := mustLoad(t, `{"frames": [{"frame": {"x": 10, "y": 10, "w": 10, "h": 12},
		"spriteSourceSize": {"x": 3, "y": 4, "w": 6, "h": 8}, "sourceSize": {"w": 16, "h": 16}}]}`).Frames[0]
	if f.Rect != image.Rect(12, 12, 18, 20) || f.Offset != image.Pt(3, 4) || f.Size != image.Pt(16, 16) {
		t.Errorf("actual %+v", f)
	}
}

func TestImageIsFoundBesideTheExport(t *testing.T) {
	for _, meta := range []string{``, `"image": "G:\\art\\hero.png"`, `"image": "/home/me/hero.png"`, `"image": "out/hero.png"`} {
		if actual := mustLoad(t, makeExport(meta, "0")).Image; actual != "art/hero.png" {
			t.Errorf("%s: actual %s", meta, actual)
		}
	}
}

func TestTagsOfPackedFiles(t *testing.T) {
	for _, c := range []struct {
		frames, tags string
		from         []int // in the file, then expected
	}{
		{"bat 0.ase,bat 1.ase,rat 0.ase,rat 1.ase", "fly,run", []int{0, 0, 0, 2}},
		{"bat 0,bat 1,rat 0,rat 1,cat 0", "bat_fly,rat_run", []int{0, 1, 0, 3}},
		{"idle 0,walk 0,walk 1,walk 2", "idle,walk", []int{0, 1, 0, 1}},     // one file, numbered within tags
		{"h (a) 0,h (a) 1,h (b) 0,h (b) 1", "idle,walk", []int{0, 1, 0, 1}}, // one file, split by layer
	} {
		a, b, _ := strings.Cut(c.tags, ",")
		meta := fmt.Sprintf(`"frameTags": [{"name": %q, "from": %d, "to": %[2]d}, {"name": %q, "from": %d, "to": %[4]d}]`, a, c.from[0], b, c.from[1])
		tags := mustLoad(t, makeExport(meta, strings.Split(c.frames, ",")...)).Tags
		if tags[0].From != c.from[2] || tags[1].From != c.from[3] || tags[1].To != c.from[3] {
			t.Errorf("%s: actual %v", c.frames, tags)
		}
	}
}

func TestTagsAfterIgnoreEmpty(t *testing.T) {
	for _, c := range []struct {
		frames   string
		tags     string // name, from and to of each
		expected string // the frames of each tag, with _ for a blank one
	}{
		{"h 0.ase,h 2.ase,h 3.ase,h 4.ase", "a 0 1 b 2 3", "h 0.ase,_; h 2.ase,h 3.ase"},
		{"h 1.ase,h 2.ase,h 3.ase", "a 0 1 b 2 3", "_,h 1.ase; h 2.ase,h 3.ase"},
		{"h 2.ase,h 3.ase,h 4.ase,h 5.ase", "a 0 1 b 2 2", "_,_; h 2.ase"},
		{"h 0.ase,h 1.ase,h 2.ase", "a 0 0 b 1 4", "h 0.ase; h 1.ase,h 2.ase,_,_"},
		{"h 2.ase,h 3.ase,h 4.ase,h 5.ase", "a 0 1 b 2 3", "_,_; h 2.ase,h 3.ase"},
		{"h 0.ase,h 2.ase", "a 0 2 hidden 3 4", "h 0.ase,_,h 2.ase; _,_"},
		{"h #a 0.ase,h #b 2.ase,h #b 3.ase", "a 0 1 b 2 3", "h #a 0.ase,_; h #b 2.ase,h #b 3.ase"},
		{"001,003,004", "a 0 1 b 2 3", "001,_; 003,004"},
		{"h 1.ase,h 2.ase,h 3.ase", "a 0 0 b 1 2", "h 1.ase; h 2.ase,h 3.ase"}, // {frame1}, with none omitted
		{"f100,f101,f102", "a 0 0 b 1 1", "f100; f101"},
		{"h_a 0,h_b 0,h_b 2", "a 0 1 b 2 5", "h_a 0,_; h_b 0,_,h_b 2,_"},
		{"h (x) 0.ase,h (y) 1.ase,h (y) 2.ase", "a 0 0 b 1 2", "h (x) 0.ase; _,_"},
		{"bat 0.ase,bat 2.ase,rat 1.ase,rat 2.ase", "fly 0 2 run 0 1", "bat 0.ase,_,bat 2.ase; _,rat 1.ase"},
	} {
		var tags, actual []string
		for tag := range slices.Chunk(strings.Fields(c.tags), 3) {
			tags = append(tags, fmt.Sprintf(`{"name": %q, "from": %s, "to": %s}`, tag[0], tag[1], tag[2]))
		}
		s := mustLoad(t, makeExport(`"frameTags": [`+strings.Join(tags, ",")+`]`, strings.Split(c.frames, ",")...))
		for _, tag := range s.Tags {
			var names []string
			for _, f := range s.Frames[tag.From : tag.To+1] {
				if f.Name == "" && f.Rect.Empty() && f.Size == image.Pt(8, 8) && f.Millis >= 10 {
					f.Name = "_"
				}
				names = append(names, f.Name)
			}
			actual = append(actual, strings.Join(names, ","))
		}
		if strings.Join(actual, "; ") != c.expected {
			t.Errorf("%s: actual %q, expected %q", c.frames, actual, c.expected)
		}
	}
}

func TestSliceKeysAfterIgnoreEmpty(t *testing.T) {
	const slice = `"slices": [{"name": "origin", "keys": [{"frame": %d}]}]`
	if s := mustLoad(t, makeExport(fmt.Sprintf(slice, 2), "h 0.ase", "h 2.ase")); s.Frames[2].Name != "h 2.ase" {
		t.Errorf("the frames are %v", s.Frames)
	}
	// Aseprite gives a sprite of one frame no frame number, so this 2 is part of its title.
	if s := mustLoad(t, makeExport(fmt.Sprintf(slice, 0), "boss 2.ase")); len(s.Frames) != 1 {
		t.Errorf("the frames are %v", s.Frames)
	}
}

func TestErrorsNameTheFileAndCause(t *testing.T) {
	for text, expected := range map[string]string{
		"{\n\"frames\": [,]}":                                                 "art/hero.json:2: not valid JSON",
		"\r\n\x00\x00\xe0\xa5\x01\x00":                                        "Aseprite source file, not a sprite sheet's JSON; in Aseprite, use File > Export Sprite Sheet",
		`{"meta": {}}`:                                                        "no frames",
		`{"frames": [{"frame": {"x": 60, "w": 8, "h": 8}}]}`:                  "is outside art/hero.png",
		`{"frames": [{"frame": {"x": "1"}}]}`:                                 "cannot be a JSON string",
		makeExport(`"frameTags": [{"name": "run", "from": 1, "to": 1}]`, "0"): `tag "run": it runs from frame 1 to 1`,
		makeExport(`"frameTags": [{"direction": "up"}]`, "0"):                 `direction "up"`,
		`{"frames": [{"frame": {"w": 8, "h": 8}, "rotated": true}]}`:          "rotated",
	} {
		if _, err := loadExport(text); err == nil || !strings.HasPrefix(err.Error(), "art/hero.json") || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: actual %v, expected %q", text, err, expected)
		}
	}
}

func TestPublicSheets(t *testing.T) {
	const directory = "../../../shared/aseprite"
	table, err := os.ReadFile(directory + "/sheets.tsv")
	if err != nil {
		t.Skip("the public sheets are not beside the repository")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		s, err := aseprite.Load(os.DirFS(directory), row[0])
		if err != nil {
			t.Error(err)
			continue
		}
		if actual, expected := fmt.Sprintln(s.Image, len(s.Frames), len(s.Tags), len(s.Slices)), strings.Join(row[1:5], " ")+"\n"; actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
		for _, tag := range s.Tags {
			if name := s.Frames[tag.From].Name; strings.Contains(line, "multi-file") && !strings.HasPrefix(name, tag.Name+" ") {
				t.Errorf("tag %s starts at frame %s", tag.Name, name)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(makeExport(taggedMeta, "a 0", "a 1", "b 0"))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := loadExport(text)
		if err != nil {
			return
		}
		for _, tag := range s.Tags {
			if tag.From < 0 || tag.From > tag.To || tag.To >= len(s.Frames) {
				t.Errorf("%+v is outside %d frames", tag, len(s.Frames))
			}
		}
	})
}
