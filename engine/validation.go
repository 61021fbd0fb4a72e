package engine

// appendValidationError appends why the next physics step would refuse the world,
// if it would. It does not allocate.
func (g *Game) appendValidationError(message []byte) []byte {
	if g.Physics == nil {
		return message
	}
	if err := g.Physics.Validate(); err != nil {
		return err.AppendMessage(message)
	}
	return message
}
