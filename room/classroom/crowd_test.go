package classroom

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/room/crowd"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// lessonOfScenes has a title of its own each time, so that no earlier run of a test has trained its results.
func lessonOfScenes(scenes string) string {
	return fmt.Sprintf(`{"version":2,"title":"%d","scenes":[%s]}`, rand.Int(), scenes)
}

func ownDot(spread *protocol.Spread) protocol.Dot {
	dots := spread.Experiment.Dots
	return dots[slices.IndexFunc(dots, func(dot protocol.Dot) bool { return dot.Student == crowd.Learner })]
}

func TestSimulatedResultsAreTrainedOnceAndFollowTheStudentThroughARestart(t *testing.T) {
	file := lessonOfScenes(`{"scene":"xor","mode":"explore","controls":["train","reset","rate"],"action":"results"},{"slide":"The end"}`)
	first, second := newStudy(t, file), newStudy(t, file)
	first.deny(refusal.NotFound, `"type":"show","spread":true`)
	first.do(`"type":"next"`)
	next := must(protocol.Decode(protocol.Learner, protocol.Envelope{Type: "next"}, json.RawMessage(`{"type":"next"}`)))
	if result := must(second.Apply(Request{From: second.me, Command: next})); result.Job != nil {
		t.Fatal("a second student trains the results again")
	}
	second.commit(false)
	spread := first.view.Spread
	if !reflect.DeepEqual(spread.Experiment, second.view.Spread.Experiment) || spread.Simulated != crowd.Size || spread.Experiment.Untrained != 1 {
		t.Fatalf("the students see %+v and %+v", spread, second.view.Spread)
	}
	for _, sample := range spread.Samples {
		if (sample.Alias == "") != (sample.Simulated > 0) {
			t.Errorf("a sample is both real and simulated, or neither: %+v", sample)
		}
	}

	if first.restart(); first.HasUpdate() {
		t.Fatal("a restart changes the screen")
	}
	rate := spread.Experiment.GroupsOf("rate")[5].Value
	first.do(fmt.Sprintf(`"type":"configure","rate":%g`, rate), `"type":"train"`)
	first.finishRun()
	// A simulated student who chose this rate has the same cost, which shows that they were really trained.
	groups := first.view.Spread.Experiment.GroupsOf("rate")
	same, cost := groups[ownDot(first.view.Spread).Groups[0]], first.view.Frame.Cost
	if same.Labs < 2 || *same.Cost != lab.Rounded(float64(cost), 4) || ownDot(first.view.Spread).Cost != protocol.ShortCost(cost) {
		t.Errorf("the student's cost is %v, and their group is %+v", cost, same)
	}

	first.do(`"type":"configure","rate":30`) // which has had no part in the result
	trained := first.view.Spread
	first.do(goTo(2))
	if first.view.Spread.Labs != 0 {
		t.Error("the results stay for another scene")
	}
	first.restart()
	first.do(goTo(1), `"type":"show","spread":false`, `"type":"show","spread":true`)
	if !reflect.DeepEqual(first.view.Spread, trained) {
		t.Errorf("coming back finds the student at %+v, not %+v", ownDot(first.view.Spread), ownDot(trained))
	}
}

func TestTheBestNetworksAreShownWithTheStudentsOwnIfItCounts(t *testing.T) {
	c := newStudy(t, lessonOfScenes(`{"scene":"xor","mode":"explore","controls":["train","rate"],"action":"best","epochs":20}`))
	c.do(`"type":"train","epochs":20`)
	c.finishRun()
	c.do(`"type":"next"`)
	isOwn := func(sample protocol.Thumbnail) bool { return sample.Simulated == 0 }
	if spread := c.view.Spread; spread.Rank < 2 || !slices.ContainsFunc(spread.Samples, isOwn) || spread.Samples[0].Frame.Epoch != 20 {
		t.Fatalf("the student's rank is %d among %+v", spread.Rank, spread.Samples)
	}
	c.do(`"type":"train"`)
	if c.finishRun(); c.view.Spread.Rank != 0 || c.view.Spread.Labs != crowd.Size {
		t.Errorf("a run that is too long has rank %d", c.view.Spread.Rank)
	}
}

func TestGeneratedPointsKeepToTheRulesAndAreCounted(t *testing.T) {
	c := newStudy(t, lessonOfScenes(`{"mode":"contribute","quota":1,"colours":true,"pattern":"ring"},{"mode":"contribute"},{"task":"test-points"},{"scene":"xor"}`))
	blue := c.lab.CountWhere(func(p lab.Point) bool { return p.Y == 1 && p.X1*p.X1+p.X2*p.X2 < 0.25 })
	if blue != crowd.Size/2 {
		t.Errorf("%d points are blue and in the middle of the ring", blue)
	}
	c.do(`"type":"addPoint","x1":0,"x2":0,"y":1`)
	for k, want := range []struct{ generated, training, test int }{{40, 41, 0}, {40, 41, 0}, {80, 41, 40}, {0, 24, 0}} {
		c.do(goTo(k + 1))
		if got := c.view.Frame; c.view.Class.Crowd.Points != want.generated || int(got.Total) != want.training || int(got.HeldOutTotal) != want.test {
			t.Errorf("scene %d has %+v, with %d training and %d test points", k+1, c.view.Class.Crowd, got.Total, got.HeldOutTotal)
		}
	}
}
