package draw

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The limits of one shader.
const (
	maxShaderBytes   = 1 << 20
	maxUniformFloats = 768 // OpenGL 4.1 promises 1024, and the renderer has its own
	maxSamplers      = 8
)

// ShaderSource is a game's shader, as a [Renderer] receives it.
type ShaderSource struct {
	Name string
	// Code has its comments and any #version line blanked, so that line
	// numbers still match the game's file.
	Code     string
	Uniforms []UniformSlot
}

// A UniformSlot is the location of a uniform's value in [Batch.Uniforms].
type UniformSlot struct {
	Name string
	// Type is float, int, bool, vec2 to vec4, mat2 to mat4, or sampler2D,
	// whose value is a [TextureID].
	Type   string
	Count  int // of array elements; 1 if it is not an array
	Offset int
}

// Floats returns how many values the uniform takes.
func (u UniformSlot) Floats() int { return u.Count * uniformFloats[u.Type] }

var (
	uniformFloats = map[string]int{
		"float": 1, "int": 1, "bool": 1, "sampler2D": 1,
		"vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4, "mat3": 9, "mat4": 16,
	}
	ignoredText = regexp.MustCompile(`(?m)//.*|/\*(?s:.*?)\*/|^[ \t]*#[ \t]*version[ \w]*`)
	shadeFunc   = regexp.MustCompile(`\bvec4\s+shade\s*\(`)
	mainFunc    = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	uniformDecl = regexp.MustCompile(`\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)([^;]*);`)
	declarator  = regexp.MustCompile(`^\s*(\w+)\s*(?:\[\s*(\w+)\s*\])?\s*$`)
	constant    = regexp.MustCompile(`(?:#\s*define\s+(\w+)[ \t]+|\bconst\s+int\s+(\w+)\s*=\s*)(\d+)[ \t]*[;\n]`)
)

// parseShader finds a shader's uniforms, and how many values they take. They
// are read from the text because a driver removes those that are unused, and
// because the headless renderer must know the same ones.
func parseShader(name, code string) (source ShaderSource, floatCount int, err error) {
	if len(code) > maxShaderBytes {
		return source, 0, fmt.Errorf("%s: the shader has %d bytes; expected at most %d", name, len(code), maxShaderBytes)
	}
	code = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(code)
	code = ignoredText.ReplaceAllStringFunc(code, func(text string) string {
		return " " + strings.Repeat("\n", strings.Count(text, "\n"))
	})
	errorAt := func(offset int, format string, args ...any) (ShaderSource, int, error) {
		return ShaderSource{}, 0, fmt.Errorf("%s:%d: %s", name, 1+strings.Count(code[:offset], "\n"), fmt.Sprintf(format, args...))
	}
	if offset := strings.IndexByte(code, 0); offset >= 0 {
		return errorAt(offset, "the file contains a NUL byte; save it as UTF-8")
	}
	if offset := mainFunc.FindStringIndex(code); offset != nil {
		return errorAt(offset[0], "the engine supplies main; write vec4 shade(vec2 uv) instead, and return the color")
	}
	if !shadeFunc.MatchString(code) {
		return errorAt(0, "the shader must define vec4 shade(vec2 uv)")
	}
	constants := map[string]string{"": "1"}
	for _, m := range constant.FindAllStringSubmatch(code, -1) {
		constants[m[1]+m[2]] = m[3]
	}
	source = ShaderSource{Name: name, Code: code}
	samplerCount := 0
	for _, m := range uniformDecl.FindAllStringSubmatchIndex(code, -1) {
		kind := code[m[2]:m[3]]
		if uniformFloats[kind] == 0 {
			return errorAt(m[0], "a uniform cannot be of type %s; use float, int, bool, vec2 to vec4, mat2 to mat4 or sampler2D", kind)
		}
		for text := range strings.SplitSeq(code[m[4]:m[5]], ",") {
			parts := declarator.FindStringSubmatch(text)
			if parts == nil {
				return errorAt(m[0], "write a uniform as \"uniform %s name;\" or \"uniform %[1]s name[4];\", and give it its value with SetUniform", kind)
			}
			count, err := strconv.ParseUint(cmp.Or(constants[parts[2]], parts[2]), 10, 16)
			if err != nil || count == 0 || kind == "sampler2D" && parts[2] != "" {
				return errorAt(m[0], "the length of %s must be a positive number, or a constant set to one, and a sampler2D cannot have one", parts[1])
			}
			slot := UniformSlot{Name: parts[1], Type: kind, Count: int(count), Offset: floatCount}
			source.Uniforms = append(source.Uniforms, slot)
			if kind == "sampler2D" {
				samplerCount++
			}
			if floatCount += slot.Floats(); floatCount > maxUniformFloats || samplerCount > maxSamplers {
				return errorAt(m[0], "uniform %s brings the shader to %d components and %d samplers; expected at most %d and %d", slot.Name, floatCount, samplerCount, maxUniformFloats, maxSamplers)
			}
		}
	}
	return source, floatCount, nil
}
