package room

import (
	"cmp"
	"context"
	"fmt"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

// place is how far a lesson has got.
type place struct {
	Scene int   `json:"scene"` // from 1; 0 before the first
	Done  stage `json:"done"`
}

// stage orders a scene's moves, so that an edit to the scene skips and repeats none.
type stage int

const (
	asking stage = iota + 1
	askingAgain
	callingBack
	acting
	answering
)

// plannedMove is a move that a scene's file asks for.
type plannedMove struct {
	stage
	move
}

// move is one press of Next. One with no command cannot be made.
type move struct {
	name string
	command
}

// applyFunc makes a command of a function.
type applyFunc func(*call) error

func (f applyFunc) apply(c *call) error { return f(c) }

var viewMoves = map[string]string{demos.SumView: "Add the lines", demos.BendView: "Bend the plane", demos.TruthView: "Truth table", demos.GuideView: "Function guide"}

// movesOf lists what a scene has planned. Votes to reveal and pages to turn come in between.
func (s *state) movesOf(part demos.Part) (moves []plannedMove) {
	plan := func(at stage, name string, does command) { moves = append(moves, plannedMove{at, move{name, does}}) }
	if q := part.Question; q != nil {
		text, _ := q.Words(s.lab.Setup().Network, false)
		plan(asking, "Ask: "+text.English, aboutPoints{askQuestion{Question: *q}})
		if part.Rounds == 2 {
			plan(askingAgain, "Second round", skippable{askAgain{}})
		}
	}
	if *part.Mode == demos.Explore && part.Action != demos.BestAction && part.Action != demos.StartsAction {
		plan(callingBack, "Call everyone back", setRules{Mode: new(demos.Watch)})
	}
	switch part.Action {
	case "":
	case demos.TrainAction:
		plan(acting, fmt.Sprintf("Train %d epochs", part.Epochs), train{Epochs: &part.Epochs})
	case demos.StepAction:
		plan(acting, "Step", step{})
	case demos.StartsAction:
		plan(acting, "Everyone gets a different start", copyLab{Epochs: part.Epochs})
	case demos.BestAction:
		plan(acting, "Show the best lab", showLab{orCallBack: true, mostEpochs: int(part.Epochs)})
	default:
		plan(acting, viewMoves[part.Action], focus{View: &part.Action})
	}
	if part.Question != nil && part.Question.Answer != nil {
		plan(answering, "Show the answer", skippable{showAnswer{}})
	}
	return moves
}

// aboutPoints keeps a lesson from asking about a plot that the class has yet to fill.
type aboutPoints struct{ askQuestion }

func (a aboutPoints) apply(c *call) error {
	if a.Kind != demos.ChoiceQuestion && c.lab.Count() == 0 {
		return refusal.Newf(refusal.NoPoints, "There are no points yet. Wait for students, tap the plot, or simulate students in Class.")
	}
	return a.askQuestion.apply(c)
}

// skippable is a move about a question, which the teacher may have made or put away by hand.
type skippable struct{ command }

func (s skippable) apply(c *call) error {
	_ = s.command.apply(c)
	return nil
}

// pendingMove returns what is left to do in the current scene, if anything is.
func (s *state) pendingMove() (move, bool) {
	if s.place.Scene == 0 {
		return move{}, false
	}
	planned := s.movesOf(s.lesson.Parts[s.place.Scene-1])
	switch {
	case s.question.Open:
		return move{"Reveal the votes", reveal{}}, true
	case s.lab.WillStop():
		return move{name: "Training…"}, true
	case s.lab.PagesLeft() > 0:
		return move{"Next page", turn{}}, true
	}
	for _, due := range planned {
		if due.stage <= s.place.Done {
			continue
		}
		if s.isOnDetour() {
			return move{"Back to " + titleOf(s.lesson, s.place.Scene), applyFunc(endDetour)}, true
		}
		return move{due.name, applyFunc(due.make)}, true
	}
	return move{}, false
}

// make counts the move as done once it has had its effect. One that is refused twice is skipped.
func (m plannedMove) make(c *call) error {
	from, to := c.place, place{c.place.Scene, m.stage}
	if refused := refusal.From(m.apply(c)); refused != nil && c.refusedAt != from {
		c.refusedAt = from
		return refusal.Newf(refused.Code, "%s Or press again to skip this.", refused.Message)
	}
	job := c.job
	if job == nil {
		c.goTo(to)
		return nil
	}
	c.job = func(ctx context.Context) (func(), error) {
		finish, err := job(ctx)
		return func() {
			finish()
			c.goTo(to)
		}, err
	}
	return nil
}

func (s *state) nextMove() move {
	if pending, found := s.pendingMove(); found {
		return pending
	}
	if s.place.Scene == len(s.lesson.Parts) {
		return move{}
	}
	return move{titleOf(s.lesson, s.place.Scene+1), goToScene{Scene: strictjson.Whole(s.place.Scene + 1)}}
}

func titleOf(lesson *demos.Lesson, scene int) string {
	return cmp.Or(lesson.Parts[scene-1].Title, fmt.Sprintf("Scene %d", scene))
}

func (s *state) goTo(p place) { s.place, s.fresh.Place, s.refusedAt = p, &p, place{} }

var errNoLesson = refusal.Newf(refusal.NotFound, "This room has no lesson.")

// Lesson returns the room's lesson.
func (r *Room) Lesson(ctx context.Context) (*demos.Lesson, error) {
	return r.ask(ctx, func(reply func(*demos.Lesson, error)) {
		if r.lesson == nil {
			reply(nil, errNoLesson)
		} else {
			reply(r.lesson, nil)
		}
	})
}
