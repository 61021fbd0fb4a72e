// Package suggest finds the closest valid name to a misspelled one.
package suggest

import (
	"slices"
	"strconv"
	"strings"
)

// A SpellChecker makes suggestions. The zero SpellChecker is ready; use one for
// each file.
type SpellChecker struct{ comparisonCount int }

// These bound a SpellChecker's work. In a file with thousands of unknown names,
// the later ones get no suggestion.
const (
	maxComparisons = 300_000
	maxWordBytes   = 80
)

// Closest returns the choice that word most resembles, or "" if none is near.
func (s *SpellChecker) Closest(word string, choices []string) string {
	if s.comparisonCount += len(choices); s.comparisonCount > maxComparisons || len(word) > maxWordBytes {
		return ""
	}
	normalized := normalizeName(word)
	best, bestDistance := "", min(len(normalized)/3, 3)+1
	for _, choice := range choices {
		other := normalizeName(choice)
		if max(len(normalized)-len(other), len(other)-len(normalized)) >= bestDistance {
			continue
		}
		if distance := editDistance(normalized, other); distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	return best
}

// Suggest returns the fix for a word that is not one of choices: either
// `did you mean "x"?`, or the choices.
func (s *SpellChecker) Suggest(word string, choices []string) string {
	const maxListedChoices = 20
	switch closest := s.Closest(word, choices); {
	case closest != "":
		return "did you mean " + strconv.Quote(closest) + "?"
	case len(choices) == 0:
		return "there are none to choose from"
	case len(choices) > maxListedChoices:
		return "the choices are " + strings.Join(choices[:maxListedChoices], ", ") + " and more"
	}
	return "use " + List(choices)
}

// normalizeName removes case and word separators, which never distinguish two
// names.
func normalizeName(word string) []rune {
	return slices.DeleteFunc([]rune(strings.ToLower(word)), func(r rune) bool { return strings.ContainsRune("_- ", r) })
}

// editDistance returns the optimal string alignment distance: the insertions,
// deletions, substitutions and adjacent transpositions that convert a to b.
func editDistance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	secondPreviousRow, previousRow, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range previousRow {
		previousRow[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			substitutionCost := previousRow[j]
			if a[i] != b[j] {
				substitutionCost++
			}
			row[j+1] = min(substitutionCost, previousRow[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], secondPreviousRow[j-1]+1)
			}
		}
		secondPreviousRow, previousRow, row = previousRow, row, secondPreviousRow
	}
	return previousRow[len(b)]
}

// List joins words as "a, b or c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
