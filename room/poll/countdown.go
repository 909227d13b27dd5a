package poll

// A countdown is in the room's time, in milliseconds. It runs only between Resume and Suspend.

// Resume starts the countdown of an open vote, or goes on with it. It returns when the vote is to close, or 0 if it has no end.
func (p *Poll) Resume(now int64) (closesAt int64) {
	if q := p.question; !q.Open || q.Seconds == 0 {
		return 0
	}
	if p.question.ClosesAt == 0 {
		q := *p.question
		if q.ClosesAt = now + p.key.TimeLeft; p.key.TimeLeft == 0 {
			q.ClosesAt = now + 1000*int64(q.Seconds)
		}
		p.question = &q
	}
	return p.question.ClosesAt
}

// Suspend keeps the time that is left, while nobody can see the question.
func (p *Poll) Suspend(now int64) {
	if q := *p.question; q.Open && q.ClosesAt != 0 {
		p.key.TimeLeft, q.ClosesAt = max(q.ClosesAt-now, 1), 0
		p.question = &q
	}
}

// HasRunOut reports whether the vote is open, though its countdown has reached zero.
func (p *Poll) HasRunOut(now int64) bool {
	return p.question.Open && p.question.ClosesAt != 0 && now >= p.question.ClosesAt
}

// TimeOut is Reveal for a vote that has run out. Screens can tell the two apart, since this one keeps its closing time.
func (p *Poll) TimeOut(isRemoved IsRemoved) {
	q := *p.question
	q.Open = false
	p.publish(q, isRemoved)
}
