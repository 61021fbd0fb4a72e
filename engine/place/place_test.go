package place_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func Example() {
	w := newWorld()
	m, err := loadObjects(`<object class="Enemy" x="16" y="8" width="8" height="8">
		<properties><property name="max_health" type="int" value="40"/></properties></object>`)
	if err != nil {
		panic(err)
	}
	plan, err := place.Prepare(m, w.listPools(), nil)
	if err != nil {
		panic(err) // Nothing has changed: the old level can go on.
	}
	spawned, err := plan.Spawn()
	fmt.Println(spawned[0].Center, pool.Items[enemy](&w.enemies)[spawned[0].Handle.Slot].MaxHealth, err)
	// Output: {20 12} 40 <nil>
}

func makeEnemy(properties ...string) string {
	return `<object id="1" class="Enemy">` + maptest.Properties(properties...) + `</object>`
}

// targetObjects are objects for properties to refer to.
const targetObjects = `<object id="7" class="Player" name="hero"/><object id="8" x="10" y="20" width="4" height="2"/>` +
	`<object id="9" x="10" y="20"><polyline points="0,0 5,-5"/></object>`

func TestEveryKindOfField(t *testing.T) {
	first, second := pool.Handle{Generation: 1}, pool.Handle{Slot: 1, Generation: 1}
	raw := func(xml string) string { return `<object class="enemy"><properties>` + xml + `</properties></object>` }
	for _, c := range []struct {
		object string
		change func(*enemy)
	}{
		{makeEnemy("tint:color=", "target:object=0", "home:object=0", "route:object=0", "status="), func(*enemy) {}},
		{makeEnemy("max_health:int=-5"), func(e *enemy) { e.MaxHealth = -5 }},
		{makeEnemy("MaxHealth= 7 "), func(e *enemy) { e.MaxHealth = 7 }},
		{makeEnemy("max health:float=1e+06"), func(e *enemy) { e.MaxHealth = 1e6 }},
		{makeEnemy("HP:int=2"), func(e *enemy) { e.MaxHealth = 2 }},
		{makeEnemy("seed=18446744073709551615", "debt=-9223372036854775808"), func(e *enemy) { e.Seed, e.Debt = math.MaxUint64, math.MinInt64 }},
		{makeEnemy("speed:float=0.1", "exact:float=0.1", "angry:bool=true"), func(e *enemy) { e.Speed, e.Exact, e.Angry = 0.1, 0.1, true }},
		{makeEnemy("team=Deep Blue", "status=lost, wet"), func(e *enemy) { e.Team, e.Status = 1, 5 }},
		{makeEnemy("team:int=1", "status:int=6"), func(e *enemy) { e.Team, e.Status = 1, 6 }},
		{makeEnemy("title=naïve", "tint:color=#80102030"), func(e *enemy) { copy(e.Title[:], "naïve"); e.Tint = geom.Color{R: 16, G: 32, B: 48, A: 128} }},
		{makeEnemy("pos=1,2", "home.y:float=3", "aim=(1, 2, 3)", "zone.width=4"), func(e *enemy) {
			e.Pos, e.Home.Y, e.Aim, e.Zone.W = geom.V(1, 2), 3, geom.Vec3{X: 1, Y: 2, Z: 3}, 4
		}},
		{makeEnemy("home:object=8", "zone:object=8"), func(e *enemy) { e.Home, e.Zone = geom.V(12, 21), geom.R(10, 20, 4, 2) }},
		{makeEnemy("target:object=7", "follows:object=7"), func(e *enemy) { e.Target, e.Follows = first, second }},
		{makeEnemy("target=hero"), func(e *enemy) { e.Target = first }},
		{makeEnemy("dice=4,5", "route=1,2 3,4"), func(e *enemy) {
			e.Dice, e.Route, e.RouteLen = [3]uint8{4, 5}, [3]geom.Vec2{geom.V(1, 2), geom.V(3, 4)}, 2
		}},
		{makeEnemy("route:object=9"), func(e *enemy) { e.Route, e.RouteLen = [3]geom.Vec2{geom.V(10, 20), geom.V(15, 15)}, 2 }},
		{makeEnemy("drops[1].gold:int=9", "dice.2=6"), func(e *enemy) { e.Drops, e.DropsLen, e.Dice[2] = [2]loot{{0, 1}, {9, 1}}, 2, 6 }},
		{raw(`<property name="loot" type="class">` + maptest.Properties("gold:int=3") + `</property>`), func(e *enemy) { e.Loot.Gold = 3 }},
		{raw(`<property name="route" type="list"><item type="object" value="8"/><item type="class">` + maptest.Properties("x:float=1") + `</item></property>`),
			func(e *enemy) { e.Route, e.RouteLen = [3]geom.Vec2{geom.V(12, 21), geom.V(1, 0)}, 2 }},
	} {
		w := newWorld()
		expected := *(*enemy)(w.enemies.Type().Default)
		c.change(&expected)
		if _, err := w.spawnObjects(c.object, targetObjects); err != nil {
			t.Errorf("%s: %v", c.object, err)
		} else if actual := pool.Items[enemy](&w.enemies)[0]; actual != expected {
			t.Errorf("%s\nactual   %+v\nexpected %+v", c.object, actual, expected)
		}
	}
}

func TestSpawnReturnsPositions(t *testing.T) {
	w := newWorld()
	bat, _ := w.sprites.TakeNamed("bat")
	spawned, err := w.spawnObjects(`<object class="Decoration"/><object class="Sprite"/>`,
		`<object type="Enemy" name="boss" gid="1" x="16" y="16" width="16" height="8" rotation="90">`+maptest.Properties("sprite=bat", "actor.elevation=4")+`</object>`)
	if err != nil || len(spawned) != 1 {
		t.Fatal(spawned, err)
	}
	boss, _ := w.enemies.Find("boss")
	expected := place.SpawnedObject{Object: spawned[0].Object, Pool: &w.enemies, Handle: boss, Center: geom.V(20, 24), Size: geom.V(16, 8), Angle: math.Pi / 2, Layer: 1}
	if spawned[0] != expected || pool.Items[enemy](&w.enemies)[0].Pos != expected.Center {
		t.Errorf("actual %+v", spawned[0])
	}
	if actual := pool.Items[actor](&w.actors)[0]; actual != (actor{bat, 4}) {
		t.Errorf("its actor is %+v", actual)
	}
}

func TestErrorsChangeNothing(t *testing.T) {
	for object, expected := range map[string]string{
		makeEnemy("max_health=3000000000"): `m.tmx:4: property "max_health": "3000000000" does not fit max_health: expected an integer from -2147483648 to 2147483647 (Enemy object 1)`,
		makeEnemy("max_health:float=1.5"):  "expected an integer",
		makeEnemy("seed:int=-1"):           "from 0 to 18446744073709551615",
		makeEnemy("speed=1e39"):            "range of a float32",
		makeEnemy("speed=NaN"):             "range of a float32",
		makeEnemy("angry=maybe"):           "expected true or false",
		makeEnemy("team=green"):            "expected one of red, deep_blue",
		makeEnemy("team:int=2"):            "expected one of",
		makeEnemy("status:int=8"):          "of wet, cold, lost",
		makeEnemy("title=naïves"):          "its 7 bytes do not fit title",
		makeEnemy("tint=blue"):             "is not a color",
		makeEnemy("home=1,2,3"):            "expected 2 comma-separated numbers",
		makeEnemy("route=1,2,3"):           "expected 2 comma-separated numbers",
		makeEnemy("dice=1,2,3,4"):          "it has 4 values, but dice holds 3",
		makeEnemy("dice[3]=1"):             "from 0 to 2",
		makeEnemy("loot.silver=1"):         `Loot has no field "silver"`,
		makeEnemy("loot=1"):                "needs a class",
		makeEnemy("target:object=99"):      "object 99, which the map does not have",
		makeEnemy("target:object=1"):       "needs an object of class Player",
		makeEnemy("target=nobody"):         `no Player named "nobody"`,
		makeEnemy("sprite=ghost"):          `no Sprite is named "ghost"`,

		strings.Repeat(`<object class="Enemy" name="a"/>`, 2): "another object has that name, on line 4",
		`<object class="Enemy" name="much too long"/>`:        "the name is too long",
		strings.Repeat(makeEnemy(), 4):                        "m.tmx: the map places 4 Enemy objects but the pool holds 3; raise types.Enemy.capacity to at least 4",
		strings.Repeat(`<object class="Actor"/>`, 4):          "raise engine.actors to at least 5",
	} {
		w := newWorld()
		_, err := w.spawnObjects(targetObjects, object)
		if err == nil || !strings.Contains(err.Error(), expected) || errors.Is(err, pool.ErrFull) != strings.Contains(expected, "at least") {
			t.Errorf("%s\nactual   %v\nexpected %s", object, err, expected)
			continue
		}
		if w.actors.Counter().HighWater != 0 {
			t.Errorf("%s: something spawned", object)
		}
		m, _ := loadObjects(targetObjects, object)
		if _, checked := place.Check(m, w.listSpecs()); fmt.Sprint(checked) != err.Error() && !strings.Contains(expected, "Sprite") {
			t.Errorf("%s: Check gives %v", object, checked)
		}
	}
}

func TestCheckCountsAndWarns(t *testing.T) {
	m, _ := loadObjects(targetObjects, makeEnemy("helth=1", "solid:bool=true"), makeEnemy("helth=2"))
	report, err := place.Check(m, newWorld().listSpecs())
	if err != nil || !slices.Equal(report.SpawnCounts, []int{2, 1, 3, 0}) ||
		fmt.Sprint(report.Warnings) != `[m.tmx:4: property "helth": Enemy has no such field, so it is not used]` {
		t.Errorf("actual %v, %v", report, err)
	}
}

func TestClassSpellingWarning(t *testing.T) {
	m, _ := loadObjects(`<object class="Player"/>`, `<object class="enemy"/><object class="enemy"/>`)
	report, err := place.Check(m, newWorld().listSpecs())
	if err != nil || len(report.Warnings) != 1 || !strings.HasPrefix(report.Warnings[0].Error(), `m.tmx:4: the class "enemy" differs from the type Enemy only in letter case`) {
		t.Errorf("actual %v, %v", report.Warnings, err)
	}
}

func TestRefusedMapIsCountedAgainstItsFullPool(t *testing.T) {
	w := newWorld()
	_, err := w.spawnObjects(strings.Repeat(makeEnemy(), 4))
	if enemies, actors := w.enemies.Counter().Refusals, w.actors.Counter().Refusals; err == nil || enemies != 1 || actors != 0 {
		t.Errorf("actual %d and %d refusals with %v; expected 1 for Enemy and 0 for Actor", enemies, actors, err)
	}
}

func TestProjectDefaultsFillFields(t *testing.T) {
	const project = `{"propertyTypes": [{"name": "Team", "type": "enum", "storageType": "int", "values": ["deep_blue", "red"]},
		{"name": "Loot", "type": "class", "members": [{"name": "gold", "value": 3}, {"name": "count", "value": 2}, {"name": "note", "value": "no such field"}]},
		{"name": "Enemy", "type": "class", "members": [{"name": "max_health", "value": 250}, {"name": "speed", "value": ""}, {"name": "seed", "value": 1},
			{"name": "team", "type": "int", "propertyType": "Team", "value": 0}, {"name": "loot", "propertyType": "Loot", "value": {}}]}]}`
	m, err := tiled.Load(maptest.FS("m", maptest.TMX("", "<objectgroup>", makeEnemy("Loot.gold=9", "Seed=2"), "</objectgroup>"), "p.tiled-project", project), "m")
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld()
	plan, err := place.Prepare(m, w.listPools(), nil)
	if err == nil {
		_, err = plan.Spawn()
	}
	expected := enemy{MaxHealth: 250, Seed: 2, Team: 1, Loot: loot{9, 2}, Tint: geom.RGB(0xffffff)}
	if actual := pool.Items[enemy](&w.enemies)[0]; err != nil || actual != expected {
		t.Errorf("%v\nactual   %+v\nexpected %+v", err, actual, expected)
	}
}

func TestChangingLevel(t *testing.T) {
	w := newWorld()
	level := []string{`<object id="7" class="Player" x="5">` + maptest.Properties("score:int=1") + `</object>`,
		`<object class="Enemy" name="boss">` + maptest.Properties("target:object=7") + `</object>`, makeEnemy(), makeEnemy()}
	before, err := w.spawnObjects(level...)
	if err != nil {
		t.Fatal(err)
	}
	hero := &pool.Items[player](&w.players)[0]
	*hero = player{geom.V(99, 99), 500}

	m, _ := loadObjects(level...)
	plan, err := place.Prepare(m, w.listPools(), func(p *pool.Pool, h pool.Handle) bool {
		if owners, _ := p.Owner(h); owners != nil {
			p = owners
		}
		return !p.Type().Level
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := plan.Spawn(); !errors.Is(err, pool.ErrFull) {
		t.Errorf("spawning over the old level gave %v", err)
	}
	w.enemies.Clear()
	after, err := plan.Spawn()
	if err != nil {
		t.Fatal(err)
	}
	if !after[0].Reused || after[0].Handle != before[0].Handle || *hero != (player{geom.V(5, 0), 500}) {
		t.Errorf("the player is %+v, spawned as %+v", *hero, after[0])
	}
	if after[1].Reused || pool.Items[enemy](&w.enemies)[0].Target != before[0].Handle {
		t.Errorf("the boss was spawned as %+v", after[1])
	}
	if !plan.Spawns(after[0].Object) || plan.Spawns(&tiled.Object{}) {
		t.Error("Spawns is wrong")
	}
}

func FuzzProperty(f *testing.F) {
	f.Add("route[1].x", "float", "1e3")
	f.Add("status", "string", "wet|cold")
	f.Add("actor.sprite", "object", "7")
	f.Fuzz(func(t *testing.T, name, kind, value string) {
		w := newWorld()
		_, err := w.spawnObjects(makeEnemy(name+":"+kind+"="+value), targetObjects)
		if e := pool.Items[enemy](&w.enemies)[0]; err != nil && w.actors.Len() > 0 || e.RouteLen > 3 || e.DropsLen > 2 || e.Team > 1 {
			t.Errorf("actual %+v, %v", e, err)
		}
	})
}
