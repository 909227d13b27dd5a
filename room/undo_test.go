package room_test

import (
	"reflect"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestTheClasssPointsOutlastDemosAndARestartAndKeepTheirAuthors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, `"type":"setRules","quota":1`)
		point := c.accept(student, addBlue).Point
		c.accept(c.teacher, `"type":"step"`)
		own := c.State()
		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(student, addBlue) // quotas count per scene
		c.accept(c.teacher, `"type":"load","scene":"circle"`)
		c.restart()
		c.accept(c.teacher, `"type":"loadClassPoints"`)
		if got := c.State(); !reflect.DeepEqual(got.Result, own.Result) || !reflect.DeepEqual(got.Points, own.Points) {
			t.Errorf("got %s, want %s", protocol.Line(got), protocol.Line(own))
		}
		c.refuse(refusal.OverQuota, student, addBlue)
		c.accept(student, `"type":"deletePoint","point":%d`, point)
	})
}

func TestAStrayPointDoesNotReplaceTheClasssPoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, addBlue)
		c.accept(c.teacher, `"type":"load","scene":"worked-example"`)
		for range 3 {
			c.accept(student, addBlue)
		}
		c.accept(c.teacher, `"type":"load","scene":{}`)
		c.accept(student, addBlue)
		c.accept(student, addBlue)
		c.accept(c.teacher, `"type":"undo"`)
		c.restart()
		for set, want := range []int{4, 2, 1} {
			c.accept(c.teacher, `"type":"load","scene":"xor"`)
			c.accept(c.teacher, `"type":"loadClassPoints","set":%d`, set)
			if got := len(c.State().Points); got != want {
				t.Errorf("set %d has %d points, want %d", set, got, want)
			}
		}
		c.refuse(refusal.NotFound, c.teacher, `"type":"loadClassPoints","set":3`)
	})
}

func TestUndoingAChangeOfNetworkKeepsThePointsAddedSince(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		c.accept(c.teacher, `"type":"configure","hidden":[4]`)
		c.accept(c.student(), addBlue)
		for _, kind := range []string{"undo", "redo"} {
			if c.accept(c.teacher, `"type":%q`, kind); len(c.State().Points) != 1 {
				t.Errorf("%s took the student's point", kind)
			}
		}
	})
}

func TestUndoAndRedoRetraceTheTeachersChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"worked-example"`)
		picture := func() string { state := c.State(); return string(protocol.Line([]any{state.Result, state.Points})) }
		seen := []string{picture()}
		for _, change := range []string{
			addBlue, `"type":"editPoint","point":1,"x1":-1`, `"type":"deletePoint","point":1`, `"type":"configure","hidden":[4]`,
			`"type":"load","scene":"xor"`, `"type":"clearPoints"`,
		} {
			c.accept(c.teacher, "%s", change)
			seen = append(seen, picture())
		}
		for _, want := range slices.Backward(seen[:len(seen)-1]) {
			if c.accept(c.teacher, `"type":"undo"`); picture() != want {
				t.Fatalf("undo gave %s, want %s", picture(), want)
			}
		}
		c.refuse(refusal.NotFound, c.teacher, `"type":"undo"`)
		for _, want := range seen[1:] {
			if c.accept(c.teacher, `"type":"redo"`); picture() != want {
				t.Fatalf("redo gave %s, want %s", picture(), want)
			}
		}
	})
}

func TestUndoingASettingLeavesLaterTrainingAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"circle"`)
		c.accept(c.teacher, `"type":"load","scene":"xor"`)
		c.accept(c.teacher, `"type":"configure","rate":0.123,"heldOutShare":0.5,"optimizer":"adam"`)
		c.accept(c.teacher, `"type":"step"`)
		trained := c.State().Weights
		hall := c.watch(c.teacher).untilSeq(c.accept(c.teacher, `"type":"undo"`).Seq)
		if got := hall.Setup; got.Name != "xor" || got.Training.Rate != 1 || got.Training.Optimizer != "sgd" || hall.Frame.HeldOutTotal > 0 {
			t.Errorf("got %+v", got)
		}
		if !reflect.DeepEqual(c.State().Weights, trained) {
			t.Error("the weights went back too")
		}
	})
}

func TestUndoTakesBackAHandEditOrAResetAndNotTheScene(t *testing.T) {
	const drag = `"type":"setNeuron","layer":0,"neuron":0,"b":%d`
	for name, slip := range map[string]func(c *class){
		"a drag": func(c *class) {
			for b := range 3 {
				c.accept(c.teacher, drag, b)
			}
		},
		"a drag and a step": func(c *class) {
			c.accept(c.teacher, drag, 1)
			c.accept(c.teacher, `"type":"step"`)
		},
		"Reset, twice": func(c *class) {
			c.accept(c.teacher, `"type":"reset"`)
			c.accept(c.teacher, `"type":"reset"`)
		},
		"a new start": func(c *class) { c.accept(c.teacher, `"type":"reseed"`) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newClass(t, `"circle"`)
				c.accept(c.teacher, `"type":"load","scene":"xor"`)
				c.accept(c.teacher, `"type":"step"`)
				before := c.State().Result
				slip(c)
				after := c.State().Result
				for _, step := range []struct {
					command string
					want    lab.Result
				}{{"undo", before}, {"redo", after}, {"undo", before}} {
					c.accept(c.teacher, `"type":%q`, step.command)
					if got := c.State().Result; !reflect.DeepEqual(got, step.want) {
						t.Errorf("after %s, got %s, want %s", step.command, protocol.Line(got), protocol.Line(step.want))
					}
				}
				c.accept(c.teacher, `"type":"rewind","epoch":0`) // the history is still there
			})
		})
	}
}
