package room_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const explore = `"type":"setRules","mode":"explore","controls":["train","reset","hand","points","rate"]`

func (v *viewer) untilOwn(epoch uint32) *viewer {
	return v.until(func() bool { return v.own.Frame.Weights != nil && v.own.Frame.Epoch == epoch && !v.own.Run.Running })
}

func TestAnOwnLabTrainsAsTheSharedOneDoesAndLeavesItAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		phone := c.watch(student)
		c.accept(c.teacher, explore)
		c.accept(student, `"type":"train","epochs":20,"own":true`)
		phone.untilOwn(20)
		if state := c.State(); state.Epoch != 0 {
			t.Fatalf("the shared lab is at epoch %d", state.Epoch)
		}
		c.accept(c.teacher, `"type":"train","epochs":20`)
		phone.until(func() bool { return phone.Frame.Epoch == 20 })
		if !slices.Equal(phone.own.Frame.Weights, phone.Frame.Weights) {
			t.Errorf("own %v, shared %v", phone.own.Frame, phone.Frame)
		}
		c.accept(c.teacher, `"type":"show","spread":false`)
		c.refuse(refusal.Forbidden, student, `"type":"step","own":true`)
		c.refuse(refusal.Forbidden, student, `"type":"configure","rate":2,"hidden":[1],"own":true`)
	})
}

func TestNoStreamHoldsAnothersLabOrAHiddenVote(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		author, other := c.student(), c.student()
		own := c.watch(author)
		screens := []*viewer{c.watch(other), c.watch(c.member(people.ProjectorToken(c.teacherToken)))}
		c.accept(c.teacher, explore)
		c.accept(c.teacher, `"type":"show","spread":false`)
		c.accept(c.teacher, `"type":"ask","kind":"score"`)
		c.accept(author, `"type":"vote","question":1,"choice":1`)
		c.accept(author, `"type":"addPoint","x1":0.123456,"x2":0,"y":1,"own":true`)
		c.accept(author, `"type":"train","epochs":5,"own":true`)
		own.untilOwn(5)
		last := c.accept(c.teacher, `"type":"bookmark"`).Seq
		for _, screen := range append(screens, c.watch(other)) {
			screen.untilSeq(last)
			heard := strings.Join(screen.unnumbered, "") + string(protocol.Line(screen.Snapshot()))
			for _, secret := range []string{"0.123456", `"vote"`, `"tally"`, `"totals"`, `"alias"`} {
				if strings.Contains(heard, secret) {
					t.Errorf("%s is in %s", secret, heard)
				}
			}
			if screen.own.Frame.Epoch != 0 {
				t.Errorf("another's frames arrived: %+v", screen.own.Frame)
			}
		}
		if len(own.own.Points) != 25 {
			t.Errorf("the author sees %d points", len(own.own.Points))
		}
	})
}

func TestAnOwnLabOutlivesARestartAndBeingCalledBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, explore)
		add := c.command(addBlue + `,"own":true`)
		first := c.send(student, add)
		for _, edit := range []string{`"type":"deletePoint","point":3`, `"type":"editPoint","point":4,"x1":0`, `"type":"configure","rate":3`, `"type":"train","epochs":4`} {
			c.accept(student, `%s,"own":true`, edit)
		}
		before := c.watch(student).untilOwn(4).own
		c.accept(c.teacher, `"type":"setRules","mode":"watch"`)
		c.refuse(refusal.WrongMode, student, `"type":"reset","own":true`)
		c.restart()
		c.accept(c.teacher, explore)
		if again := c.send(student, add); again != first {
			t.Errorf("a repeat got %+v, not %+v", again, first)
		}
		after := c.watch(student).untilOwn(4).own
		if !slices.Equal(after.Points, before.Points) || !reflect.DeepEqual(after.Setup, before.Setup) || !slices.Equal(after.Frame.Weights, before.Frame.Weights) {
			t.Errorf("got %+v, want %+v", after, before)
		}

		c.accept(c.teacher, `"type":"setRules","mode":"watch"`)
		c.accept(c.teacher, `"type":"load","scene":"blobs"`)
		c.accept(c.teacher, explore)
		if points := c.watch(student).untilOwn(0).own.Points; len(points) != 20 {
			t.Errorf("a new scene's copy has %d points", len(points))
		}
	})
}

func TestABurstToAnOwnLabAppliesInOrderAndOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, explore)
		answers := make(chan protocol.Answer, 64)
		for range 32 {
			command := c.command(addBlue + `,"own":true`)
			for range 2 {
				c.Submit(student, command, func(answer protocol.Answer) { answers <- answer })
			}
		}
		for k := range 64 {
			if answer := <-answers; answer.Point != k/2+1 {
				t.Fatalf("answer %d is %+v", k, answer)
			}
		}
	})
}

func TestAnOwnEditThatWasNotSavedIsTakenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, explore)
		c.accept(c.teacher, `"type":"show","spread":false`)
		phone := c.watch(student)
		phone.until(func() bool { return phone.Class.Heads == 1 && len(phone.own.Points) == 24 })
		seen := make(chan struct{})
		c.journal.onNextAppend(func(func() error) error { <-seen; return errDisk })
		answers := make(chan protocol.Answer, 1)
		c.Submit(student, c.command(addBlue+`,"own":true`), func(answer protocol.Answer) { answers <- answer })
		phone.until(func() bool { return len(phone.own.Points) == 25 })
		close(seen)
		if answer := <-answers; answer.Error == nil || answer.Error.Code != refusal.NotSaved {
			t.Fatalf("got %+v", answer)
		}
		phone.until(func() bool { return len(phone.own.Points) == 24 })
	})
}

func TestDifferentStartsShowWhoGotStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor-two-neurons"`)
		for range 70 {
			c.watch(c.student())
		}
		hall := c.watch(c.member(people.ProjectorToken(c.teacherToken)))
		c.accept(c.teacher, `"type":"copyLab","epochs":200`)
		spread := hall.until(func() bool { return hall.Spread != nil && hall.Spread.Labs == 70 && hall.Spread.Training == 0 }).Spread
		if spread.Solved < 25 || spread.Solved > 60 || len(spread.Samples) != 16 {
			t.Errorf("%d solved, with %d samples", spread.Solved, len(spread.Samples))
		}
		tiles := slices.Concat(must(c.Wall(t.Context(), 0)).Tiles, must(c.Wall(t.Context(), 60)).Tiles)
		for k, tile := range tiles {
			if k > 0 && tile.Frame.Cost <= tiles[k-1].Frame.Cost || tile.Frame.Epoch != 200 {
				t.Errorf("tile %d is %+v", k, tile)
			}
		}
		worst := tiles[69]
		hall.untilSeq(c.accept(c.teacher, `"type":"showLab","author":%d`, worst.Author).Seq)
		if !slices.Equal(hall.Frame.Weights, worst.Frame.Weights) || hall.Setup.Title != worst.Alias || !hall.Setup.ByStudent || !hall.Class.Watching {
			t.Errorf("the hall shows %s", protocol.Line(hall.Snapshot()))
		}
		hall.untilSeq(c.accept(c.teacher, `"type":"showLab"`).Seq)
		if hall.Frame.Cost != tiles[0].Frame.Cost {
			t.Errorf("the best has the cost %g, not %g", hall.Frame.Cost, tiles[0].Frame.Cost)
		}
		c.accept(c.teacher, `"type":"setRules","mode":"explore"`)
		if wall := must(c.Wall(t.Context(), 0)); wall.Labs != 70 {
			t.Errorf("going back found %d labs", wall.Labs)
		}
	})
}

func TestRemovingAStudentReachesEveryLab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		scribbler, other := c.student(), c.student()
		c.accept(scribbler, addBlue)
		c.accept(c.teacher, explore)
		phone := c.watch(other)
		c.accept(other, addBlue+`,"own":true`)
		c.accept(scribbler, `"type":"editPoint","point":1,"x1":0,"own":true`)
		c.accept(c.teacher, `"type":"showLab","author":%d`, scribbler.Number)
		c.accept(c.teacher, `"type":"removeStudent","author":%d`, scribbler.Number)
		if total := c.State().Total; total != 23 {
			t.Errorf("%d points are left of the lab that was shown", total)
		}
		c.accept(c.teacher, explore)
		phone.until(func() bool { return len(phone.own.Points) == 25 && phone.own.Points[24].Author == other.Number })
		c.restart()
		if wall := must(c.Wall(t.Context(), 0)); wall.Labs != 1 || wall.Tiles[0].Frame.Total != 25 || len(wall.Points) != 24 {
			t.Errorf("got %s", protocol.Line(wall))
		}
	})
}

func TestAnErasedPointOfAShownLabStaysErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, explore)
		c.accept(student, `"type":"addPoint","x1":0.9,"x2":0.9,"y":1,"own":true`)
		show := fmt.Sprintf(`"type":"showLab","author":%d`, student.Number)
		c.accept(c.teacher, "%s", show)
		c.restart()
		c.accept(c.teacher, "%s", show)
		c.accept(c.teacher, `"type":"eraseRegion","x1":[0.89,0.91],"x2":[0.89,0.91]`)
		for _, command := range []string{`"type":"undo"`, show} {
			if seq := c.accept(c.teacher, "%s", command).Seq; len(c.watch(student).untilSeq(seq).Points) != 24 {
				t.Errorf("%s brought the point back", command)
			}
		}
	})
}

func TestAShownLabBecomesTheClassesOnceTheyAddToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		student := c.student()
		c.accept(c.teacher, explore)
		c.accept(student, `"type":"reseed","own":true`)
		c.accept(c.teacher, `"type":"showLab"`)
		c.accept(c.teacher, `"type":"setRules","mode":"contribute"`)
		c.accept(student, addBlue)
		seq := c.accept(c.teacher, `"type":"load","scene":"blobs"`).Seq
		if kept := c.watch(student).untilSeq(seq).Class.PointsKept; kept[0] != 25 {
			t.Errorf("the class's points were not kept: %v", kept)
		}
	})
}

func TestTheBestLabIsNotOneThatDeletedPoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		c.accept(c.teacher, explore)
		c.accept(c.student(), `"type":"deletePoint","point":3,"own":true`)
		c.refuse(refusal.NotFound, c.teacher, `"type":"showLab"`)
	})
}

func TestAnOwnLabThatPlaysKeepsItsTraining(t *testing.T) {
	for name, stop := range map[string]func(c *class){
		"a clean stop": func(*class) {},
		"being called back, and a crash": func(c *class) {
			c.accept(c.teacher, `"type":"setRules","mode":"watch"`)
			time.Sleep(time.Second)
			c.failNextAppend()
		},
		"a crash ten seconds later": func(c *class) {
			time.Sleep(11 * time.Second)
			c.failNextAppend()
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newClass(t, `"xor"`)
				student := c.student()
				phone := c.watch(student)
				c.accept(c.teacher, explore)
				c.accept(student, `"type":"play","own":true`)
				reached := phone.until(func() bool { return phone.own.Frame.Epoch >= 30 }).own.Frame.Epoch
				stop(c)
				c.Close()
				c.journal.intercept.Store(nil)
				c.open()
				if tiles := must(c.Wall(t.Context(), 0)).Tiles; len(tiles) != 1 || tiles[0].Frame.Epoch < reached {
					t.Errorf("it was at epoch %d, and is now %+v", reached, tiles)
				}
			})
		})
	}
}

func (c *class) failNextAppend() { c.journal.onNextAppend(func(func() error) error { return errDisk }) }

func TestARefusedCommandPutsNobodyOnTheWall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		c.accept(c.teacher, explore)
		c.refuse(refusal.OutOfRange, c.student(), `"type":"train","epochs":0,"own":true`)
		if wall := must(c.Wall(t.Context(), 0)); wall.Labs != 0 {
			t.Errorf("got %s", protocol.Line(wall))
		}
	})
}

func TestEachSceneKeepsItsOwnLabsThoughItIsLeftWhileTheyTrain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, ``)
		student := c.student()
		c.accept(c.teacher, `"type":"loadLesson","lesson":{"scenes":[{"scene":"xor","mode":"explore"},{"scene":"blobs","mode":"explore"}]}`)
		c.accept(c.teacher, `"type":"next"`)
		phone := c.watch(student)
		c.accept(student, `"type":"play","own":true`)
		reached := phone.until(func() bool { return phone.own.Frame.Epoch >= 10 }).own.Frame.Epoch
		for _, scene := range []int{2, 1, 2} { // with no wait, so that the room has not yet been given the lab as it was left
			c.Submit(c.teacher, c.command(`"type":"goToScene","scene":%d`, scene), func(protocol.Answer) {})
		}
		c.accept(student, `"type":"train","epochs":3,"own":true`)
		phone.untilOwn(3)
		c.restart()
		for _, want := range []struct {
			scene, points int
			epoch         uint32
		}{{1, 24, reached}, {2, 20, 3}} {
			c.accept(c.teacher, `"type":"goToScene","scene":%d`, want.scene)
			if tiles := must(c.Wall(t.Context(), 0)).Tiles; len(tiles) != 1 || tiles[0].Frame.Epoch < want.epoch || int(tiles[0].Frame.Total) != want.points {
				t.Errorf("scene %d has %+v", want.scene, tiles)
			}
		}
	})
}
