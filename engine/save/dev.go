//go:build akgldev

package save

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"github.com/akgl-go/akgl/internal/devlink"
)

// redirectDirectory maps the argument of [World.SetDirectory] into akglgen dev's
// save directory. That covers every World of the process, with or without a Game.
func redirectDirectory(directory string) string {
	const separator = string(filepath.Separator)
	root := os.Getenv(devlink.SavesVariable)
	switch {
	case root == "" || strings.HasPrefix(filepath.Clean(directory)+separator, root+separator):
		return directory
	case directory == "":
		return root
	}
	return filepath.Join(root, fmt.Sprintf("directory-%08x", crc32.ChecksumIEEE([]byte(filepath.Clean(directory)))))
}
