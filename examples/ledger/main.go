// Ledger keeps track of who has paid whom. It uses akgl's pools and saves with
// no engine, no window and no cgo.
//
//	go run . trip.save ann bob 1250 lunch    # ann pays bob 1250 cents
//	go run . trip.save                       # print the ledger
//
// Version 1.0.0 counted whole dollars. Its saves still load: see migrate.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"github.com/akgl-go/akgl/engine/save"
)

//go:generate go tool akglgen

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) != 1 && len(args) != 5 {
		return errors.New("usage: ledger FILE [FROM TO CENTS MEMO]")
	}
	path, paying := args[0], len(args) == 5
	w := NewWorld()
	w.OnMigrate(migrate)
	// The first payment creates the file.
	if err := w.LoadFile(path); err != nil && !(paying && errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	if paying {
		if err := w.addPayment(args[1], args[2], args[3], args[4]); err != nil {
			return err
		}
		if err := w.SaveFile(path); err != nil {
			return err
		}
	}
	w.printPayments(out)
	return nil
}

// migrate fills in what an older save lacks.
func migrate(m *save.Migration, next *World) error {
	if m.Before("1.1.0") {
		for h, old := range save.Objects[PaymentHandle](m, "Payment") {
			next.Payment.Get(h).Cents = 100 * old.Field("dollars").Int()
		}
	}
	return nil
}

func (w *World) addPayment(from, to, cents, memo string) error {
	amount, err := strconv.ParseUint(cents, 10, 40)
	if err != nil {
		return fmt.Errorf("CENTS is %q; expected an integer from 0 to %d", cents, uint64(1)<<40-1)
	}
	payment := Payment{Cents: int64(amount)}
	if !payment.Memo.Set(memo) {
		return fmt.Errorf("MEMO is %q, which is too long; %q would fit", memo, payment.Memo.String())
	}
	if payment.From, err = w.findOrCreateAccount(from); err != nil {
		return err
	}
	if payment.To, err = w.findOrCreateAccount(to); err != nil {
		return err
	}
	_, p, err := w.Payment.Spawn()
	if err == nil {
		*p = payment
	}
	return err
}

// findOrCreateAccount finds the named account, or creates it.
func (w *World) findOrCreateAccount(name string) (AccountHandle, error) {
	if h, ok := w.Account.Find(name); ok {
		return h, nil
	}
	h, _, err := w.Account.SpawnNamed(name)
	return h, err
}

func (w *World) printPayments(out io.Writer) {
	for _, p := range w.Payment.All() {
		fmt.Fprintf(out, "%s paid %s %d.%02d for %s\n", w.Account.Name(p.From), w.Account.Name(p.To), p.Cents/100, p.Cents%100, p.Memo.String())
	}
}
