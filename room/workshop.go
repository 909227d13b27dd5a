package room

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/chalknet/chalknet/room/lab"
)

const (
	// Own labs get every other frame, which halves the writes to sockets.
	framesPerRound = 2
	roundPeriod    = framesPerRound * framePeriod
	// Of a round, the part that training may take. The rest is for sending.
	trainingShare = 0.6
	spreadPeriod  = time.Second
	// A crash costs a lab that is training no more than this. It loses nothing at a clean stop.
	savePeriod = 10 * time.Second
)

// benches is shared by every room's workshop, and leaves a core for the rooms themselves.
var benches = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))

// workshop runs a room's own labs on one goroutine, in equal turns. The room hands it
// jobs and never waits for it, so no load there can slow the shared lab.
type workshop struct {
	room *Room // only for what is safe on any goroutine

	mu    sync.Mutex
	jobs  []func()
	woken chan struct{}
	// stopped says whether its goroutine ended without a panic. The room may then read the fields below.
	stopped chan bool

	// The fields below belong to the workshop's goroutine.
	orders
	erased     Erasures
	labs       map[int]*ownLab // a student who has changed nothing has none
	screens    map[int][]*visit
	pristine   []byte // the snapshot for those students
	running    int
	moved      bool // since the last spread
	hasTrained bool // since the last save
}

func startWorkshop(r *Room) *workshop {
	w := &workshop{room: r, woken: make(chan struct{}, 1), stopped: make(chan bool, 1), screens: map[int][]*visit{}}
	r.help(w.run)
	return w
}

func (w *workshop) post(job func()) {
	w.mu.Lock()
	w.jobs = append(w.jobs, job)
	w.mu.Unlock()
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

// ask runs a query on the workshop's goroutine.
func (w *workshop) ask[T any](ctx context.Context, query func() (T, error)) (T, error) {
	var (
		value, none T
		err         error
		done        = make(chan struct{})
	)
	w.post(func() {
		value, err = query()
		close(done)
	})
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-w.room.stopping.Done():
		return none, errStopped
	}
}

func (w *workshop) run() {
	defer close(w.stopped)
	rounds, spreads, saves := time.Tick(roundPeriod), time.Tick(spreadPeriod), time.Tick(savePeriod)
	for {
		var round, spread, save <-chan time.Time
		if w.open && w.running > 0 {
			round = rounds
		}
		if w.hasTrained {
			save = saves
		}
		if w.moved {
			spread = spreads
		}
		select {
		case <-w.woken:
			w.doJobs()
		case <-round:
			w.round()
		case <-spread:
			w.publishSpread()
		case <-save:
			w.saveTraining()
		case <-w.room.stopping.Done():
			w.stopped <- true
			return
		}
	}
}

// saveTraining journals the labs that have trained since they were last journalled.
func (w *workshop) saveTraining() {
	w.hasTrained = false
	for _, own := range w.labs {
		if own.hasTrained() {
			w.save(own)
		}
	}
}

func (w *workshop) save(own *ownLab) {
	of, variant := w.exploration, own.vary(w.exploration)
	w.room.post(func() { w.room.noteVariant(of, own.number, variant) })
}

func (w *workshop) doJobs() {
	w.mu.Lock()
	jobs := w.jobs
	w.jobs = nil
	w.mu.Unlock()
	for _, job := range jobs {
		job()
	}
}

// round gives each running lab one turn. If that takes too long, the next round
// starts late, so all slow down alike.
func (w *workshop) round() {
	var due []*ownLab
	for number, own := range w.labs {
		// A lab that plays for nobody would play for ever.
		if own.lab.WillStop() || own.lab.Running() && len(w.screens[number]) > 0 {
			due = append(due, own)
		}
	}
	w.running = len(due)
	turn := time.Duration(trainingShare * float64(roundPeriod) / float64(max(len(due), 1)))
	for _, own := range due {
		w.doJobs() // so that a command waits for one turn, and not for a round
		if w.room.stopping.Err() != nil || !w.open {
			return
		}
		if w.labs[own.number] != own || !own.lab.Running() || time.Until(own.paidUntil) > roundPeriod {
			continue
		}
		spent := w.atBench(own, func(start time.Time) {
			if time.Since(own.lastCommand) > unattendedAfter && !own.lab.WillStop() {
				own.lab.PauseFor(unattended)
			}
			own.lab.Tick(framesPerRound)
			own.lab.Work(func() bool { return time.Since(start) < turn })
		})
		// One long turn is most likely a pause of the whole process, and not this lab's doing.
		w.charge(own, min(spent, own.lastTurn))
		own.lastTurn, w.hasTrained = spent, true
		if !own.lab.Running() {
			w.save(own)
		}
	}
}

// atBench works on a lab, shows the result, and returns the time that took.
func (w *workshop) atBench(own *ownLab, work func(start time.Time)) time.Duration {
	benches <- struct{}{}
	defer func() { <-benches }()
	start := time.Now()
	work(start)
	w.send(own.number, w.takeLine(own, false))
	return time.Since(start)
}

// charge makes a lab pay for work that took longer than a turn, as one epoch can, with the turns that follow.
func (w *workshop) charge(own *ownLab, spent time.Duration) {
	debt := min(spent*time.Duration(max(w.running, 2)), longestDebt/2)
	own.paidUntil = time.Now().Add(max(time.Until(own.paidUntil), 0) + debt)
}

func (w *workshop) send(number int, line []byte) {
	for _, screen := range w.screens[number] {
		screen.Send(0, line)
	}
}

// attach and detach do nothing in a room that has no workshop.
func (w *workshop) attach(screen *visit) {
	if number := screen.member.Number; w != nil && screen.member.Role == Student {
		w.post(func() {
			w.screens[number] = append(w.screens[number], screen)
			w.greet(number)
		})
	}
}

func (w *workshop) detach(screen *visit) {
	if number := screen.member.Number; w != nil && screen.member.Role == Student {
		w.post(func() {
			if w.screens[number] = slices.DeleteFunc(w.screens[number], func(s *visit) bool { return s == screen }); len(w.screens[number]) == 0 {
				delete(w.screens, number)
			}
		})
	}
}

// follow passes on a change in the room, with the labs as they were last journalled.
func (w *workshop) follow(now orders, variants map[int]*lab.Variant, erased Erasures) {
	w.post(func() {
		before, erasedBefore := w.orders, w.erased
		w.orders, w.erased = now, erased
		if now.exploration != before.exploration {
			w.labs, w.pristine = map[int]*ownLab{}, nil
			for number, variant := range variants {
				w.makeLab(number, variant)
			}
		}
		if now.erasures != before.erasures && now.exploration == before.exploration && now.exploration != nil {
			w.applyErasures(erasedBefore, variants)
		}
		if !now.open {
			w.saveTraining()
		}
		if now.exploration != before.exploration || now.open != before.open {
			for number := range w.screens {
				w.greet(number)
			}
		}
		w.running, w.moved = len(w.labs), now.exploration != nil
	})
}
