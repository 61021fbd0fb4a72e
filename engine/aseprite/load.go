package aseprite

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// defaultMillis is Aseprite's default frame duration, used if a file has none.
const defaultMillis = 100

const exportHint = "in Aseprite, use File > Export Sprite Sheet with Output File and JSON Data checked " +
	"(or run aseprite -b NAME.aseprite --list-tags --list-slices --sheet NAME.png --data NAME.json)"

type box struct{ X, Y, W, H int32 }

func (b box) getOrigin() image.Point { return image.Pt(int(b.X), int(b.Y)) }
func (b box) getSize() image.Point   { return image.Pt(int(b.W), int(b.H)) }
func (b box) getRect() image.Rectangle {
	return image.Rectangle{b.getOrigin(), b.getOrigin().Add(b.getSize())}
}

type fileFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize *box
	Rotated                             bool
	Duration                            *int32
}

type fileTag struct {
	Name, Direction string
	From, To        int
	Repeat          json.Number
}

type fileSlice struct {
	Name, Color, Data string
	Keys              []struct {
		Frame          int
		Bounds, Center box
		Pivot          *box
	}
}

type file struct {
	Frames json.RawMessage
	Meta   struct {
		Image     string
		FrameTags []fileTag
		Slices    []fileSlice
	}
}

// Load reads the named export, in either the array or the hash layout. The
// image is the first that exists of: the path in the file, that path's base
// name beside the file, and the file's own name ending in .png. Any failure is
// an [*assetfs.Error].
func Load(fsys fs.FS, name string) (*Sheet, error) {
	text, err := assetfs.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	var f file
	if err := json.Unmarshal(text, &f); err != nil {
		data, _ := assetfs.ReadFile(fsys, name) // ReadText has changed any line ending in a binary file.
		if description := assetfs.DescribeFormat(name, data); description != "" {
			return nil, assetfs.Errorf(name, 0, "the file is %s, not a sprite sheet's JSON; %s, and load that JSON file", description, exportHint)
		}
		return nil, assetfs.WrapJSONError(name, text, err)
	}
	s, err := f.convertSheet()
	if err == nil {
		err = s.findImage(fsys, name, f.Meta.Image)
	}
	if err != nil {
		return nil, &assetfs.Error{File: name, Err: err}
	}
	return s, nil
}

func (f *file) convertSheet() (*Sheet, error) {
	frames, err := readFrames(f.Frames)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Frames: frames}
	for _, t := range f.Meta.FrameTags {
		tag, err := t.convertTag()
		if err != nil {
			return nil, fmt.Errorf("tag %q: %w", t.Name, err)
		}
		s.Tags = append(s.Tags, tag)
	}
	for _, slice := range f.Meta.Slices {
		s.Slices = append(s.Slices, slice.convertSlice())
	}
	names := s.restoreOmittedFrames(parseFrameNames(frames))
	for _, tag := range s.Tags {
		if tag.To >= len(s.Frames) {
			return nil, fmt.Errorf(`tag %q: it runs from frame %d to %d, but the sheet has frames 0 to %d; export all frames again, without "Ignore Empty"`,
				tag.Name, tag.From, tag.To, len(s.Frames)-1)
		}
	}
	s.resolvePackedTags(names)
	return s, nil
}

// readFrames reads an array or an object of frames in file order, which a Go
// map would lose.
func readFrames(raw json.RawMessage) ([]Frame, error) {
	var frames []Frame
	d := json.NewDecoder(bytes.NewReader(raw))
	open, _ := d.Token() // The text is valid JSON, or else empty.
	for (open == json.Delim('[') || open == json.Delim('{')) && d.More() {
		var f fileFrame
		if open == json.Delim('{') {
			key, _ := d.Token()
			f.Filename, _ = key.(string)
		}
		var frame Frame
		err := d.Decode(&f)
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a JSON %s", cmp.Or(strings.ToLower(e.Field), "frames"), e.Value)
		} else if err == nil {
			frame, err = f.convertFrame()
		}
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", len(frames), err)
		}
		frames = append(frames, frame)
	}
	if len(frames) == 0 {
		return nil, errors.New("no frames; " + exportHint)
	}
	return frames, nil
}

func (f fileFrame) convertFrame() (Frame, error) {
	switch {
	case f.Frame == nil || f.Frame.W < 0 || f.Frame.H < 0:
		return Frame{}, errors.New(`"frame" must give a rectangle in the image`)
	case f.Rotated:
		return Frame{}, errors.New("it is stored rotated; pack the sheet without rotation")
	case f.Duration != nil && *f.Duration < 0:
		return Frame{}, fmt.Errorf("its duration, %d, is negative", *f.Duration)
	}
	out := Frame{Name: f.Filename, Rect: f.Frame.getRect(), Size: f.Frame.getSize(), Millis: defaultMillis}
	if trimmed := f.SpriteSourceSize; trimmed != nil {
		border := out.Size.Sub(trimmed.getSize()).Div(2)
		if trimmed.W < 0 || trimmed.H < 0 || border.X < 0 || border.Y < 0 {
			return Frame{}, errors.New(`"spriteSourceSize" does not fit in "frame"`)
		}
		out.Rect = image.Rectangle{out.Rect.Min.Add(border), out.Rect.Max.Sub(border)}
		out.Offset, out.Size = trimmed.getOrigin(), trimmed.getSize()
	}
	if f.SourceSize != nil {
		out.Size = f.SourceSize.getSize()
	}
	if f.Duration != nil {
		out.Millis = max(int(*f.Duration), 1)
	}
	return out, nil
}

func (t fileTag) convertTag() (Tag, error) {
	if t.From < 0 || t.To < t.From {
		return Tag{}, fmt.Errorf("it runs from frame %d to %d; expected 0 <= from <= to", t.From, t.To)
	}
	names := []string{Forward: "forward", Reverse: "reverse", PingPong: "pingpong", PingPongReverse: "pingpong_reverse"}
	direction := slices.Index(names, strings.ToLower(cmp.Or(t.Direction, "forward")))
	if direction < 0 {
		return Tag{}, fmt.Errorf("direction %q is not one of %s", t.Direction, strings.Join(names, ", "))
	}
	repeat, err := strconv.ParseUint(cmp.Or(string(t.Repeat), "0"), 10, 16)
	if err != nil {
		return Tag{}, fmt.Errorf("repeat is %s; expected an integer from 0 to 65535", t.Repeat)
	}
	return Tag{t.Name, t.From, t.To, Direction(direction), int(repeat)}, nil
}

func (s fileSlice) convertSlice() Slice {
	out := Slice{Name: s.Name, Data: s.Data}
	if c, err := hex.DecodeString(strings.TrimPrefix(s.Color, "#")); err == nil && len(c) == 4 {
		out.Color = geom.Color{R: c[0], G: c[1], B: c[2], A: c[3]}
	}
	for _, k := range s.Keys {
		key := Key{Frame: k.Frame, Bounds: k.Bounds.getRect(), Center: k.Center.getRect(), HasPivot: k.Pivot != nil}
		if key.HasPivot {
			key.Pivot = k.Pivot.getOrigin()
		}
		out.Keys = append(out.Keys, key)
	}
	slices.SortStableFunc(out.Keys, func(a, b Key) int { return cmp.Compare(a.Frame, b.Frame) })
	return out
}

// findImage sets s.Image and checks that every frame lies inside it.
func (s *Sheet) findImage(fsys fs.FS, name, declaredPath string) error {
	candidates := []string{strings.TrimSuffix(name, path.Ext(name)) + ".png"}
	if declaredPath != "" {
		full := assetfs.Join(name, declaredPath)
		candidates = []string{full, assetfs.Join(name, path.Base(full)), candidates[0]}
	}
	for _, s.Image = range candidates {
		size, err := assetfs.ReadImageSize(fsys, s.Image)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		for i, f := range s.Frames {
			if !f.Rect.In(image.Rectangle{Max: size}) {
				return fmt.Errorf("frame %d, at %v, is outside %s, which is %d by %d; export both files again", i, f.Rect, s.Image, size.X, size.Y)
			}
		}
		return nil
	}
	return fmt.Errorf("its image: %w: looked for %s", fs.ErrNotExist, strings.Join(slices.Compact(candidates), ", "))
}
