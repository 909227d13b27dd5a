// Package lab is one experiment: its points, its network and its training run.
// It knows no people, clock or I/O. Each method applies whole or not at all, and
// TakeChange reports what screens have yet to see.
package lab

import (
	"cmp"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// Lab is not safe for concurrent use.
type Lab struct {
	setup  demos.Setup
	given  given
	points Points
	lastID int

	withheld        Points // off the plot, until LeaveOut lets them back
	withheldUnsaved bool

	trainer      *nn.Trainer
	staleTrainer bool // it has yet to be given the current points
	run          Run
	pace         pace
	curve        Curve
	span         span
	epochWork    float64
	history      history
	isCopy       bool          // a student's, which cannot rewind and so keeps no history
	sharedEpochs *SharedEpochs // nil unless ShareEpochs has been given some
	afterEpoch   func()        // nil unless AfterEachEpoch has been given one

	trail   trail
	surface surfaceState

	pinned []Pin // replaced, and never changed

	focus     Focus
	walk      *walk
	otherPage int   // where the walk stands in the notation not being shown
	altered   []int // the walk's points that have since been moved or recoloured

	// isTraceStored says that screens have the trace from before a restart. It may be an earlier release's, with other pages.
	isTraceStored bool

	unsent     unsent
	sinceExact sinceExact
}

// given is a scene's own start, which holds whenever the network has its shape.
type given struct {
	Epoch   int       `json:"epoch,omitempty"`
	Network nn.Shape  `json:"network"`
	Weights []float64 `json:"weights,omitempty"` // nil when they are drawn from the seed
}

// New returns a lab at the start of a scene.
func New(scene demos.Scene) *Lab { return NewAfter(0, scene) }

// NewAfter is New for a room in which the ids of points up to lastID are taken.
func NewAfter(lastID int, scene demos.Scene) *Lab {
	l := &Lab{lastID: lastID}
	l.Load(scene)
	return l
}

// Setup returns the lab's settings.
func (l *Lab) Setup() demos.Setup { return l.setup }

// Load replaces everything with a scene, at epoch 0.
func (l *Lab) Load(scene demos.Scene) {
	l.setup, l.given, l.points = scene.Setup, given{Network: scene.Network, Weights: scene.Weights}, Points{}
	l.focus = Focus{View: cmp.Or(scene.View, demos.NetworkView)}
	// Ids are never used again, so a late edit cannot hit a point of the new scene.
	for k, example := range slices.Concat(scene.Points, scene.HeldOut) {
		l.lastID++
		point := Point{ID: l.lastID, Example: example, HeldOut: k >= len(scene.Points)}
		if k < len(scene.OriginalLabels) && scene.OriginalLabels[k] != nil {
			point.OriginalY, point.HasOriginalY = *scene.OriginalLabels[k], true
		}
		l.points = append(l.points, point)
	}
	l.unsent.allPoints = true
	l.setWithheld(nil)
	l.setPinned(nil)
	l.Reset()
}

// Reset stops training and returns to the starting weights, keeping the points.
func (l *Lab) Reset() {
	l.setup.Reshaped = !l.given.Network.Fits(l.setup.Network)
	scene := demos.Scene{Setup: l.setup}
	epoch := 0
	if !l.setup.Reshaped {
		scene.Weights, epoch = l.given.Weights, l.given.Epoch
	}
	l.useState(nn.State{Epoch: epoch, Weights: scene.Start()})
	l.history = newHistory(l.trainer.State(), l.setup)
	l.EndWalk()
	l.setFocus(Focus{View: l.focus.View, Point: l.focus.Point, Of: l.focus.Of})
	l.setRun(Run{})
	l.curve, l.span, l.trail = Curve{}, span{}, trail{}
	l.surface.era++
	// Frames not yet sent belong to the old run, and perhaps to another shape.
	l.unsent.frames = nil
	l.unsent.setup, l.unsent.curve, l.unsent.frame = true, true, true
}

// StartAt says which epoch of an earlier run the scene's weights come from, and counts on from there.
func (l *Lab) StartAt(epoch int) error {
	if epoch < 0 || epoch > lastEpoch {
		return refusal.New(refusal.OutOfRange, "lab.badStart", "epoch", epoch)
	}
	l.given.Epoch = epoch
	l.Reset()
	return nil
}

// Reseed resets to the starting weights that a seed draws.
func (l *Lab) Reseed(seed int64) {
	l.setup.Seed, l.given.Weights, l.given.Epoch = seed, nil, 0
	l.Reset()
}

// Describe gives the lab, as it now stands, a title and notes.
func (l *Lab) Describe(title, notes string) {
	if l.setup.Reshaped {
		l.given = given{Network: l.setup.Network}
	}
	l.setup.Name, l.setup.Title, l.setup.Notes = "", title, notes
	l.setup.Reshaped, l.setup.ByStudent, l.unsent.setup = false, false, true
}

// Reword changes the title and notes, which still describe the network that they did before.
func (l *Lab) Reword(title, notes string, hasTeX bool) {
	if title != l.setup.Title || notes != l.setup.Notes || hasTeX != l.setup.HasTeX {
		l.setup.Title, l.setup.Notes, l.setup.HasTeX, l.unsent.setup = title, notes, hasTeX, true
	}
}

func (l *Lab) useState(state nn.State) {
	l.trainer = nn.NewTrainer(l.setup.Network, l.setup.Training, l.setup.Seed, state)
	l.staleTrainer = true
}

// current returns the trainer, holding the current points. Handing them over
// late makes a burst of edits cost as much as one.
func (l *Lab) current() *nn.Trainer {
	if l.staleTrainer {
		l.points.giveTo(l.trainer)
		l.surface.examples = nil
		l.staleTrainer, l.epochWork = false, workOf(l.setup.Network, l.setup.Training, len(l.points))
	}
	return l.trainer
}

// Epoch returns the epoch that the weights are at.
func (l *Lab) Epoch() int { return l.trainer.State().Epoch }

// LastID returns the highest id that a point has had.
func (l *Lab) LastID() int { return l.lastID }
