package room

import (
	"context"
	"runtime"
	"time"

	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

// allowance says whose share each kind of a room's work counts against.
type allowance interface {
	// forEvent runs one event on the room's goroutine.
	forEvent(r *Room, handle func())
	// betweenCommands may let others have a turn, within an event that runs many commands.
	betweenCommands(r *Room)
	// forJob runs a teacher's heavy job, such as a rewind.
	forJob(ctx context.Context, job func(context.Context) error) error
	// forQuery works out the answer to a member's query.
	forQuery(ctx context.Context, from protocol.Member, answer func() error) error
	// forAskingQuery is forQuery for an answer that waits for the room's goroutine.
	forAskingQuery(ctx context.Context, from protocol.Member, answer func() error) error
	// forLongQuery works out an answer that can take seconds, in short turns between which other queries are answered.
	forLongQuery(ctx context.Context, answer func(context.Context) error) error
}

// classJobs has several turns even on a small machine, so that one room's long
// seek does not hold up another's short one.
var classJobs = share.New(share.Limit{Turns: max(runtime.GOMAXPROCS(0)-1, 4)})

// maxWaitingQueries is reached only through another node, where a query outlives its request.
const maxWaitingQueries = 256

// classAllowance never holds a class's commands or training back. Queries count against
// the token that sends them, and students' also against their room, since anyone can join many times.
type classAllowance struct {
	jobs            *share.Share
	staff, students share.Owners[int] // by member number
	longQueries     *share.Share
}

func newClassAllowance() *classAllowance {
	a := &classAllowance{jobs: classJobs}
	a.staff.Each = share.Limit{Cores: 0.25, Burst: time.Second, Queue: maxWaitingQueries}
	a.students.Each = share.Limit{Cores: 0.05, Burst: 200 * time.Millisecond, Queue: maxWaitingQueries}
	a.students.Within = share.New(share.Limit{Cores: 0.5, Burst: 2 * time.Second})
	a.longQueries = a.students.Within.Part(share.Limit{})
	return a
}

func (*classAllowance) forEvent(_ *Room, handle func()) { handle() }
func (*classAllowance) betweenCommands(*Room)           {}

func (a *classAllowance) forJob(ctx context.Context, job func(context.Context) error) error {
	return a.jobs.Do(ctx, func() error { return job(ctx) })
}

func (a *classAllowance) forQuery(ctx context.Context, from protocol.Member, answer func() error) error {
	if from.Role == protocol.Student {
		return a.students.Do(ctx, from.Number, answer)
	}
	return a.staff.Do(ctx, from.Number, answer)
}

func (a *classAllowance) forAskingQuery(ctx context.Context, from protocol.Member, answer func() error) error {
	return a.forQuery(ctx, from, answer)
}

func (a *classAllowance) forLongQuery(ctx context.Context, answer func(context.Context) error) error {
	return a.longQueries.DoLong(ctx, answer)
}

// Shares are what a fork or a student's own room lives within.
type Shares struct {
	// Time is the processor's, and the room takes a part of it for all that it does.
	Time *share.Share
	// Jobs has a turn for each heavy job from start to end, which bounds their memory.
	Jobs *share.Share
	// Weigh is told about how many bytes the room holds, after each command and during training. It must not block.
	Weigh func(bytes int)
	// AppendGap is the least time, on average, between two appends of frames from all students' own rooms together.
	AppendGap time.Duration
}

// otherBytes is what such a room holds beside its classroom.
const otherBytes = 256 << 10

// Weighing visits every scene, so training alone brings it about only this often.
const weighEvery = time.Second

type sharedAllowance struct {
	Shares
	own, queries *share.Share
	// The fields below belong to the room's goroutine.
	event   context.Context // of the event under way
	weighed time.Time
}

func newSharedAllowance(shares Shares) *sharedAllowance {
	own := shares.Time.Part(share.Limit{})
	return &sharedAllowance{Shares: shares, own: own, queries: own.Part(share.Limit{Queue: maxWaitingQueries})}
}

func (a *sharedAllowance) forEvent(r *Room, handle func()) {
	turns := func(event context.Context) error {
		a.event = event
		handle()
		r.class.Lab().Rest()
		if since := time.Since(a.weighed); since > weighEvery || since > r.Idle() {
			a.Weigh(otherBytes + r.class.Bytes())
			a.weighed = time.Now()
		}
		return nil
	}
	if a.own.DoLong(r.stopping, turns) != nil {
		handle() // the room is closing, and waits for the news of its last append
	}
}

func (a *sharedAllowance) betweenCommands(r *Room) {
	if r.stopping.Err() == nil {
		r.class.Lab().Rest()
		_ = a.event.Err() // it waits for another turn if this one is over
	}
}

func (a *sharedAllowance) forJob(ctx context.Context, job func(context.Context) error) error {
	return a.Jobs.Do(ctx, func() error { return a.own.DoLong(ctx, job) })
}

func (a *sharedAllowance) forQuery(ctx context.Context, _ protocol.Member, answer func() error) error {
	return a.queries.Do(ctx, answer)
}

// forAskingQuery takes no turn, since the room needs that turn to answer, and pays for its own work.
func (*sharedAllowance) forAskingQuery(_ context.Context, _ protocol.Member, answer func() error) error {
	return answer()
}

func (a *sharedAllowance) forLongQuery(ctx context.Context, answer func(context.Context) error) error {
	return a.forJob(ctx, answer)
}
