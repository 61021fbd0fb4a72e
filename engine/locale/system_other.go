//go:build !windows && !darwin

package locale

func queryPlatformLanguages() []string { return nil }
