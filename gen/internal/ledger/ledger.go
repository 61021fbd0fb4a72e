// Package ledger is generated from a schema with no engine block, to test the
// emitted code as a server uses it.
package ledger

//go:generate go tool akglgen

// Update takes out a loan.
func (l *Lender) Update(w *World, _ LenderHandle) (err error) {
	l.Latest, _, err = w.Loan.Spawn()
	return err
}

// Update ages the loan.
func (l *Loan) Update(*World, LoanHandle) error {
	l.Age++
	return nil
}
