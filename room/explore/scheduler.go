package explore

import (
	"context"
	"maps"
	"runtime"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/people"
)

const (
	// Own labs get every other frame, which halves the writes to sockets.
	framesPerRound = 2
	roundPeriod    = framesPerRound * time.Second / lab.FramesPerSecond
	// Of a round, the part that training may take. The rest is for sending.
	trainingShare = 0.6
	spreadPeriod  = time.Second
	// A crash costs a lab that is training no more than this. It loses nothing at a clean stop.
	savePeriod = 10 * time.Second
	// A lab this far behind on paying for its work takes no commands.
	longestDebt = 2 * time.Second
	// Fewer running labs than this do not share their epochs, which would take memory and save little.
	fewestSharing = 10
)

// cores is shared by every room's scheduler, and leaves one for the rooms themselves.
var cores = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))

// Room is what a scheduler needs of its room.
type Room struct {
	ID       uuid.UUID
	Stopping context.Context
	// Post runs a job on the room's goroutine.
	Post func(job func())
	// Go runs work on a new goroutine, which the room waits for when it stops.
	Go func(work func())
	// Store is called on the room's, with a lab that has trained.
	Store func(of *Exploration, student int, variant *lab.Variant)
}

// Screen is one of a student's connections.
type Screen interface {
	Send(after uint64, line []byte)
}

// Scheduler runs a room's own labs on one goroutine, in equal turns. The room hands it
// jobs and never waits for it, so no load there can slow the shared lab.
type Scheduler struct {
	room Room

	mu    sync.Mutex // guards jobs
	jobs  []func()
	woken chan struct{}
	// stopped says whether its goroutine ended without a panic. The room may then read the fields below.
	stopped chan bool

	// The fields below belong to the scheduler's goroutine.
	Orders
	goalState
	erased     people.Erasures
	labs       map[int]*ownLab // a student who has changed nothing has none
	screens    map[int][]Screen
	untouched  *ownLab // what those students see, once any has asked
	pristine   []byte  // its snapshot
	surfaces   surfaces
	epochs     *lab.SharedEpochs
	running    int
	hasMoved   bool // since the last spread
	hasTrained bool // since the last save
}

// Orders is how the room stands, as far as own labs care.
type Orders struct {
	Exploration *Exploration // the one on the wall, or nil
	IsOpen      bool         // students are in their labs
	Erasures    int          // the version of what has been erased
	Part        *demos.Part  // the lesson's scene, if it sets a goal
}

// NewScheduler returns a scheduler, which the caller must Run.
func NewScheduler(room Room) *Scheduler {
	return &Scheduler{
		room: room, woken: make(chan struct{}, 1), stopped: make(chan bool, 1), screens: map[int][]Screen{}, epochs: lab.NewSharedEpochs(),
		surfaces: surfaces{known: lru.New[lab.SurfaceKey, *lab.Surface](1 << 20), waiting: map[*ownLab]bool{}},
	}
}

func (s *Scheduler) post(job func()) {
	s.mu.Lock()
	s.jobs = append(s.jobs, job)
	s.mu.Unlock()
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// ask runs a query on the scheduler's goroutine.
func (s *Scheduler) ask[T any](ctx context.Context, query func() (T, error)) (T, error) {
	var (
		value, none T
		err         error
		done        = make(chan struct{})
	)
	s.post(func() {
		value, err = query()
		close(done)
	})
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-s.room.Stopping.Done():
		return none, context.Cause(s.room.Stopping)
	}
}

// Run returns when the room stops.
func (s *Scheduler) Run() {
	defer close(s.stopped)
	rounds, spreads, saves := time.Tick(roundPeriod), time.Tick(spreadPeriod), time.Tick(savePeriod)
	for {
		s.startSurface()
		var round, spread, save <-chan time.Time
		if s.IsOpen && s.running > 0 {
			round = rounds
		}
		if s.hasTrained {
			save = saves
		}
		if s.hasMoved {
			spread = spreads
		}
		select {
		case <-s.woken:
			s.doJobs()
		case <-round:
			s.round()
		case <-s.surfaces.resting:
			s.surfaces.resting = nil
		case <-spread:
			s.publishSpread()
		case <-save:
			s.saveTraining()
		case <-s.room.Stopping.Done():
			s.stopped <- true
			return
		}
	}
}

// StoreAtClose waits for Run to return, and stores the training that it had no time to hand over. It is called on
// the room's goroutine. A student who waits for an answer will send that command again, so their lab is left out.
func (s *Scheduler) StoreAtClose(isWaiting func(student int) bool) {
	if !<-s.stopped {
		return
	}
	for student, own := range s.labs {
		storedEpoch := s.Exploration.Base.State.Epoch
		if stored := s.Exploration.variants[student]; stored != nil {
			storedEpoch = stored.State.Epoch
		}
		if !isWaiting(student) && own.Epoch() != storedEpoch {
			s.room.Store(s.Exploration, student, s.takeVariant(own))
		}
	}
}

// saveTraining journals the labs that have trained since they were last journalled.
func (s *Scheduler) saveTraining() {
	s.hasTrained = false
	for _, own := range s.labs {
		if own.hasTrained() {
			s.save(own)
		}
	}
}

func (s *Scheduler) save(own *ownLab) {
	of, variant := s.Exploration, s.takeVariant(own)
	s.room.Post(func() { s.room.Store(of, own.student, variant) })
}

func (s *Scheduler) doJobs() {
	s.mu.Lock()
	jobs := s.jobs
	s.jobs = nil
	s.mu.Unlock()
	for _, job := range jobs {
		job()
	}
}

// round gives each running lab one turn. If that takes too long, the next round
// starts late, so all slow down alike.
func (s *Scheduler) round() {
	var due []*ownLab
	for student, own := range s.labs {
		// A lab that plays for nobody would play for ever.
		if own.WillStop() || own.Running() && len(s.screens[student]) > 0 {
			due = append(due, own)
		}
	}
	s.running = len(due)
	turn := time.Duration(trainingShare * float64(roundPeriod) / float64(max(len(due), 1)))
	epochs := s.epochs
	if len(due) < fewestSharing {
		epochs = nil
	}
	for _, own := range due {
		s.doJobs() // so that a command waits for one turn, and not for a round
		s.startSurface()
		if s.room.Stopping.Err() != nil || !s.IsOpen {
			return
		}
		if s.labs[own.student] != own || !own.Running() || time.Until(own.paidUntil) > roundPeriod {
			continue
		}
		spent := onACore(func(start time.Time) {
			own.PauseIfUnattended(time.Since(own.lastCommand))
			own.ShareEpochs(epochs)
			own.Tick(framesPerRound)
			own.Work(func() bool { return time.Since(start) < turn })
			s.sendChange(own)
		})
		// One long turn is most likely a pause of the whole process, and not this lab's doing.
		s.charge(own, min(spent, own.lastTurn))
		own.lastTurn, s.hasTrained = spent, true
		if !own.Running() {
			s.save(own)
		}
	}
}

// onACore waits for one, and returns the time that the work took there.
func onACore(work func(start time.Time)) time.Duration {
	cores <- struct{}{}
	defer func() { <-cores }()
	start := time.Now()
	work(start)
	return time.Since(start)
}

// charge makes a lab pay for work that took longer than a turn, as one epoch can, with the turns that follow.
func (s *Scheduler) charge(own *ownLab, spent time.Duration) {
	debt := min(spent*time.Duration(max(s.running, 2)), longestDebt/2)
	own.paidUntil = time.Now().Add(max(time.Until(own.paidUntil), 0) + debt)
}

// Follow passes on a change in the room. It is called on the room's goroutine.
func (s *Scheduler) Follow(now Orders, erased people.Erasures) {
	var stored map[int]*lab.Variant
	if now.Exploration != nil {
		stored = maps.Clone(now.Exploration.variants)
	}
	s.post(func() {
		before, erasedBefore := s.Orders, s.erased
		isAnother := now.Exploration != before.Exploration
		if isAnother || !now.IsOpen {
			s.saveTraining()
		}
		s.Orders, s.erased = now, erased
		if isAnother {
			s.openLabs(stored)
		} else if now.Erasures != before.Erasures && now.Exploration != nil {
			s.applyErasures(erasedBefore)
		}
		if s.followGoal() || isAnother || now.IsOpen != before.IsOpen {
			for student := range s.screens {
				s.greet(student)
			}
		}
		s.running, s.hasMoved = len(s.labs), now.Exploration != nil
	})
}
