package ui

import (
	"flag"
	"math"
	"slices"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/internal/property"
	"github.com/akgl-go/akgl/engine/locale"
)

const (
	fullVolume, volumeStep = 100, 5 // in percent
	readyScreenWidthInEms  = 26
)

// The properties that the options screen writes.
const (
	propertyMusic      = "volume.music"
	propertyEffects    = "volume.effects"
	propertyFullscreen = "window.fullscreen"
	propertyVSync      = "window.vsync"
	propertyLanguage   = "language"
)

type optionsState struct {
	musicVolume, effectsVolume int
	mixer                      *audio.Mixer // nil until the layer opens
	// unsavedNames[:unsavedCount] are the properties that differ from the settings file.
	unsavedNames [5]string
	unsavedCount int
	hasFailed    bool // the last write of the settings file
}

func (o *optionsState) declareProperties(set *flag.FlagSet) {
	*o = optionsState{musicVolume: fullVolume, effectsVolume: fullVolume}
	set.Var(volumeValue{property.Int(&o.musicVolume, 0, fullVolume), o}, propertyMusic, "")
	set.Var(volumeValue{property.Int(&o.effectsVolume, 0, fullVolume), o}, propertyEffects, "")
}

// A volumeValue is a property that reports the volume in effect.
type volumeValue struct {
	flag.Value
	options *optionsState
}

func (v volumeValue) String() string {
	v.options.readVolumes()
	return v.Value.String()
}

// readVolumes adopts the changes that the game has made through the mixer.
func (o *optionsState) readVolumes() {
	if o.mixer != nil {
		convertToPercent := func(volume float32) int { return int(math.Round(float64(min(volume, 1)) * fullVolume)) }
		music, effects := o.mixer.Volumes()
		o.musicVolume, o.effectsVolume = convertToPercent(music), convertToPercent(effects)
	}
}

func (o *optionsState) applyVolumes(mixer *audio.Mixer) {
	o.mixer = mixer
	mixer.SetMusicVolume(float32(o.musicVolume) / fullVolume)
	mixer.SetEffectsVolume(float32(o.effectsVolume) / fullVolume)
}

func (o *optionsState) markUnsaved(name string) {
	if !slices.Contains(o.unsavedNames[:o.unsavedCount], name) {
		o.unsavedNames[o.unsavedCount] = name
		o.unsavedCount++
	}
}

// saveOptions writes the options that have changed. It runs once a drag or a key repeat ends.
func (c *Context) saveOptions() {
	if o := &c.options; o.unsavedCount > 0 {
		o.hasFailed = c.reportError(c.services.SaveProperties(o.unsavedNames[:o.unsavedCount]...))
		o.unsavedCount = 0
	}
}

// reportError logs err, and reports whether there was one.
func (c *Context) reportError(err error) (hasFailed bool) {
	if err != nil {
		c.services.LogError(err)
	}
	return err != nil
}

// translate returns the string table's text for key, or fallback if it has none.
func (c *Context) translate(key, fallback string) textSpan {
	if found, ok := c.services.Strings.Lookup(key); ok {
		return c.storeText(found)
	}
	return c.storeString(fallback, false)
}

// declareReadyScreen declares a dialog whose footer has the buttons of declareButtons,
// which may be nil, and Back.
func (c *Context) declareReadyScreen(name string, title textSpan, body, declareButtons func()) (isClosed bool) {
	isBackActivated := false
	isClosed = c.declareDialog(name, title, readyScreenWidthInEms*c.Theme.FontSize, body, func() {
		c.Separator()
		c.Row(Box{Justify: End}, func() {
			if declareButtons != nil {
				declareButtons()
			}
			isBackActivated = c.addButton(c.translate("ui.back", "Back"))
			width := &c.nodes[c.lastWidget].preferredSize[axisX]
			*width = max(*width, 6*c.Theme.FontSize)
		})
	})
	return isClosed || isBackActivated
}

// OptionsScreen shows a dialog with [Context.DisplayOptions], [Context.VolumeOptions],
// [Context.LanguageOption] and the widgets of extra, which may be nil. It reports
// whether the player closed it.
func (c *Context) OptionsScreen(extra func()) (isClosed bool) {
	return c.declareReadyScreen("\x00options", c.translate("ui.options", "Options"), func() {
		c.DisplayOptions()
		c.VolumeOptions()
		c.LanguageOption()
		if extra != nil {
			extra()
		}
		if c.options.hasFailed {
			c.addMessage(c.translate("ui.not_saved", "The settings could not be saved."))
		}
	}, nil)
}

// addMessage appends a centered notice.
func (c *Context) addMessage(message textSpan) {
	_, n := c.addText(message, flagMuted)
	n.align = Center
}

// DisplayOptions shows toggles for full screen and vertical sync, and saves their changes.
func (c *Context) DisplayOptions() {
	mode := c.services.GetDisplayMode()
	previous := mode
	if c.addToggle(c.translate("ui.fullscreen", "Full screen"), &mode.IsFullscreen) {
		c.options.markUnsaved(propertyFullscreen)
	}
	if c.addToggle(c.translate("ui.vsync", "Vertical sync"), &mode.HasVSync) {
		c.options.markUnsaved(propertyVSync)
	}
	if mode != previous {
		c.services.SetDisplayMode(mode)
	}
}

// VolumeOptions shows sliders for the music and the effects, and saves their changes.
func (c *Context) VolumeOptions() {
	c.options.readVolumes()
	c.addVolumeSlider(c.translate("ui.music", "Music"), &c.options.musicVolume, propertyMusic)
	c.addVolumeSlider(c.translate("ui.effects", "Effects"), &c.options.effectsVolume, propertyEffects)
}

func (c *Context) addVolumeSlider(label textSpan, percent *int, propertyName string) {
	suffix := c.getText(c.translate("ui.percent", "%"))
	if result, _ := c.addSlider(label, float64(*percent), sliderRange{0, fullVolume, volumeStep}, suffix); int(result) != *percent {
		*percent = int(result)
		c.options.applyVolumes(c.services.Audio)
		c.options.markUnsaved(propertyName)
	}
}

// LanguageOption shows a choice of the string table's languages, if it has more than
// one, and saves its changes.
func (c *Context) LanguageOption() {
	catalog := c.services.Strings
	languages := catalog.Languages()
	if len(languages) < 2 {
		return
	}
	index := slices.IndexFunc(languages, func(l locale.Language) bool { return l.Tag == catalog.Language().Tag })
	storeName := func(i int) textSpan { return c.storeString(languages[i].Name, false) }
	if c.addChoice(c.translate("ui.language", "Language"), &index, len(languages), storeName) && !c.reportError(c.services.SetLanguage(languages[index].Tag)) {
		c.options.markUnsaved(propertyLanguage)
	}
}
