package classroom

import (
	"math"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/room/refusal"
)

// The line is y = x − 1 on a plot from 0 to 6, and a y of 1 stands for a mark of 60.
const curveScene = `{"network":{"features":["x1"],"hidden":[],"output":"linear","weights":[{"w":[[1]],"b":[-1]}]},"training":{"rate":0.01},
	"data":{"range":[0,6],"points":[[1,0],[4,3]],"legend":{"x1":{"name":"Hours"},"y":{"name":"Mark","centre":50,"scale":10}}}}`

func TestACurvesPointsNeedNoX2AndSurviveAChangeOfNetwork(t *testing.T) {
	c := newLecture(t, ``, ``)
	c.teach(`"type":"load","scene":`+curveScene, mode("contribute"), `"type":"addPoints","points":[[2,5]]`)
	c.as(c.students[0], `"type":"addPoint","x1":5,"y":2.5`)
	c.as(c.students[1], `"type":"addPoint","x1":5,"y":0.5`)
	c.teach(`"type":"eraseRegion","x1":[4.5,6],"y":[0,1]`)
	before := slices.Clone(c.view.Points)
	if len(before) != 4 || before[3].Y != 2.5 || before[0].X2 != 3 || before[2].X2 != 3 || before[3].X2 != 3 {
		t.Fatalf("got %+v", before)
	}
	c.teach(`"type":"configure","features":["x1","x2"],"output":"sigmoid"`)
	c.refuse(refusal.Malformed, c.students[0], `"type":"addPoint","x1":5,"y":1`)
	c.refuse(refusal.Malformed, c.teacher, `"type":"addPoints","points":[[2,1]]`)
	c.teach(`"type":"configure","features":["x1"],"output":"linear"`)
	if c.restart(); !slices.Equal(c.view.Points, before) {
		t.Errorf("got %+v, want %+v", c.view.Points, before)
	}
}

func TestACurvesHeightIsAskedAtAnXAndAnsweredInRealUnits(t *testing.T) {
	c := newLecture(t, ``, ``)
	c.teach(`"type":"load","scene":` + curveScene)
	for _, question := range []string{`"colour","spot":[1,1]`, `"score"`, `"spot","target":"boundary"`, `"number","measure":"correct"`, `"number","measure":"output","spot":[7]`} {
		c.refuse(refusal.OutOfRange, c.teacher, `"type":"ask","kind":`+question)
	}
	c.teach(`"type":"ask","kind":"number","measure":"output","spot":[3],"tolerance":2`, `"type":"train","epochs":3`)
	c.finishRun()
	if got := c.view.Question.Solution; got == nil || math.Abs(got.Value-70) > 1e-9 || got.High != 72 {
		t.Errorf("got %+v, want 70 ± 2", got)
	}
}
