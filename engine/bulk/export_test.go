package bulk

// DisableVectorCode selects the portable path until the returned function is called.
func DisableVectorCode() (restore func()) {
	previous := hasVectorCode
	hasVectorCode = false
	return func() { hasVectorCode = previous }
}
