package suggest_test

import (
	"fmt"

	"github.com/akgl-go/akgl/internal/suggest"
)

func ExampleSpellChecker_Suggest() {
	var s suggest.SpellChecker
	for _, word := range []string{"capacty", "WhenFull", "feilds", "colour"} {
		fmt.Println(s.Suggest(word, []string{"capacity", "fields", "when_full"}))
	}
	// Output:
	// did you mean "capacity"?
	// did you mean "when_full"?
	// did you mean "fields"?
	// use capacity, fields or when_full
}
