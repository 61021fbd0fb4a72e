package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/engine/locale"
)

// openStrings selects the language property, else the system's language, else the fallback.
func (g *Game) openStrings() (err error) {
	if newCatalog := g.declaration.NewCatalog; newCatalog != nil {
		config := locale.Config{OutputBytes: g.declaration.Limits.FormattedText, IsTickRunning: func() bool { return g.isTickRunning }}
		if g.Strings, err = newCatalog(config); err != nil {
			return err
		}
		g.metrics.Limits.Watch(g.Strings.Limits()...)
		_ = g.Strings.SetLanguage(locale.ListSystemLanguages(g.config.Environment)...) // Without a match, the fallback stays.
		if tag := g.Properties.Language; tag != "" {
			if err := g.Strings.SetLanguage(tag); err != nil {
				g.Warn(fmt.Errorf("%w; using %s", err, g.Strings.Language().Tag))
			}
		}
	}
	g.applyLanguage()
	return nil
}

func (g *Game) preloadStrings() error {
	g.Text.Preload()
	return nil
}

func (g *Game) applyLanguage() {
	if g.Strings == nil {
		g.Text.SetLanguage(g.Properties.Language, nil)
	} else {
		g.Text.SetLanguage(g.Strings.Language().Tag, g.Strings.ListSamples())
	}
}

// SetLanguage changes the language of g.Strings to the best match for a BCP 47 tag,
// and sets the language property; SaveProperties("language") keeps the choice. It
// fails, and changes nothing, if no language matches. It counts as loading.
func (g *Game) SetLanguage(tag string) error {
	return g.Loading(func() error {
		tag := strings.Clone(tag)
		if g.Strings != nil {
			if err := g.Strings.SetLanguage(tag); err != nil {
				return err
			}
			tag = g.Strings.Language().Tag
		}
		g.Properties.Language = tag
		g.applyLanguage()
		return g.preloadStrings()
	})
}

// ReplaceStrings switches g.Strings to an edited sheet; see [locale.Catalog.Replace].
// It counts as loading.
func (g *Game) ReplaceStrings(table *locale.Table) error {
	return g.Loading(func() error {
		if g.Strings == nil {
			return errors.New("the game was built without a strings: block; rebuild the game")
		}
		if err := g.Strings.Replace(table); err != nil {
			return err
		}
		g.applyLanguage()
		return g.preloadStrings()
	})
}
