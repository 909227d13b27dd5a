package classroom

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

var questionHandlers = []handler{
	protocol.Handle((*call).ask),
	protocol.Handle((*call).vote),
	protocol.Handle((*call).reveal),
	protocol.Handle((*call).showAnswer),
	protocol.Handle((*call).askAgain),
	protocol.Handle((*call).dismiss),
	protocol.Handle((*call).step),
	protocol.Handle((*call).rewind),
}

func (c *call) ask(a protocol.Ask) error {
	if err := c.needLab(); err != nil && a.NeedsLab() {
		return err
	}
	asked, err := poll.Ask(c.scenes.LastQuestion+1, a, c.lab.Lab)
	if err != nil {
		return err
	}
	if asked.IsAboutNetwork() {
		c.lab.Pause() // or the answer would arrive before the votes
	}
	if (a.Kind == demos.WeightQuestion || a.Kind == demos.SpotQuestion) && c.shown().Mode == demos.Explore {
		c.setMode(demos.Watch) // it is about the class's network or plot, which an explorer's phone does not show
	}
	if a.Kind == demos.SpotQuestion {
		c.uncoverPlot()
	}
	c.scenes.LastQuestion++
	c.shown().poll, c.isLobbyShown = asked, false
	return nil
}

// uncoverPlot puts away what would stand between students and the spot that they are to tap.
func (c *call) uncoverPlot() {
	if c.shown().IsSpreadShown = false; c.lab.Save().Focus.View == demos.BendView {
		c.lab.CloseView()
	}
}

func (c *call) vote(v protocol.Vote) error {
	asked := c.shown().poll
	switch {
	case c.From.Role != protocol.Student:
		return refusal.New(refusal.Forbidden, "poll.studentsOnly")
	case asked == nil:
		return poll.ErrClosed
	}
	err := asked.Vote(c.From.Number, v)
	if err == nil {
		c.outbox.voters = append(c.outbox.voters, c.From.Number)
	}
	return err
}

func (c *call) reveal(protocol.Reveal) error {
	return c.withPoll(func(p *poll.Poll) error {
		p.Reveal(c.removals.IsRemoved)
		return nil
	})
}

func (c *call) showAnswer(protocol.ShowAnswer) error {
	return c.withPoll(func(p *poll.Poll) error { return p.ShowAnswer(c.removals.IsRemoved) })
}

func (c *call) askAgain(protocol.AskAgain) error {
	return c.withPoll(func(p *poll.Poll) error { return p.AskAgain(c.removals.IsRemoved) })
}

func (c *call) withPoll(change func(*poll.Poll) error) error {
	if c.shown().poll == nil {
		return refusal.New(refusal.NotFound, "poll.noQuestion")
	}
	return change(c.shown().poll)
}

func (c *call) dismiss(protocol.Dismiss) error {
	c.shown().poll = nil
	return nil
}

// A Step answers a question about a weight.
func (c *call) step(s protocol.Step) error {
	if c.showsBalls() && !c.awaitsNetwork() {
		return c.stepBalls()
	}
	err := c.interruptRun(s)
	if asked := c.shown().poll; err == nil && asked != nil {
		asked.GradeStep(c.lab.Lab, c.removals.IsRemoved)
	}
	return err
}

func (c *call) rewind(r protocol.Rewind) error { return c.interruptRun(r) }

// interruptRun runs a command that stops the run without ending it, so that no question is answered by that.
func (c *call) interruptRun(command protocol.Command) error {
	err := c.runInLab(command)
	if asked := c.shown().poll; err == nil && asked != nil {
		asked.Interrupt()
	}
	return err
}

// rewordQuestion shows an edit of a scene's question at once, if that is being asked and its votes still fit.
// Either version is nil if the scene had no question, or had a mistake.
func (c *Classroom) rewordQuestion(s *scene, was, now *demos.Question) {
	if s.poll != nil {
		s.poll.Reword(was, now, c.removals.IsRemoved)
	}
}

func (c *Classroom) recountVotes() {
	if asked := c.shown().poll; asked != nil {
		asked.Recount(c.removals.IsRemoved)
	}
}

// Tally returns the line that tells a teacher how the vote stands, or nil if none is open.
func (c *Classroom) Tally() []byte {
	if asked := c.shown().poll; asked != nil && asked.Question().Open {
		return protocol.PrivateLine{Tally: asked.Tally(c.removals.IsRemoved)}.Line()
	}
	return nil
}

// voteLine tells a student their own vote, and is nil if they have none.
func (c *Classroom) voteLine(student int) []byte {
	if asked := c.shown().poll; asked != nil && asked.VoteOf(student) != nil {
		return protocol.PrivateLine{Vote: asked.VoteOf(student)}.Line()
	}
	return nil
}

// closeAllVotes reveals the open vote of every scene, so that its totals are recorded.
func (c *Classroom) closeAllVotes() {
	for _, s := range c.scenes.all {
		if s.poll == nil {
			continue
		}
		wasOpen := s.poll.Question().Open
		s.poll.Interrupt()
		s.poll.Reveal(c.removals.IsRemoved)
		if wasOpen && s != c.shown() {
			c.outbox.closed = append(c.outbox.closed, *s.poll.Question())
		}
	}
}
