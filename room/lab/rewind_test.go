package lab

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

const largestNetwork = `"network":{"features":["x1","x2","x1^2","x2^2","x1*x2","sin(x1)","sin(x2)"],"hidden":[8,8,8,8,8,8]}`

func (w *watched) finish(job Job, err error) {
	w.t.Helper()
	w.must(err)
	finish, err := job(w.t.Context())
	w.must(err)
	finish()
	w.look()
}

func (w *watched) state() nn.State { return w.trainer.State().Clone() }

// store adds what is new to the lab's stored state, as the journal would.
func (w *watched) store(stored *Exact) {
	line, err := json.Marshal(w.TakeExact(false))
	w.must(err)
	var next Exact
	w.must(json.Unmarshal(line, &next))
	w.must(stored.Join(next))
}

func (w *watched) restart(stored Exact) {
	var err error
	stored.Marks.Then, stored.Edits.Then = slices.Clone(stored.Marks.Then), slices.Clone(stored.Edits.Then)
	w.Lab, err = Restore(w.t.Context(), w.view, stored)
	w.must(err)
}

// The model is simply every state that the lab has been in, by epoch.
func TestRewindIsExactAcrossEditsBranchesAndRestarts(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := watch(t, fmt.Sprintf(`{"data":{"points":[[0.5,0.5,1],[-0.5,0.5,0],[0.1,-0.9,0]]},"show":{"view":%q},
			"training":{"optimizer":"adam","rate":0.05,"batch":%d}}`, []string{"network", "matrices"}[seed%2], seed%3))
		w.history.spacing = float64(1 + random.IntN(3000))
		var stored Exact
		w.store(&stored)
		past := []nn.State{w.state()}
		for range 150 {
			someone := w.points[random.IntN(len(w.points))]
			switch random.IntN(10) {
			case 0, 1, 2:
				w.must(w.Step())
				past = append(past[:w.Epoch()], w.state())
			case 3:
				_, err := w.Add(1, nn.Example{X1: random.Float64(), X2: -random.Float64(), Y: 1})
				w.must(err)
			case 4:
				someone.X1, someone.Y = random.Float64(), 1-someone.Y
				w.must(w.Put(someone))
			case 5:
				if len(w.Where(func(p Point) bool { return !p.HeldOut })) > 1 {
					w.Remove(someone.ID)
				}
			case 6:
				w.must(w.Configure([]demos.Settings{
					{Rate: new(random.Float64() / 10)},
					{Activation: new([]nn.Activation{nn.Tanh, nn.ReLU, nn.Sigmoid}[random.IntN(3)])},
					{Output: new([]nn.Activation{nn.Tanh, nn.Sigmoid}[random.IntN(2)])},
					{HeldOutShare: new(random.Float64() / 2)},
				}[random.IntN(4)]))
			case 7:
				if random.IntN(3) > 0 {
					w.restart(stored)
					break
				}
				w.must(w.SetNeuron(0, 1, nil, new(random.Float64())))
				past = append(past[:w.Epoch()], w.state())
			default:
				epoch, points := len(past)-1-min(random.IntN(len(past)), random.IntN(12)), slices.Clone(w.points)
				w.finish(w.Rewind(epoch, noneErased))
				if !reflect.DeepEqual(w.state(), past[epoch]) || !slices.Equal(w.points, points) {
					t.Fatalf("seed %d: epoch %d came back as %v, want %v", seed, epoch, w.state(), past[epoch])
				}
			}
			w.look()
			w.store(&stored)
			last, _ := w.view.Curve.last()
			if !slices.Equal(w.view.Curve, w.curve) || int(last.Epoch) != len(past)-1 || int(w.view.Frame.Epoch) != w.Epoch() {
				t.Fatalf("seed %d: at epoch %d of %d the screen has %v", seed, w.Epoch(), len(past)-1, w.view.Curve)
			}
			if w.walk == nil {
				continue
			}
			held, _ := json.Marshal(w.walk.shown(w.focus))
			seen, _ := json.Marshal(w.view.Trace)
			if string(held) != string(seen) || !reflect.DeepEqual(w.walk.end, w.state()) {
				t.Fatalf("seed %d: the walk does not lead to the lab's state, or the screen has another", seed)
			}
		}
	}
}

func TestRewindingMidRunKeepsTheEpochsNotYetShown(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.Play(50))
	w.Tick(1)
	w.Work(func() bool { return w.Epoch() < 20 })
	w.finish(w.Rewind(3, noneErased))
	if last, _ := w.view.Curve.last(); last.Epoch != 20 || w.view.Frame.Epoch != 3 || w.view.Run.Running {
		t.Errorf("the curve ends at %d, and the screen shows %+v", last.Epoch, w.view.Frame.Sample)
	}
}

func TestHistoryStaysWithinItsBudget(t *testing.T) {
	w := watch(t, `{"data":{"points":[[1,1,1]]},"training":{"optimizer":"adam","rate":0.001},`+largestNetwork+`}`)
	w.history.spacing = 1
	var stored Exact
	w.must(w.Play(1))
	w.run(7)
	w.store(&stored)
	seventh := w.state()
	w.run(1000)
	w.store(&stored)
	w.restart(stored)
	if w.finish(w.Rewind(7, noneErased)); w.history.overgrown() || w.history.spacing == 1 || !reflect.DeepEqual(w.state(), seventh) {
		t.Fatalf("%d bytes of history, %g apart", w.history.bytes(), w.history.spacing)
	}

	// Marks set by hand cannot be thinned, so the oldest go.
	for range 1000 {
		w.must(w.Step())
		w.must(w.SetNeuron(0, 0, nil, new(0.5)))
	}
	if _, err := w.Rewind(0, noneErased); w.history.overgrown() || refusal.From(err) == nil || !strings.Contains(err.Error(), "to 1007") {
		t.Errorf("%d bytes of history, and epoch 0 gave %v", w.history.bytes(), err)
	}
	w.finish(w.Rewind(w.history.earliest(), noneErased))
}

func TestAFloodOfEditsForgetsTheOldestHistoryAndKeepsTheRestExact(t *testing.T) {
	w := watch(t, `{"network":{"hidden":[]},"data":{"points":[`+strings.Repeat("[0,0,1],", 999)+`[0,0,0]]}}`)
	past := []nn.State{w.state()}
	for epoch := range 130 {
		for _, point := range slices.Clone(w.points) {
			point.X1 = float64(epoch%10) / 10
			w.must(w.Put(point))
		}
		w.must(w.trainEpoch())
		past = append(past, w.state())
	}
	earliest := w.history.earliest()
	if w.finish(w.Rewind(earliest+1, noneErased)); earliest == 0 || w.history.overgrown() || !reflect.DeepEqual(w.state(), past[earliest+1]) {
		t.Errorf("%d bytes of history from epoch %d gave %v", w.history.bytes(), earliest, w.state())
	}
}

func TestPointsThatComeAndGoBetweenEpochsLeaveNoHistory(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.Step())
	for range 100 {
		id, err := w.Add(1, nn.Example{})
		w.must(err)
		w.Remove(id)
	}
	if len(w.history.edits.items) > 0 || len(w.history.logged) > 0 {
		t.Errorf("kept %v", w.history.edits.items)
	}
}

func TestAnEditThatIsTakenBackLeavesNoSpike(t *testing.T) {
	w := watch(t, `"xor"`)
	w.must(w.Train(20))
	w.run(100)
	want, point := slices.Clone(w.view.Curve), w.points[0]
	for range 2 {
		point.Y = 1 - point.Y
		w.must(w.Put(point))
		w.look()
	}
	if !slices.Equal(w.view.Curve, want) {
		t.Errorf("got %v, want %v", w.view.Curve, want)
	}
}

// BenchmarkRewind moves the matrix view's slider about a run of 100,000 epochs on 250 points.
func BenchmarkRewind(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows []string
	for k := range 250 {
		rows = append(rows, fmt.Sprintf("[%g,%g,%d]", random.Float64(), random.Float64(), k%2))
	}
	for _, each := range [][2]string{
		{"2-4-1", `"network":{"hidden":[4]}`},
		{"largest", largestNetwork + `,"training":{"rate":0.03}`},
		{"largest-adam-batch-10", largestNetwork + `,"training":{"rate":0.001,"optimizer":"adam","batch":10}`},
	} {
		b.Run(each[0], func(b *testing.B) {
			scene, err := demos.Parse([]byte(`{"show":{"view":"matrices"},"data":{"points":[` + strings.Join(rows, ",") + `]},` + each[1] + `}`))
			if err != nil {
				b.Fatal(err)
			}
			l := New(scene)
			for _ = l.Train(100_000); l.Running(); l.Tick(1) {
				l.Work(func() bool { return true })
			}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				job, err := l.Rewind(random.IntN(100_001), noneErased)
				if err != nil {
					b.Fatal(err)
				}
				finish, _ := job(b.Context())
				finish()
				_, _ = json.Marshal(l.TakeChange())
				times = append(times, time.Since(start))
			}
			b.ReportMetric(slices.Max(times).Seconds()*1000, "worst-ms")
			b.ReportMetric(float64(l.history.bytes())/1e6, "history-MB")
		})
	}
}

func noneErased(Point) bool { return false }
