package classroom

import (
	"slices"

	"github.com/chalknet/chalknet/room/explore"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/people"
	"github.com/chalknet/chalknet/room/poll"
	"github.com/chalknet/chalknet/room/protocol"
)

// outline is the classroom at one moment, but for its labs.
type outline struct {
	shown        *scene
	scenes       []sceneOutline
	course       course
	isLobbyShown bool
}

type sceneOutline struct {
	of *scene
	header
	poll  *poll.Poll
	labs  *explore.Exploration
	ink   *ink
	balls *protocol.Balls

	studentCommands, epoch int
}

func (c *Classroom) outline() outline {
	o := outline{shown: c.shown(), course: c.course, isLobbyShown: c.isLobbyShown}
	for _, s := range c.scenes.all {
		o.scenes = append(o.scenes, c.outlineOf(s))
	}
	return o
}

func (c *Classroom) outlineOf(s *scene) sceneOutline {
	return sceneOutline{s, s.header, s.poll, s.labs, s.ink, s.balls, s.studentCommands, c.epochOf(s)}
}

func (c *Classroom) epochOf(s *scene) int {
	if s.saved == nil {
		return c.lab.Epoch()
	}
	return s.saved.State.Epoch
}

// change is a value before a command and after it.
type change[T comparable] struct{ before, after T }

func (c change[T]) isReal() bool { return c.before != c.after }

// revert puts the earlier value back, if the command changed it.
func (c change[T]) revert(value *T) {
	if c.isReal() {
		*value = c.before
	}
}

// changes is all that a command changed outside the lab on show.
type changes struct {
	shown        change[*scene]
	plan         change[*plan]
	place        change[place]
	isLobbyShown change[bool]

	removed []*scene
	added   []sceneOutline
	edited  []change[sceneOutline]
	// restartedLab is set if an added scene has taken a removed one's id, by starting it afresh. It is that lab as it began.
	restartedLab *lab.Saved
	// erasures take back those that the command made.
	erasures people.Erasures
}

func (c *Classroom) changesSince(before outline, erasures people.Erasures) changes {
	found := changes{
		place:        change[place]{before.course.Place, c.course.Place},
		isLobbyShown: change[bool]{before.isLobbyShown, c.isLobbyShown}, erasures: erasures,
	}
	// These two are left empty unless they changed, so that the history keeps no old scene or lesson alive for nothing.
	if before.shown != c.shown() {
		found.shown = change[*scene]{before.shown, c.shown()}
	}
	if before.course.plan != c.course.plan {
		found.plan = change[*plan]{before.course.plan, c.course.plan}
	}
	for _, was := range before.scenes {
		listed := c.scenes.find(was.ID)
		if listed != was.of {
			if found.removed = append(found.removed, was.of); listed != nil {
				found.restartedLab = c.labOf(listed)
			}
		} else if now := c.outlineOf(listed); now.header != was.header || now.poll != was.poll || now.labs != was.labs || now.ink != was.ink || now.balls != was.balls {
			found.edited = append(found.edited, change[sceneOutline]{was, now})
		}
	}
	for _, s := range c.scenes.all {
		if !slices.ContainsFunc(before.scenes, func(was sceneOutline) bool { return was.of == s }) {
			found.added = append(found.added, c.outlineOf(s))
		}
	}
	return found
}

// IsEmpty implements workspace.Context.
func (c changes) IsEmpty() bool {
	isAnyReal := c.shown.isReal() || c.plan.isReal() || c.place.isReal() || c.isLobbyShown.isReal()
	return !isAnyReal && len(c.removed)+len(c.added)+len(c.edited) == 0 && c.erasures.IsZero()
}

// Bytes implements workspace.Context.
func (c changes) Bytes() (size int) {
	const parsedPerByte = 4 // of a lesson's file
	for _, s := range c.removed {
		size += s.bytes()
	}
	for _, edit := range c.edited {
		if labs := edit.before.labs; labs != nil && labs != edit.after.labs {
			size += labs.Bytes()
		}
		if edit.before.balls != edit.after.balls {
			size += ballsBytes(edit.before.balls)
		}
	}
	if c.restartedLab != nil {
		size += c.restartedLab.Bytes()
	}
	if earlier := c.plan.before; earlier != nil {
		size += parsedPerByte * len(earlier.lesson.File)
	}
	return size
}
