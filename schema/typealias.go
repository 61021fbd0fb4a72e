package schema

import (
	"regexp"
	"strings"
)

const arraySyntaxHint = "for several values write {type: int32, count: 4} or {type: int32, up_to: 4}"

// typeAliases maps the type names of other languages to ours.
var typeAliases = map[string]string{
	"int": "int32", "integer": "int32", "uint": "uint32", "long": "int64", "byte": "uint8", "rune": "int32",
	"float": "float32", "number": "float32", "double": "float64", "boolean": "bool",
	"i8": "int8", "i16": "int16", "i32": "int32", "i64": "int64", "f32": "float32", "f64": "float64",
	"u8": "uint8", "u16": "uint16", "u32": "uint32", "u64": "uint64",
	"string": "string(32)", "str": "string(32)", "text": "string(32)", "vector2": "vec2", "vector3": "vec3",
}

// These match a field's type as other languages would write it.
var (
	foreignTextType  = regexp.MustCompile(`^(?i:string|str|text|char) *[\[< ]? *(\d+)[\]>]?$`)
	foreignRefType   = regexp.MustCompile(`^(?:(?i:ref|handle) *[\[< ] *|[*&])?([\pL\pN_]+?)(?:Handle)?[\]>*]?$`)
	foreignArrayType = regexp.MustCompile(`^\[\d*\]|\[\d*\]$|^(?i:list|array|slice)\b`)
	inlineDefault    = regexp.MustCompile(`^(\S+) *= *(\S+)$`)
)

// suggestType returns the fix for a field's type that is not among choices.
func (p *parser) suggestType(name string, choices []string) string {
	var closest string
	switch text, ref, withDefault := foreignTextType.FindStringSubmatch(name), foreignRefType.FindStringSubmatch(name), inlineDefault.FindStringSubmatch(name); {
	case text != nil:
		closest = "string(" + text[1] + ")"
	case ref != nil && p.symbols[ref[1]].typ != nil:
		closest = "ref(" + ref[1] + ")"
	case foreignArrayType.MatchString(name):
		return arraySyntaxHint
	case withDefault != nil:
		closest = "{type: " + withDefault[1] + ", default: " + withDefault[2] + "}"
	default:
		name = strings.TrimPrefix(name, "geom.")
		if closest = typeAliases[strings.ToLower(name)]; closest == "" {
			closest = p.spellChecker.Closest(name, choices)
		}
	}
	if closest == "" {
		return "use bool, a sized integer or float, vec2, vec3, rect, color, string(N), ref(Type), or a declared enum, flags or struct"
	}
	return "did you mean " + quote(closest) + "?"
}
