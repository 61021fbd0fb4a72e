package opengl_test

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/akgl-go/akgl/engine/desktop/opengl"
)

// The go-gl package for 4.1 also exports later calls and constants. Khronos's
// header, which lists each version's in turn, says which are in 4.1.
func TestNothingNewerThan41(t *testing.T) {
	header, err := os.ReadFile("/usr/include/GL/glcorearb.h")
	if err != nil {
		t.Skip("needs the header from libgl-dev:", err)
	}
	upTo41, _, _ := strings.Cut(string(header), "#endif /* GL_VERSION_4_1 */")
	// These are go-gl's own helpers.
	allowed := map[string]bool{"Init": true, "GoStr": true, "Str": true, "Strs": true, "VertexAttribPointerWithOffset": true}
	for _, m := range regexp.MustCompile(`(?:APIENTRY gl|#define GL_)(\w+)`).FindAllStringSubmatch(upTo41, -1) {
		allowed[m[1]] = true
	}
	if !allowed["ProgramUniform1i"] || allowed["TexStorage2D"] || allowed["DEBUG_OUTPUT"] {
		t.Fatal("the header is not laid out as expected")
	}
	engine, use, uses := os.DirFS("../.."), regexp.MustCompile(`\bgl\.([A-Z]\w*)`), 0
	err = fs.WalkDir(engine, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		code, err := fs.ReadFile(engine, path)
		for _, m := range use.FindAllSubmatch(code, -1) {
			if uses++; !allowed[string(m[1])] {
				t.Errorf("%s uses %s, which is not in OpenGL 4.1", path, m[0])
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Errorf("found %d uses of OpenGL: %v", uses, err)
	}
}

func TestOldOrMissingContextIsAnError(t *testing.T) {
	// Mesa reads its version once, so the test runs again in a new process.
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") != "3.3" {
		subprocess := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		subprocess.Env = append(os.Environ(), "MESA_GL_VERSION_OVERRIDE=3.3")
		if out, err := subprocess.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if _, err := opengl.New(); err == nil || !strings.Contains(err.Error(), "no OpenGL context") {
		t.Errorf("no context gives %v", err)
	}
	if err := glfw.Init(); err != nil {
		t.Fatal(err)
	}
	defer glfw.Terminate()
	must(glfw.CreateWindow(side, side, t.Name(), nil, nil)).MakeContextCurrent()
	if _, err := opengl.New(); err == nil || !strings.Contains(err.Error(), `needs OpenGL 4.1, but the graphics driver gives "3.3`) {
		t.Errorf("an old context gives %v", err)
	}
}
