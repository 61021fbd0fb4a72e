package table_test

import (
	"fmt"

	"github.com/akgl-go/akgl/internal/table"
)

func ExampleFormat() {
	fmt.Print(table.Format([][]string{{"Größe", "8", "small"}, {"Bullet", "50000", ""}}))
	// Output:
	// Größe       8  small
	// Bullet  50000
}
