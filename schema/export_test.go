package schema

// Keys gives the parser's keys for each mapping, by its path in the JSON Schema.
var Keys = map[string][]string{
	"":                   schemaKeys,
	"properties/game":    gameKeys,
	"properties/input":   inputKeys,
	"properties/netplay": netplayKeys,
	"properties/strings": stringsKeys,
	"properties/arenas/properties/narrowphase":              narrowphaseKeys,
	"properties/input/properties/axes/additionalProperties": axisKeys,
	"properties/enums/additionalProperties/anyOf/1":         enumKeys,
	"properties/flags/additionalProperties/anyOf/1":         enumKeys,
	"definitions/arena":  arenaKeys,
	"definitions/value":  enumValueKeys,
	"definitions/struct": structKeys,
	"definitions/type":   typeKeys,
	"definitions/table":  dataTableKeys,
	"definitions/field":  fieldKeys,
}
