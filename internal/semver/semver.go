// Package semver checks and orders versions as a schema writes them: with all
// three numbers, and no leading "v".
package semver

import "golang.org/x/mod/semver"

// Valid reports whether version is MAJOR.MINOR.PATCH, with or without a
// pre-release and a build.
func Valid(version string) bool {
	v := "v" + version
	return semver.Canonical(v)+semver.Build(v) == v
}

// IsOlder reports whether a comes before b.
func IsOlder(a, b string) bool { return semver.Compare("v"+a, "v"+b) < 0 }
