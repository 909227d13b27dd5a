package room_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
)

func (c *class) trainFor(epochs int) {
	screen := c.watch(c.teacher).untilSeq(c.accept(c.teacher, `"type":"train","epochs":%d`, epochs).Seq)
	screen.until(func() bool { return !screen.Run.Running }).leave()
}

func TestAChangeOfOptimiserAfterARewindKeepsTheLaterEpochs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		c.accept(c.teacher, `"type":"configure","optimizer":"momentum"`)
		c.trainFor(40)
		reached := c.State().Result
		c.accept(c.teacher, `"type":"rewind","epoch":10`)
		c.accept(c.teacher, `"type":"configure","optimizer":"adam"`)
		c.restart()
		c.accept(c.teacher, `"type":"rewind","epoch":40`)
		if got := c.State().Result; !reflect.DeepEqual(got, reached) {
			t.Errorf("got %+v, want %+v", got, reached)
		}
	})
}

func TestADivergenceNamesThePenaltyOnlyWhenThatIsItsCause(t *testing.T) {
	for settings, isPenalty := range map[string]bool{
		`"penalty":"l2","penaltyRate":100`: true,
		`"penalty":"l2","penaltyRate":0.0001,"rate":1000,"activation":"linear","output":"linear"`: false,
	} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t, `"xor"`)
			c.accept(c.teacher, `"type":"configure",%s`, settings)
			c.trainFor(200)
			if problem := c.State().Run.Problem; problem == nil || strings.Contains(problem.Message, "λ") != isPenalty {
				t.Errorf("with %s, got %v", settings, problem)
			}
		})
	}
}
