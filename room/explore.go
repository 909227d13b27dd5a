package room

import (
	"context"
	"errors"
	"maps"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// exploration is what every student's own lab starts from. It never changes.
type exploration struct {
	ID   int           `json:"id"`
	Base *lab.Keepsake `json:"base"`
	// With Epochs, each lab draws a start of its own and trains for that long.
	Epochs int `json:"epochs,omitempty"`
}

// mostPoints bounds a dataset that a student generates.
func (e *exploration) mostPoints() int { return max(len(e.Base.Points), demos.DefaultCount) }

// ownLabs is the room's side of the students' own labs, which live in the workshop.
type ownLabs struct {
	workshop *workshop // nil until the first exploration
	told     orders
	held     map[int]*[]func() // by sender, behind a command that the workshop has
	spread   *Spread           // the workshop's latest
}

// orders is what the workshop was last told of the room.
type orders struct {
	exploration *exploration
	open        bool
	erasures    int
}

func (s *state) copyLab(epochs int) {
	s.class.now.Exploration++
	s.exploration = &exploration{ID: s.class.now.Exploration, Base: s.lab.Keep(), Epochs: epochs}
	s.exploration.Base.Withheld = nil // or the copies would put them back
	s.variants, s.spread.now = map[int]*lab.Variant{}, &Spread{}
	s.fresh.Exploration, s.fresh.OwnLabs = s.exploration, nil
}

// watchExploration keeps the workshop and the room in step with each other.
func (r *Room) watchExploration() {
	r.watchFeatured()
	if r.own.spread != nil && r.own.told.exploration == r.exploration && r.display.now.Spread {
		r.spread.now = r.own.spread
	}
	now := orders{r.exploration, r.class.now.Exploring, r.erasures}
	if now == r.own.told || r.exploration == nil && r.own.workshop == nil {
		return
	}
	if r.own.workshop == nil {
		r.own.workshop, r.own.held = startWorkshop(r), map[int]*[]func(){}
		for _, screens := range r.presence.screens {
			for screen := range screens {
				r.own.workshop.attach(screen)
			}
		}
	}
	if now.exploration != r.own.told.exploration {
		r.own.spread = nil
	}
	r.own.told = now
	r.own.workshop.follow(now, maps.Clone(r.variants), r.erased)
}

// saveOwnLabsAtClose journals what the workshop had no time to hand over.
func (r *Room) saveOwnLabsAtClose() {
	w := r.own.workshop
	if w == nil || !<-w.stopped {
		return
	}
	for number, own := range w.labs {
		savedEpoch := w.exploration.Base.State.Epoch
		if saved := r.variants[number]; saved != nil {
			savedEpoch = saved.State.Epoch
		}
		// A command that has not been answered will be sent again, so its effect must not be stored.
		if r.own.held[number] == nil && own.lab.Epoch() != savedEpoch {
			r.noteVariant(w.exploration, number, own.vary(w.exploration))
		}
	}
}

// watchFeatured makes a student's lab the class's own, once its points or shape are changed.
func (s *state) watchFeatured() {
	switch {
	case !s.display.now.Featuring:
		s.featured = nil
	case s.featured == nil:
		s.featured = s.lab.Keep()
	default:
		s.display.now.Featuring = s.lab.Resembles(s.featured, s.erased.Holds)
	}
}

// noteVariant journals a student's lab, unless it belongs to an exploration that is over.
func (s *state) noteVariant(of *exploration, number int, variant *lab.Variant) {
	if of != s.exploration {
		return
	}
	if s.fresh.OwnLabs == nil {
		s.fresh.OwnLabs = map[int]*lab.Variant{}
	}
	s.variants[number], s.fresh.OwnLabs[number] = variant, variant
}

// ownCommand is a command that a student has sent to their own lab.
type ownCommand struct {
	command
	uses demos.Controls
}

func decodeOwn(kind commandType, data []byte) (command, error) {
	if kind.control == 0 {
		return nil, refusal.Newf(refusal.Forbidden, "That cannot be done in your own lab.")
	}
	request, err := kind.decode(data)
	if settings, ok := request.(interface{ Controls() demos.Controls }); ok {
		return ownCommand{request, settings.Controls()}, nil
	}
	return ownCommand{request, kind.control}, err
}

func (o ownCommand) apply(c *call) error {
	switch {
	case !c.class.now.Exploring:
		return refusal.Newf(refusal.WrongMode, "The teacher has called everyone back. Your lab is kept as it was.")
	case o.uses&^c.class.now.Controls != 0:
		return refusal.Newf(refusal.Forbidden, "The teacher has not switched that control on.")
	}
	c.forOwnLab = o.command
	return nil
}

// startOwn hands a command to the workshop. The sender's later ones wait for it.
func (r *Room) startOwn(c *call, reply func(Answer)) {
	r.watchExploration()
	number, of, held := c.from.Number, r.exploration, new([]func())
	r.own.held[number] = held
	r.own.workshop.apply(c.from, c.forOwnLab, func(point int, variant *lab.Variant, err error) {
		delete(r.own.held, number)
		c.answer.Point = point
		if refused := refusal.From(err); refused != nil && refused.Code == refusal.TooFast {
			reply(Answer{Ack: c.answer.Ack, Error: refused}) // with no receipt, so that it may succeed later
		} else {
			r.concludeLate(c, func() { r.noteVariant(of, number, variant) }, err, reply)
		}
		for _, handle := range *held {
			handle()
		}
	})
}

type copyLab struct {
	envelope
	Epochs strictjson.Whole `json:"epochs"`
}

func (l copyLab) apply(c *call) error {
	switch {
	case l.Epochs < 0 || l.Epochs > demos.MaxEpochs:
		return refusal.Newf(refusal.OutOfRange, "Each lab can train for 0 to 1,000,000 epochs, not %d.", l.Epochs)
	case l.Epochs > 0 && c.lab.Count() == 0:
		return lab.ErrNoPoints
	}
	c.copyLab(int(l.Epochs))
	c.class.now.Exploring = false // so that the mode is entered afresh
	c.setMode(demos.Explore)
	return nil
}

type showLab struct {
	envelope
	Author strictjson.Whole `json:"author"` // with 0, whoever has the lowest cost

	// In a lesson, a class that has tried nothing must not hold things up.
	orCallBack bool
	mostEpochs int // in a contest, or 0
}

func (s showLab) apply(c *call) error {
	if c.exploration == nil {
		return errNoLab
	}
	c.room.watchExploration()
	workshop := c.room.own.workshop
	c.job = func(ctx context.Context) (func(), error) {
		kept, err := workshop.keep(ctx, int(s.Author), s.mostEpochs)
		if s.orCallBack && errors.Is(err, errNoLab) {
			return func() { c.setMode(demos.Watch) }, nil
		}
		return func() {
			c.remember(reversal{scene: c.putAside()})
			kept, c.shownIDs = c.lab.Number(kept, c.shownIDs)
			c.fresh.ShownIDs, c.featured = c.shownIDs, nil
			c.resume(kept)
			c.setMode(demos.Watch)
			c.display.now.Featuring, c.display.now.Lobby = true, false
		}, err
	}
	return nil
}
