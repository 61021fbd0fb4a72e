package packaging

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// entryTime is the modification time of every entry, so that it does not vary between runs.
var entryTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// An entry is a file or a directory of an archive.
type entry struct {
	name string // with slashes; a directory's ends in one
	mode fs.FileMode
	data []byte
}

// listEntries returns the contents of directory in lexical order, under
// rootName. Permissions do not depend on the host's umask.
func listEntries(directory, rootName, executablePath string) (entries []entry, err error) {
	err = fs.WalkDir(os.DirFS(directory), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		e, filePath := entry{name: path.Join(rootName, name), mode: 0o644}, filepath.Join(directory, name)
		if file.IsDir() {
			e.name, e.mode = e.name+"/", fs.ModeDir|0o755
		} else if e.data, err = os.ReadFile(filePath); filePath == executablePath {
			e.mode = 0o755
		}
		entries = append(entries, e)
		return err
	})
	return entries, err
}

func writeTarGz(out io.Writer, entries []entry) error {
	compressor := gzip.NewWriter(out)
	archive := tar.NewWriter(compressor)
	for _, e := range entries {
		// Package tar takes the entry's type from the name's trailing slash.
		if err := archive.WriteHeader(&tar.Header{Name: e.name, Mode: int64(e.mode.Perm()), Size: int64(len(e.data)), ModTime: entryTime}); err != nil {
			return err
		}
		if _, err := archive.Write(e.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressor.Close())
}

func writeZip(out io.Writer, entries []entry) error {
	archive := zip.NewWriter(out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: entryTime}
		header.SetMode(e.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(e.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
