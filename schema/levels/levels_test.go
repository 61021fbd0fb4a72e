package levels_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
)

func ExampleCheck() {
	dir := fstest.MapFS{"assets/one.tmx": {Data: []byte(`
		<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
			<objectgroup><object id="1" type="Bat"/><object id="2" type="Bat"/></objectgroup>
		</map>`)}}
	s, _ := schema.Parse("akgl.yaml", []byte(`
game: {name: Test, version: 1.0.0, uri: com.example.test}
engine: {}
assets: assets
types:
  Bat: {capacity: 8, actor: true}`), dir)

	summary, err := levels.Check(s)
	fmt.Println(summary.Demands["types.Bat.capacity"].Capacity, summary.Demands["engine.actors"].Capacity, err)
	// Output: 2 2 <nil>
}

// checkGame writes a game with the given engine.actors and files, and checks it.
func checkGame(t *testing.T, actorCount int, namesAndTexts ...string) (levels.Summary, error) {
	t.Helper()
	directory := t.TempDir()
	if err := os.CopyFS(directory, maptest.FS(append(namesAndTexts, "akgl.yaml", fmt.Sprintf(`
game: {name: Test, version: 1.0.0, uri: com.example.test}
engine: {actors: %d}
assets: assets
types:
  Hero: {capacity: 1, actor: true}
  Bat: {capacity: 8, actor: true, scope: level}
  Chest: {capacity: 4, actor: true, named: true}`, actorCount))...)); err != nil {
		t.Fatal(err)
	}
	s, err := schema.Load(filepath.Join(directory, "akgl.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return levels.Check(s)
}

// makeMap returns a map with an object for each word: a class, or class:name.
func makeMap(objects string) string {
	var elements string
	for object := range strings.FieldsSeq(objects) {
		class, name, _ := strings.Cut(object, ":")
		elements += fmt.Sprintf(`<object type=%q name=%q/>`, class, name)
	}
	return maptest.TMX("", "<objectgroup>", elements, "</objectgroup>")
}

func TestObjectsThatOutliveALevelAreCounted(t *testing.T) {
	summary, err := checkGame(t, 100, "assets/a.tmx", makeMap("Hero Bat Chest:key Chest Chest"), "assets/b.xml", makeMap("Bat Bat Bat Actor Chest:key Chest Chest"))
	for key, expected := range map[string]levels.Demand{
		"types.Hero.capacity":  {MaxCount: 1, Capacity: 1, Outlives: true},
		"types.Bat.capacity":   {MinCount: 1, MaxCount: 3, Capacity: 3},
		"types.Chest.capacity": {MinCount: 3, MaxCount: 3, Capacity: 5, Outlives: true},
		"engine.actors":        {MinCount: 5, MaxCount: 7, Capacity: 10},
	} {
		if actual := summary.Demands[key]; actual != expected {
			t.Errorf("%s: actual %+v, expected %+v", key, actual, expected)
		}
	}
	if err != nil || len(summary.Warnings) != 1 || !strings.Contains(summary.Warnings[0].Error(), "can need 5 Chest objects") {
		t.Errorf("actual %v with the warnings %v; expected one warning about Chest", err, summary.Warnings)
	}
}

func TestMapMustFitBesideThePlayer(t *testing.T) {
	if _, err := checkGame(t, 3, "assets/a.tmx", makeMap("Bat Bat Actor")); err == nil || !strings.Contains(err.Error(), "raise engine.actors to at least 4") {
		t.Errorf("without the player in the map: %v", err)
	}
	if _, err := checkGame(t, 3, "assets/a.tmx", makeMap("Bat Bat Hero")); err != nil {
		t.Errorf("with the player in the map: %v", err)
	}
}

// The loader does not read the collision properties of an object that it spawns.
func TestSpawnedObjectsHaveNoCollisionProperties(t *testing.T) {
	object := `<objectgroup><object type="Bat">` + maptest.Properties("collision_layer=undeclared") + `</object></objectgroup>`
	if _, err := checkGame(t, 9, "assets/a.tmx", maptest.TMX("", object)); err != nil {
		t.Error(err)
	}
}

func TestLongMapPathIsRefused(t *testing.T) {
	if _, err := checkGame(t, 9, "assets/"+strings.Repeat("directory/", 26)+"a.tmx", makeMap("")); err == nil || !strings.Contains(err.Error(), "expected at most 256") {
		t.Errorf("actual %v", err)
	}
}

func TestProjectOutsideTheAssetsIsReported(t *testing.T) {
	summary, err := checkGame(t, 9, "assets/a.tmx", makeMap("Bat"), "game.tiled-project", `{"propertyTypes": [{"members": []}]}`)
	if err != nil || !strings.Contains(fmt.Sprint(summary.Warnings), "game.tiled-project: the project is outside the assets directory") {
		t.Errorf("actual %v with the warnings %v", err, summary.Warnings)
	}
}
