package lab

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
)

const twoWeights = `{"data":{"generate":{"shape":"line","count":20}},"network":{"features":["x1"],"hidden":[],"output":"linear"},"show":{"view":"surface"}}`

func (w *watched) configureAs(settings string) error {
	var parsed demos.Settings
	w.must(json.Unmarshal([]byte(settings), &parsed))
	return w.Configure(parsed)
}

func (w *watched) trainAndCatchUp(epochs int) {
	w.must(w.Train(epochs))
	w.run(1000)
	w.CatchUpSurface(w.t.Context())
	w.look()
}

// Results arrive late and in any order here, while everything that a teacher can do goes on.
func TestASurfaceIsShownOnlyWithItsOwnWeightsPointsAndSettings(t *testing.T) {
	for _, scene := range []string{`"xor"`, twoWeights} {
		w, random := watch(t, scene), rand.New(rand.NewPCG(5, 6))
		w.must(w.ShowView(demos.SurfaceView))
		saved, jobs := w.Save(), []*SurfaceJob{}
		moves := []func(){
			func() { _ = w.Train(6) }, func() { w.run(2) }, w.Pause, w.Reset,
			func() { _, _ = w.Add(1, nn.Example{X1: random.Float64(), Y: 1}) },
			func() { _ = w.SetWeights([]int{random.IntN(3)}, []float64{random.Float64()}) },
			func() { saved = w.Save() }, func() { w.Resume(saved, noErasures{}) },
			func() {
				if job, err := w.Rewind(w.Epoch()/2, func(Point) bool { return false }); err == nil {
					finish, _ := job(t.Context())
					finish()
				}
			},
			func() {
				_ = w.configureAs([]string{
					`{"rate":0.3}`, `{"reduction":"sum"}`, `{"reduction":"mean"}`, `{"hidden":[]}`, `{"hidden":[2]}`, `{"surface":{}}`,
					`{"surface":{"weights":[1]}}`, `{"surface":{"weights":[4,0],"x":[-3,3],"y":[-2,2]}}`,
				}[random.IntN(8)])
			},
		}
		seen := map[bool]int{}
		for step := range 120 {
			moves[random.IntN(len(moves))]()
			if w.WantsSurface() {
				jobs = append(jobs, w.SurfaceJob())
			}
			if len(jobs) > 0 && random.IntN(2) == 0 {
				job := jobs[max(len(jobs)-1-random.IntN(3), 0)]
				surface, _ := job.Run(t.Context())
				w.ShowSurface(job, surface)
			}
			if w.look(); w.view.isBlank() {
				continue
			}
			shown, track, weights := w.view.Surface, w.view.Track, w.state().Weights
			examples, _ := w.view.Points.examples()
			if seen[w.view.isBehind()]++; w.view.isBehind() {
				// It must be the surface of a moment with these settings, with the dot of that moment.
				if !slices.ContainsFunc(jobs, func(j *SurfaceJob) bool {
					return j.made.basis == w.surface.ground.basis && j.setup.Network.Equal(w.setup.Network)
				}) ||
					!reflect.DeepEqual(track.At, w.surface.ground.track.At) {
					t.Fatalf("step %d: the earlier moment is of another network, or has another's dot", step)
				}
				continue
			}
			x, y := shown.axes(shown.Side)
			costs, _ := nn.NewSurface(w.setup.Network, w.setup.Training, weights, examples, shown.Weights).Costs(t.Context(), x, y)
			want := &Surface{Window: shown.Window}
			if want.setCosts(costs); !slices.Equal(want.Heights, shown.Heights) || want.High != shown.High || track.At[0] != w.view.Frame.Weights[shown.Weights[0]] {
				t.Fatalf("step %d of %s: the screen has %+v at %v, want %+v", step, scene, shown, track.At, want)
			}
		}
		w.Pause()
		w.CatchUpSurface(t.Context())
		if w.look(); w.WantsSurface() || w.view.isBlank() || w.view.isBehind() || min(seen[true], seen[false]) < 3 {
			t.Errorf("at rest the screen has %+v, after %v", w.view.SurfaceNews, seen)
		}
	}
}

func TestThePathHasEveryEarlyEpochAndFollowsARewindAndAHand(t *testing.T) {
	w, stepped := watch(t, twoWeights), watch(t, twoWeights)
	want := stepped.corners([]int{0, 1})
	for range 40 {
		w.must(stepped.Step())
		want = append(want, []float64{float64(float32(stepped.state().Weights[0])), float64(float32(stepped.state().Weights[1]))})
	}
	hasPath := func(l *Lab, want [][]float64) {
		t.Helper()
		if got := l.corners([]int{0, 1}); !reflect.DeepEqual(got, want) {
			t.Fatalf("the path is %v, want %v", got, want)
		}
	}
	w.trainAndCatchUp(40)
	if path := w.view.Track.Path; path.Corners != 41 || path.Beads != 41 || !w.view.Surface.holds(0, want...) {
		t.Errorf("the screen has %+v in %+v", path, w.view.Surface.Window)
	}
	restored, err := Restore(t.Context(), w.view, w.TakeExact(true))
	w.must(err)
	for _, l := range []*Lab{w.Lab, w.Save().Open(0), restored} {
		hasPath(l, want)
	}
	w.must(w.SetWeights([]int{0, 1}, []float64{2, 3}))
	hasPath(w.Lab, [][]float64{{2, 3}})
	w.must(w.SetWeights([]int{0, 1}, want[40]))
	hasPath(w.Lab, want)
	job, err := w.Rewind(7, nil)
	w.must(err)
	finish, _ := job(t.Context())
	finish()
	hasPath(w.Lab, want[:8])
	if w.trainAndCatchUp(20_000); len(w.trail.items) > mostFootprints || w.corners([]int{0})[0][0] != want[0][0] {
		t.Errorf("a long run left %d footprints", len(w.trail.items))
	}
}

func TestCostsThatOverflowAreClippedAndBadChoicesRefused(t *testing.T) {
	w := watch(t, twoWeights)
	for _, bad := range []string{`{"weights":[0,0]}`, `{"weights":[0,2]}`, `{"weights":[-1]}`, `{"weights":[0,1,2]}`, `{"x":[1,1]}`, `{"y":[1]}`, `{"x":[0,1e10]}`} {
		if w.configureAs(`{"surface":`+bad+`}`) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
	w.must(w.configureAs(`{"rate":1000}`))
	if w.trainAndCatchUp(50); w.view.Run.Problem == nil || w.view.Surface.X[1] < 1e10 || w.WantsSurface() {
		t.Errorf("after %+v the window is %+v", w.view.Run, w.view.Surface.Window)
	}
	w.Reset()
	if w.trainAndCatchUp(1); w.view.Surface.X[1] > 1e5 {
		t.Errorf("the window is still %+v", w.view.Surface.Window)
	}
	w.must(w.configureAs(`{"hidden":[1],"activation":"linear","surface":{"weights":[0,2],"x":[-1e9,1e9],"y":[-1e9,1e9]}}`))
	if w.trainAndCatchUp(1); !w.view.Surface.Clipped || w.view.Surface.High > nn.Limit || w.WantsSurface() {
		t.Errorf("the screen has %+v", w.view.Surface)
	}
	w.Clear()
	if w.look(); !w.view.isBlank() || w.WantsSurface() {
		t.Errorf("with no points the screen has %+v", w.view.Surface)
	}
}

// Two pictures can follow each other with no update between, if the disk is slower than the surface.
func TestARecordingThatCannotAffordAPictureNeverPassesAnOlderOneForIt(t *testing.T) {
	w := watch(t, `"xor"`)
	budget, replay := NewSurfaceBudget(&w.view), View{}
	record := func() SurfaceNews {
		t.Helper()
		w.CatchUpSurface(t.Context())
		change := w.TakeChange()
		change.SurfaceNews = budget.Keep(change)
		w.must(replay.ApplyChecked(change))
		budget.credit = -landmarkDebt
		return change.SurfaceNews
	}
	w.must(w.configureAs(`{"surface":{"weights":[12,0]}}`))
	w.must(w.ShowView(demos.SurfaceView))
	w.Resend()
	record()
	for range 2 { // a checkpoint may hold the first of these pictures
		_, _ = w.Add(1, nn.Example{X1: 0.5, Y: 1})
		if news := record(); news.Surface != nil || !news.isBehind() {
			t.Errorf("after a new point the journal is told %+v", news)
		}
	}
	w.must(w.configureAs(`{"hidden":[]}`))
	if record(); !replay.isBlank() {
		t.Errorf("the replay shows the old network's surface over %v", replay.Surface.Weights)
	}
}
