package opengl

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
)

var (
	//go:embed quad.vert
	vertexCode string
	//go:embed quad.frag
	fragmentCode string
	//go:embed mipmap.glsl
	mipmapCode string
)

// A shader is the programs made from one of the game's shaders, or from none.
type shader struct {
	general, grid, mipmappedGrid program
	uniforms                     []draw.UniformSlot
}

// A program is a linked GL program and the locations of its uniforms.
type program struct {
	name                                      uint32
	axes, origin, toClip, texel, tile, effect int32
	maxLevel                                  int32
	values                                    []int32 // by the shader's uniforms
}

func (p *program) delete() {
	if p.name != 0 {
		gl.DeleteProgram(p.name)
		*p = program{}
	}
}

// CreateShader compiles a game's shader. Each line of an error starts with the
// source's name and a line of its code.
func (r *Renderer) CreateShader(id draw.ShaderID, source *draw.ShaderSource) error {
	if r.objects == nil {
		return errClosed
	}
	var s shader
	for _, variant := range []struct {
		program *program
		defines string
	}{{&s.general, "#define AKGL_SHAPES\n"}, {&s.grid, "#define AKGL_GRID\n"}, {&s.mipmappedGrid, "#define AKGL_GRID\n#define AKGL_MIPMAP\n"}} {
		var err error
		if *variant.program, err = linkProgram(variant.defines, source); err != nil {
			s.delete()
			return err
		}
	}
	if source != nil {
		s.uniforms = source.Uniforms
	}
	for _, u := range s.uniforms {
		growAndIndex(&r.ints, u.Count-1)
	}
	*growAndIndex(&r.shaders, int(id)) = s
	return nil
}

// DeleteShader frees a shader.
func (r *Renderer) DeleteShader(id draw.ShaderID) { r.shaders[id].delete() }

func (s *shader) delete() {
	s.general.delete()
	s.grid.delete()
	s.mipmappedGrid.delete()
}

// linkProgram builds the variant of quad.vert and quad.frag that defines selects,
// followed by a game's code if there is any.
func linkProgram(defines string, game *draw.ShaderSource) (program, error) {
	source := draw.ShaderSource{Name: "akgl's built-in shader"}
	if game != nil {
		source, defines = *game, defines+"#define AKGL_GAME\n"
	}
	header := versionLine + defines
	p, err := linkStages(source.Name, header+mipmapCode+vertexCode, header+mipmapCode+fragmentCode+"#line 1\n"+source.Code)
	if err != nil {
		return p, err
	}
	findUniform := p.findUniform
	p.maxLevel = findUniform("akglMaxLevel")
	p.axes, p.origin, p.toClip = findUniform("akglAxes"), findUniform("akglOrigin"), findUniform("akglToClip")
	p.texel, p.tile, p.effect = findUniform("akglTexel"), findUniform("akglTile"), findUniform("akglEffect")
	gl.ProgramUniform1i(p.name, findUniform("akglCells"), cellsUnit)
	gl.ProgramUniform1i(p.name, findUniform("akglTiles"), tilesUnit)
	unit := int32(firstGameUnit)
	for _, u := range source.Uniforms {
		p.values = append(p.values, findUniform(u.Name))
		if u.Type == "sampler2D" {
			gl.ProgramUniform1i(p.name, findUniform(u.Name), unit)
			unit++
		}
	}
	return p, nil
}

const versionLine = "#version 410 core\n"

// linkStages builds a program whose errors start with name.
func linkStages(name, vertexStage, fragmentStage string) (program, error) {
	p := program{name: gl.CreateProgram()}
	err := errors.Join(compileAndAttach(p.name, gl.VERTEX_SHADER, vertexStage), compileAndAttach(p.name, gl.FRAGMENT_SHADER, fragmentStage))
	if err == nil {
		gl.LinkProgram(p.name)
		err = checkStatus(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		p.delete()
		return p, errors.New(formatDriverLog(name, err.Error()))
	}
	return p, nil
}

func (p *program) findUniform(name string) int32 {
	return gl.GetUniformLocation(p.name, gl.Str(name+"\x00"))
}

// compileAndAttach compiles one stage into a program, which then owns it.
func compileAndAttach(program, stage uint32, code string) error {
	name := gl.CreateShader(stage)
	defer gl.DeleteShader(name)
	text, free := gl.Strs(code + "\x00")
	defer free()
	gl.ShaderSource(name, 1, text, nil)
	gl.CompileShader(name)
	gl.AttachShader(program, name)
	return checkStatus(name, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// checkStatus returns the log of a shader or a program whose status is false.
func checkStatus(name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(name, status, &ok); ok != gl.FALSE {
		return nil
	}
	log := make([]byte, 16<<10)
	getLog(name, int32(len(log)), &length, &log[0])
	return errors.New(string(log[:length]))
}

// Mesa starts a message "0:3(5): ", Nvidia "0(3) : ", and AMD, Apple and Intel
// "ERROR: 0:3: ".
var logLocationPattern = regexp.MustCompile(`^(?:(ERROR: |WARNING: ))?\d+[:(](\d+)\)?(?:\(\d+\))? ?: *(.*)`)

// formatDriverLog rewrites a driver's log so that each line starts with name, and with
// the line of the code where the driver gave one.
func formatDriverLog(name, log string) string {
	var lines []string
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		if m := logLocationPattern.FindStringSubmatch(line); m != nil {
			lines = append(lines, fmt.Sprintf("%s:%s: %s%s", name, m[2], strings.ToLower(m[1]), m[3]))
		} else if line != "" {
			lines = append(lines, name+": "+line)
		}
	}
	if lines == nil {
		return name + ": the graphics driver rejected the shader with an empty log"
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// setValues gives the current program the values of the game's uniforms.
func (r *Renderer) setValues(p *program, uniforms []draw.UniformSlot, values []float32) {
	for i, u := range uniforms {
		location, count, v := p.values[i], int32(u.Count), &values[u.Offset]
		switch u.Type {
		case "float", "bool":
			gl.Uniform1fv(location, count, v)
		case "vec2":
			gl.Uniform2fv(location, count, v)
		case "vec3":
			gl.Uniform3fv(location, count, v)
		case "vec4":
			gl.Uniform4fv(location, count, v)
		case "mat2":
			gl.UniformMatrix2fv(location, count, false, v)
		case "mat3":
			gl.UniformMatrix3fv(location, count, false, v)
		case "mat4":
			gl.UniformMatrix4fv(location, count, false, v)
		case "int":
			for j, value := range values[u.Offset:][:count] {
				r.ints[j] = int32(value)
			}
			gl.Uniform1iv(location, count, &r.ints[0])
		}
	}
}
