package locale

import "golang.org/x/sys/windows"

func queryPlatformLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // On failure the game uses its fallback.
	return tags
}
