//go:build !akgldev

package save

// redirectDirectory changes nothing outside a build by akglgen dev.
func redirectDirectory(directory string) string { return directory }
