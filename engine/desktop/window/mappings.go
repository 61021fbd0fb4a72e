//go:build cgo

package window

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	mappingsFile         = "gamecontrollerdb.txt"
	mappingsVariable     = "SDL_GAMECONTROLLERCONFIG"
	mappingsFileVariable = mappingsVariable + "_FILE"
	// maxPadNameBytes is the longest name that GLFW accepts.
	maxPadNameBytes = 127
	// maxMappings bounds the load time, since GLFW searches its list for each line.
	maxMappings = 10_000
	// maxMappingWarnings limits the warnings about one source of mappings.
	maxMappingWarnings = 20
)

var (
	guidPattern   = regexp.MustCompile(`^[0-9a-f]{32}$`)
	sourcePattern = regexp.MustCompile(`^([+-]?a(1?\d?\d|2[0-4]\d|25[0-5])~?|b(1?\d?\d|2[0-4]\d|25[0-5])|h\d\.([0-9]|1[0-5]))$`)
	// unsupportedControlPattern matches SDL's controls that GLFW lacks.
	unsupportedControlPattern = regexp.MustCompile(`^([+-](left|right)[xy]|misc\d+|paddle\d+|touchpad)$`)
	supportedControls         = []string{
		"a", "b", "x", "y", "back", "start", "guide", "leftshoulder", "rightshoulder", "leftstick", "rightstick",
		"dpup", "dpright", "dpdown", "dpleft", "lefttrigger", "righttrigger", "leftx", "lefty", "rightx", "righty",
	}
	// goosByPlatform converts SDL's platform names, in lower case.
	goosByPlatform = map[string]string{"linux": "linux", "windows": "windows", "mac os x": "darwin", "macos": "darwin"}
)

// LoadPadMappings extends GLFW's controller database from three sources, of
// which a later one overrides an earlier one: gamecontrollerdb.txt in assets,
// which may be nil; the file named by SDL_GAMECONTROLLERCONFIG_FILE; and the
// variable SDL_GAMECONTROLLERCONFIG. The error lists the lines and fields that
// were skipped. All others are applied, so log it and continue. It allocates.
func (w *Window) LoadPadMappings(assets fs.FS) error {
	var errs []error
	if assets != nil {
		if text, err := assetfs.ReadText(assets, mappingsFile); !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err, addMappings(mappingsFile, string(text)))
		}
	}
	if path := os.Getenv(mappingsFileVariable); path != "" {
		text, err := assetfs.ReadTextFile(path)
		errs = append(errs, err, addMappings(path, string(text)))
	}
	return errors.Join(append(errs, addMappings(mappingsVariable, os.Getenv(mappingsVariable)))...)
}

func addMappings(sourceName, text string) error {
	var mappings strings.Builder
	var errs []error
	lineNumber, mappingCount := 0, 0
	for line := range strings.Lines(text) {
		lineNumber++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		mapping, err := normalizeMapping(line)
		if err != nil && len(errs) < maxMappingWarnings {
			errs = append(errs, &assetfs.Error{File: sourceName, Line: lineNumber, Err: err})
		}
		if mapping == "" {
			continue
		}
		if mappingCount++; mappingCount > maxMappings {
			errs = append(errs, assetfs.Errorf(sourceName, lineNumber, "%w: expected at most %d mappings for this system; the rest are skipped", assetfs.ErrTooLarge, maxMappings))
			break
		}
		mappings.WriteString(mapping)
	}
	glfw.UpdateGamepadMappings(mappings.String())
	return errors.Join(errs...)
}

// normalizeMapping returns line in the form that GLFW needs, or "" if it is
// unusable or for another system. An invalid field is omitted from the mapping,
// and the error describes the first one.
func normalizeMapping(line string) (mapping string, err error) {
	fields := strings.Split(line, ",")
	guid := strings.ToLower(strings.TrimSpace(fields[0]))
	// These three select SDL's own drivers.
	if guid == "xinput" || guid == "default" || guid == "hidapi" || slices.ContainsFunc(fields, isOtherPlatform) {
		return "", nil
	}
	if !guidPattern.MatchString(guid) {
		return "", fmt.Errorf("%.40q is not a GUID of 32 hexadecimal digits; the mapping is skipped", fields[0])
	}
	sources := make([]string, len(supportedControls))
	for _, field := range fields[min(2, len(fields)):] {
		control, source := splitField(field)
		index := slices.Index(supportedControls, control)
		isSource := sourcePattern.MatchString(source)
		switch {
		case index >= 0 && isSource:
			sources[index] = source
		case err != nil:
		case index >= 0 && source != "":
			err = fmt.Errorf("%.40q names no button, axis or hat, and is skipped; expected a source such as b0, a1 or h0.4", field)
		case index < 0 && isSource && !unsupportedControlPattern.MatchString(control) && control != "crc":
			err = fmt.Errorf("%.40q names no gamepad control, and is skipped; %s", field, new(suggest.SpellChecker).Suggest(control, supportedControls))
		}
		// Any other field is metadata, such as steam:2, which SDL ignores too.
	}
	for index, source := range sources {
		if source != "" {
			mapping += supportedControls[index] + ":" + source + ","
		}
	}
	if mapping == "" {
		return "", errors.Join(err, errors.New("the mapping has no usable control, and is skipped; expected a GUID, a name and controls such as a:b0, separated by commas"))
	}
	name := strings.NewReplacer("\x00", "", "\r", "").Replace(fields[1])
	return removeChecksum(guid) + "," + name[:min(len(name), maxPadNameBytes)] + "," + mapping + "\n", err
}

func splitField(field string) (key, value string) {
	key, value, _ = strings.Cut(strings.ToLower(field), ":")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

func isOtherPlatform(field string) bool {
	key, value := splitField(field)
	return key == "platform" && goosByPlatform[value] != runtime.GOOS
}

// removeChecksum clears bytes 2 and 3 of guid if it holds a vendor and a product
// ID. SDL 2.26 and later, and so Steam, store a CRC of the pad's name there,
// where the GUIDs that GLFW computes have zero.
func removeChecksum(guid string) string {
	if guid[12:16] == "0000" && guid[20:24] == "0000" {
		return guid[:4] + "0000" + guid[8:]
	}
	return guid
}
