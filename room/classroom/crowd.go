package classroom

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/crowd"
	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/lesson"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// sceneResults is what a scene of homework shows in place of a class's results. The journal
// leaves it out, since the same lesson trains the same networks again.
type sceneResults struct {
	simulated *crowd.Results   // nil until they are ready
	spread    *protocol.Spread // with the student's own network among them
}

// addCrowdPoints gives a scene of homework the points that a class would have added to it.
func addCrowdPoints(l *lab.Lab, part demos.Part, rules lesson.Rules, number int) {
	if *part.Mode == demos.Contribute {
		crowd.AddPoints(l, rules, number)
	}
}

// addCrowdBalls drops the balls of simulated students in a scene of homework that has just begun, unless it has inherited them.
func (c *call) addCrowdBalls() {
	if s := c.shown(); c.wantsBalls() && !s.HasNoLab && c.countCrowd().Balls == 0 {
		s.setBalls(withStarts(ballsOf(s.balls), crowd.Balls(c.lab.SurfaceWindow())))
	}
}

func (c *Classroom) countCrowd() (count protocol.Crowd) {
	if c.assigned == nil {
		return count
	}
	count.Points = c.lab.CountWhere(crowd.IsGenerated)
	for id := range c.ballsOnShow().Starts {
		if crowd.IsSimulated(id) {
			count.Balls++
		}
	}
	return count
}

func needsResults(part demos.Part) bool {
	return slices.Contains([]string{demos.StartsAction, demos.BestAction, demos.ResultsAction}, part.Action)
}

// playCrowd makes the move of a scene whose action needs everyone's results.
func (c *call) playCrowd(part demos.Part) error {
	return c.withResults(func() error {
		if part.Action == demos.StartsAction && part.Goal == nil { // a lucky start must not meet a goal
			if c.lab.Count() == 0 {
				return lab.ErrNoPoints
			}
			c.lab.Reseed(int64(crowd.Size + 1 + c.From.Seat)) // the simulated students have the seeds below
			if err := c.lab.Train(int(part.Epochs)); err != nil {
				return err
			}
		}
		c.shown().IsSpreadShown = true
		return nil
	})
}

// showCrowd lets a student go back from the results to their network, and return.
func (c *call) showCrowd(show protocol.Show) error {
	s, number := c.shown(), c.course.numberOf(c.shown().ID)
	switch {
	case show.Spread == nil || show != (protocol.Show{Envelope: show.Envelope, Spread: show.Spread}):
		return refusal.New(refusal.Forbidden, "command.teacherOnly")
	case number == 0 || !needsResults(c.assigned.Parts[number-1]) || s.Progress.Done < lesson.Acting:
		return refusal.New(refusal.NotFound, "crowd.noResultsYet")
	}
	s.IsSpreadShown = *show.Spread
	return nil
}

// triedIn returns the number of the scene whose networks the one on show sums up. As in class, that may be an earlier one.
func (c *Classroom) triedIn() int {
	number := c.course.numberOf(c.shown().ID)
	for earlier := number; earlier > 0; earlier-- {
		if part := c.assigned.Parts[earlier-1]; part.Problem == nil && (*part.Mode == demos.Explore || part.Action == demos.StartsAction) {
			return earlier
		}
	}
	return number
}

func (c *Classroom) crowdTask() crowd.Task {
	number, tried := c.course.numberOf(c.shown().ID), c.triedIn()
	task := crowd.Task{Key: crowd.Key{Lesson: c.assigned.ID, Scene: number}, Start: c.startOf(tried).WithoutPast(), Epochs: demos.DefaultEpochs}
	task.Controls, _ = lesson.HomeworkControls(c.assigned, tried)
	if part := c.assigned.Parts[tried-1]; part.Action == demos.StartsAction {
		task.Epochs, task.HasOwnStarts = int(part.Epochs), true
	} else if limit := c.epochsThatCount(); limit > 0 {
		task.Epochs = min(task.Epochs, limit)
	}
	return task
}

// epochsThatCount returns the most that the best network may have trained for, or 0 if there is no limit.
func (c *Classroom) epochsThatCount() int {
	if part := c.assigned.Parts[c.course.numberOf(c.shown().ID)-1]; part.Action == demos.BestAction {
		return int(part.Epochs)
	}
	return 0
}

// withResults runs the rest of a command once the scene on show has its simulated results. If this process has yet to train them, that takes a job.
func (c *call) withResults(rest func() error) error {
	s, results := c.shown(), crowd.ResultsOf(c.crowdTask())
	finish := func() error {
		s.results.simulated = results
		return rest()
	}
	if results.IsReady() {
		return finish()
	}
	c.result.Job = func(ctx context.Context) func() error {
		if results.Train(ctx) != nil {
			return func() error { return refusal.New(refusal.Unavailable, "room.restarting") }
		}
		return finish
	}
	return nil
}

// refetchResults follows each command, since a room that has been loaded again has only the spread that was on show.
func (c *call) refetchResults() {
	if s := c.shown(); c.assigned != nil && s.IsSpreadShown && s.results.simulated == nil && c.result.Job == nil {
		_ = c.withResults(func() error { return nil })
		c.followResults()
	}
}

// followResults keeps the student's own network among the results. During a run it stays as the run found it.
func (c *Classroom) followResults() {
	s := c.shown()
	if s.results.simulated == nil || !s.IsSpreadShown || c.lab.Running() && s.results.spread != nil && s.results.spread.Training > 0 {
		return
	}
	spread := s.results.simulated.Spread(c.ownStanding(), people.Alias(c.id, c.people.Person(learner).Member))
	if c.assigned.Parts[c.course.numberOf(s.ID)-1].Action != demos.ResultsAction {
		spread.Experiment = nil // so that screens picture the networks
	}
	if !reflect.DeepEqual(spread, s.results.spread) {
		s.results.spread = spread
	}
}

// ownStanding returns nil if the student has no network to compare.
func (c *Classroom) ownStanding() *explore.Standing {
	tried, own := c.scenes.find(c.course.plan.sceneIDs[c.triedIn()-1]), c.lab.Lab
	if tried == nil {
		return nil
	} else if tried != c.shown() {
		own = c.labOf(tried).Open(0)
	}
	standing := explore.StandingOf(learner, own, own.Measured())
	if limit := c.epochsThatCount(); standing.Frame.Total == 0 || limit > 0 && own.Epoch() > limit {
		return nil
	}
	standing.HasOtherPoints = !c.shown().results.simulated.HasSamePoints(own, tried.LastGivenID)
	return &standing
}

// crowdSpread is the spread that the screens of homework should have.
func (c *Classroom) crowdSpread() *protocol.Spread {
	s, sent := c.shown(), c.outbox.spread
	if !s.IsSpreadShown && (sent == nil || sent.Labs == 0) {
		return sent
	} else if !s.IsSpreadShown {
		return noSpread
	}
	return cmp.Or(s.results.spread, noSpread)
}
