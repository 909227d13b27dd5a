package crowd

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/simulated"
	"github.com/chalknet/chalknet/room/workspace"
)

const (
	// maxWork is about four seconds of one slow core, in the units of the lab's estimate.
	// A scene that would take more gets fewer students, and below fewestStudents shorter runs.
	maxWork        = 3e9
	fewestStudents = 8
	mostTries      = 10
	keptBytes      = 16 << 20
)

// Task is what the simulated students are set. The same Key must always come with the same rest.
type Task struct {
	Key      Key
	Start    *lab.Saved
	Controls demos.Controls
	// Epochs is how long each trains.
	Epochs int
	// HasOwnStarts says that each only draws starting weights of their own, and trains.
	HasOwnStarts bool
}

// Key names a scene, counted from 1, of one revision of a lesson.
type Key struct {
	Lesson string
	Scene  int
}

// Results are the simulated students' networks for one task. They are safe for concurrent use.
type Results struct {
	task      Task
	standings []atomic.Pointer[explore.Standing] // nil until it has been trained
}

var (
	kept   = lru.NewLasting[Key, *Results](keptBytes)
	keptMu sync.Mutex // so that two rooms that ask at once get the same
)

// ResultsOf returns the results that all rooms of this process share for a task. They may have yet to be trained.
func ResultsOf(task Task) *Results {
	keptMu.Lock()
	defer keptMu.Unlock()
	r, isKept := kept.Get(task.Key)
	if !isKept {
		affordable := maxWork / (float64(task.Epochs) * task.Start.Copy(nil).EpochWork())
		r = &Results{task, make([]atomic.Pointer[explore.Standing], int(min(max(affordable, fewestStudents), Size)))}
		const standingBytes = 4 << 10 // with the weights of the largest network
		kept.Put(task.Key, r, task.Start.Bytes()+len(r.standings)*standingBytes)
	}
	return r
}

// IsReady reports whether every network has been trained.
func (r *Results) IsReady() bool {
	for k := range r.standings {
		if r.standings[k].Load() == nil {
			return false
		}
	}
	return true
}

// Train trains the networks that nobody has yet. Callers take them in different orders, and so share the work.
// None waits for another, since it may hold the turn on the processor that the other needs.
func (r *Results) Train(ctx context.Context) error {
	for _, k := range rand.Perm(len(r.standings)) {
		if r.standings[k].Load() != nil {
			continue
		}
		own := r.bestAttempt(k)
		for own.Running() {
			own.Tick(lab.FramesPerSecond)
			own.Work(func() bool { return ctx.Err() == nil })
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		r.standings[k].Store(new(explore.StandingOf(authorOf(k), own, own.Measured()).Detached()))
	}
	return nil
}

// bestAttempt returns one student's lab with their choices made, and any run started.
// One who can only set weights by hand tries a few times, and keeps the lowest cost.
func (r *Results) bestAttempt(k int) *lab.Lab {
	random := randomFor(r.task.Key.Scene, k)
	best := r.attempt(k, random)
	if r.task.HasOwnStarts || r.task.Controls&(demos.TrainControl|demos.HandControl) != demos.HandControl {
		return best
	}
	for range k % mostTries {
		if next := r.attempt(k, random); next.Score().Cost < best.Score().Cost {
			best = next
		}
	}
	return best
}

func (r *Results) attempt(k int, random *rand.Rand) *lab.Lab {
	task, own := r.task, workspace.WithoutUndo(r.task.Start.Copy(nil))
	train := func() {
		affordable := maxWork / (float64(len(r.standings)) * own.EpochWork())
		_ = own.Train(int(max(min(float64(task.Epochs), affordable), 1))) // with no points it stays untrained
	}
	if task.HasOwnStarts {
		own.Reseed(int64(k + 1))
		train()
		return own.Lab
	}
	view := viewOf(own.Lab, lesson.Rules{Controls: task.Controls &^ demos.PointsControl}) // other points could not be compared
	for _, fields := range simulated.Attempt(view, random) {
		kind, _ := fields["type"].(string)
		if kind == "train" {
			train()
		} else if command, err := protocol.Decode(protocol.Guest, protocol.Envelope{Type: kind}, protocol.Line(fields)); err == nil {
			_, _ = own.Apply(command, authorOf(k)) // a choice that does not suit the scene is refused, as a student's would be
		}
	}
	return own.Lab
}

// HasSamePoints reports whether a lab has the points that the simulated students had. Those that the real
// student brought from earlier scenes, which have ids up to lastGivenID, are too few to count.
func (r *Results) HasSamePoints(own *lab.Lab, lastGivenID int) bool {
	points := own.Where(func(p lab.Point) bool { return p.Author != Learner || p.ID > lastGivenID })
	return slices.EqualFunc(points, r.task.Start.Points, func(a, b lab.Point) bool { return a.Example == b.Example })
}

// Spread sums up results that are ready, with the real student's among them unless that is nil.
func (r *Results) Spread(own *explore.Standing, alias string) *protocol.Spread {
	var ranked []explore.Standing
	for k := range r.standings {
		if standing := r.standings[k].Load(); standing.Frame.Total > 0 {
			ranked = append(ranked, *standing)
		}
	}
	others := len(ranked)
	if own != nil {
		ranked = append(ranked, *own)
	}
	slices.SortFunc(ranked, explore.Standing.Compare)
	isOwn := func(s explore.Standing) bool { return s.Student == Learner }
	base, samples := r.task.Start.Setup, explore.Samples(ranked)
	spread := explore.Summarise(ranked, base)
	if spread.Simulated = others; own != nil && !own.HasOtherPoints {
		spread.Rank = slices.IndexFunc(ranked, isOwn) + 1
	}
	if own != nil && !slices.ContainsFunc(samples, isOwn) {
		place, _ := slices.BinarySearchFunc(samples, *own, explore.Standing.Compare)
		samples[place] = *own // never the first, which is the best
	}
	for _, sample := range samples {
		thumbnail := sample.Thumbnail(alias, base.Network)
		if !isOwn(sample) {
			thumbnail.Alias, thumbnail.Simulated = "", sample.Student-Learner
		}
		spread.Samples = append(spread.Samples, thumbnail)
	}
	return spread
}
