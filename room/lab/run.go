package lab

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/refusal"
)

// FramesPerSecond is how often the lab's owner should call Tick.
const FramesPerSecond = 30

// The limits of a run.
const (
	MaxSpeed  = 1000 // epochs a frame
	lastEpoch = 2e9  // frames count epochs in 32 bits
)

const (
	epochsPerSecond = 50 // slow enough to watch the lines turn
	longestRun      = 8 * FramesPerSecond
	stageCount      = 4
	unattendedAfter = 30 * time.Minute
)

// ErrNoPoints refuses to train on nothing.
var ErrNoPoints = refusal.New(refusal.NoPoints, "lab.noPoints")

// Run describes the latest run.
type Run struct {
	Running bool `json:"running"`
	// From and Until are the epochs that a run of fixed length spans. Until is 0
	// for one that plays until it is paused, at Speed epochs a frame.
	From   int     `json:"from,omitempty"`
	Until  int     `json:"until,omitempty"`
	Speed  int     `json:"speed,omitempty"`
	Stages []Stage `json:"stages,omitempty"`
	// Why says why the run stopped by itself, such as how the scene's rule for stopping was met. Reason is the same in English.
	Why    *i18n.Message `json:"why,omitempty"`
	Reason string        `json:"reason,omitempty"`
	// Problem says why the run stopped early.
	Problem *refusal.Error `json:"problem,omitempty"`
}

// Stage is the end of one quarter of a run.
type Stage struct {
	Epoch int     `json:"epoch"`
	Cost  float32 `json:"cost"`
}

// pace spreads a run's epochs over frames.
type pace struct {
	from                        int // the epoch at frame 0
	frame                       int
	goal                        int // the epoch that the next frame should show
	sinceWeights, sinceAnalysis int // frames
	stopper                     Stopper
}

// Train starts a run of that many epochs, or lengthens the one under way.
func (l *Lab) Train(epochs int) error {
	if epochs < 1 || epochs > demos.MaxEpochs {
		return refusal.New(refusal.OutOfRange, "lab.badEpochs", "epochs", epochs)
	}
	run := Run{From: l.Epoch(), Until: l.Epoch() + epochs}
	if l.run.Running {
		run.Until = min(max(run.Until, l.run.Until+epochs), lastEpoch+demos.MaxEpochs)
	}
	return l.start(run)
}

// Play trains until Pause, at speed epochs a frame.
func (l *Lab) Play(speed int) error {
	if speed < 1 || speed > MaxSpeed {
		return refusal.New(refusal.OutOfRange, "lab.badSpeed", "most", MaxSpeed, "speed", speed)
	}
	return l.start(Run{Speed: speed, Stages: l.run.Stages})
}

// Pause stops the run or the walk, if there is one.
func (l *Lab) Pause() {
	l.halt()
	l.EndWalk()
}

// PauseIfUnattended stops a run with no end of its own once nobody has sent a command for
// a long time, and reports whether it did. Such a run would otherwise fill the disk.
func (l *Lab) PauseIfUnattended(idle time.Duration) bool {
	if !l.run.Running || l.WillStop() || idle <= unattendedAfter {
		return false
	}
	l.stopFor(i18n.New("lab.unattended", "minutes", unattendedAfter.Minutes()))
	return true
}

// stopFor stops the run, and tells the screens the reason if there is one.
func (l *Lab) stopFor(why *i18n.Message) {
	if why != nil {
		l.run.Why, l.run.Reason = why, why.English
	}
	l.stop(nil)
}

// Run describes the latest run.
func (l *Lab) Run() Run { return l.run }

func (l *Lab) halt() {
	if l.run.Running {
		l.stop(nil)
	}
}

// Running reports whether a run is under way.
func (l *Lab) Running() bool { return l.run.Running }

// WillStop reports whether a run is under way that has an end of its own.
func (l *Lab) WillStop() bool { return l.run.Running && l.run.Until > 0 }

// Tick tells a running lab that so many frames' time has passed. The epochs that
// fall due are trained by Work.
func (l *Lab) Tick(frames int) {
	if !l.run.Running {
		return
	}
	if l.Behind() && l.span.open {
		l.addFrame() // the processor cannot keep up, so show how far it got
	}
	if l.run.Until == 0 {
		l.pace.goal = l.Epoch() + l.run.Speed
		return
	}
	epochs := l.run.Until - l.pace.from
	length := min(longestRun, (epochs*FramesPerSecond+epochsPerSecond-1)/epochsPerSecond)
	l.pace.frame = min(l.pace.frame+frames, length)
	l.pace.goal = l.pace.from + epochs*l.pace.frame/length
}

// Behind reports whether epochs are due.
func (l *Lab) Behind() bool { return l.run.Running && l.Epoch() < l.pace.goal }

// Work trains the epochs that are due, for as long as mayGoOn allows.
func (l *Lab) Work(mayGoOn func() bool) {
	for l.Behind() {
		if err := l.trainEpoch(); err != nil {
			l.stop(err)
			return
		}
		l.markStage()
		switch reason := l.pace.stopper.Check(l.setup, l.trainer); {
		case l.Epoch() == l.run.Until || reason != nil:
			l.stopFor(reason)
			if l.focus.inMatrices() {
				l.walkLastEpoch(math.MaxInt) // the matrices would otherwise be blank
			}
		case l.Epoch() == l.pace.goal:
			l.addFrame()
		}
		if !mayGoOn() {
			return
		}
	}
}

func (l *Lab) start(run Run) error {
	if !l.points.anyTrains() {
		return ErrNoPoints
	}
	run.Running = true
	l.EndWalk()
	l.setRun(run)
	l.pace.sinceWeights = len(l.trainer.State().Weights) // so that a large network's picture moves from the first frame
	return nil
}

func (l *Lab) stop(problem error) {
	run := l.run
	run.Running, run.Problem = false, refusal.From(problem)
	l.setRun(run)
	l.unsent.frame = true
}

func (l *Lab) setRun(run Run) {
	l.run, l.pace, l.unsent.run = run, pace{from: l.Epoch()}, true
}

func (l *Lab) trainEpoch() error {
	if l.Epoch() >= lastEpoch {
		return refusal.New(refusal.OutOfRange, "lab.tooManyEpochs")
	}
	// The curve needs the starting cost even if no frame has shown it yet.
	if l.unsent.frame {
		l.addFrame()
	}
	if l.isCopy || l.afterEpoch != nil { // a learner's lab forgets its past too
		l.history.noteRules(l.setup)
	}
	trainer := l.current()
	var fork Frame
	branching := l.Epoch() < l.history.latest
	if branching {
		fork, _ = frameOf(trainer, false)
	}
	cost, err := l.nextEpoch()
	if errors.Is(err, nn.ErrDiverged) {
		return Diverged(l.Epoch(), trainer.Training)
	}
	if branching {
		l.forgetAfter(int(fork.Epoch))
		if last, ok := l.curve.last(); !ok || last.Epoch < fork.Epoch {
			l.curve.extend(fork)
		}
	}
	l.trail.trained(trainer.Previous(), l.Epoch()-1-l.pace.from)
	if !l.isCopy {
		l.history.trained(trainer.Previous(), l.setup, l.epochWork)
	}
	if l.WillStop() && l.Epoch() == l.run.From+1 { // by now the optimiser's state has its full size
		state := trainer.State()
		l.history.expect(l.run.Until-l.Epoch(), l.epochWork, 8*(len(state.Weights)+len(state.Velocity)+len(state.Square)))
	}
	l.sinceExact.work += l.epochWork
	l.span.include(cost)
	if l.afterEpoch != nil {
		l.afterEpoch()
	}
	return nil
}

// AfterEachEpoch has a function look at every epoch that is trained, of which a frame shows only the last. It must not change the lab.
func (l *Lab) AfterEachEpoch(look func()) { l.afterEpoch = look }

// Diverged explains a run that could not go past an epoch.
func Diverged(epoch int, training nn.Training) error {
	advice := i18n.New("lab.lowerTheRate", "rate", training.Rate)
	switch shrink := training.Rate * training.PenaltyRate; {
	case training.Optimizer == nn.Adam: // its steps do not grow with the gradient
	case training.Penalty == nn.L2 && shrink > 1:
		advice = i18n.New("lab.lowerThePenalty", "product", Rounded(shrink, 3), "most", Rounded(1/training.Rate, 3))
	case training.Reduction == nn.Sum:
		advice = i18n.New("lab.lowerTheRateOrAverage", "rate", training.Rate)
	}
	return refusal.New(refusal.Diverged, "lab.diverged", "epoch", epoch, "advice", advice)
}

func (l *Lab) markStage() {
	epochs, done := l.run.Until-l.run.From, len(l.run.Stages)
	if epochs >= stageCount && l.Epoch() == l.run.From+epochs*(done+1)/stageCount {
		stage := Stage{Epoch: l.Epoch(), Cost: NarrowCost(l.span.last)}
		l.run.Stages, l.unsent.run = append(slices.Clip(l.run.Stages), stage), true
	}
}
