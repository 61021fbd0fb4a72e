// Mapview shows a Tiled map.
//
//	mapview MAP
//	mapview -out pic.png [-size WxH] [-origin X,Y] MAP
//
// In the window, drag or use the arrow keys to pan, and use the wheel or + and
// - to zoom. 1 shows the map at full size, F fits it, and Escape quits.
//
// With -out it writes an image as Tiled's tmxrasterizer would: at scale 1, on a
// transparent background, with no parallax and the first frame of each
// animation. That also needs a display, for OpenGL.
package main

import (
	"flag"
	"fmt"
	"image"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("mapview: ")
	var c crop
	out := flag.String("out", "", "write a PNG `file` instead of opening a window")
	flag.Func("size", "the image's size, as `WxH` (default: the whole map)", makePointParser(&c.size, "x"))
	flag.Func("origin", "the pixel `X,Y` of the image where the map's (0,0) lands (default: the map starts at its corner)", makePointParser(&c.origin, ","))
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: mapview [-out pic.png [-size WxH] [-origin X,Y]] MAP")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 || *out == "" && c != (crop{}) {
		flag.Usage()
		os.Exit(2)
	}
	fsys, name, err := locateFile(flag.Arg(0))
	if err == nil && *out != "" {
		err = writeImage(fsys, name, c, *out)
	} else if err == nil {
		err = viewMap(fsys, name)
	}
	if err != nil {
		log.Fatal(strings.Replace(err.Error(), name, flag.Arg(0), 1))
	}
}

// makePointParser returns a flag's parser for two integers.
func makePointParser(p **image.Point, separator string) func(string) error {
	return func(text string) error {
		a, b, _ := strings.Cut(strings.ToLower(text), separator)
		x, errX := strconv.Atoi(strings.TrimSpace(a))
		y, errY := strconv.Atoi(strings.TrimSpace(b))
		if errX != nil || errY != nil {
			return fmt.Errorf("expected two integers separated by %q", separator)
		}
		*p = &image.Point{x, y}
		return nil
	}
}

// locateFile returns the file system's root and a file's name in it, because a
// map may refer to files in any directory above its own.
func locateFile(path string) (fsys fs.FS, name string, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, "", err
	}
	root := filepath.VolumeName(path) + string(filepath.Separator)
	return os.DirFS(root), filepath.ToSlash(strings.TrimPrefix(path, root)), nil
}
