package classroom

import "time"

// TakingPart says who took part in a class, for an LMS's gradebook. No screen is ever sent it.
type TakingPart struct {
	IsOver bool `json:"over,omitempty"`
	// OverAt is when a class that is not over will be, if its teacher does nothing more. It is zero if they have yet to begin.
	OverAt time.Time `json:"overAt,omitzero"`
	// TookPart holds completion codes. It is empty until the class is over, since the moment at which
	// a name reached the gradebook could otherwise be matched with the vote that had just come in.
	TookPart []string `json:"tookPart,omitempty"`
}

// TakingPart counts as the report does.
func (c *Classroom) TakingPart(now time.Time) (taking TakingPart) {
	if taking.IsOver = c.isOver(now); !taking.IsOver {
		if minute := c.participation.lastTaught; minute > 0 {
			taking.OverAt = time.Unix(60*minute+1, 0).Add(forgottenAfter).UTC()
		}
		return taking
	}
	hadNothingToDo := c.hadNothingToDo(now)
	for p := range c.realStudents {
		if c.tookPart(p, hadNothingToDo) {
			taking.TookPart = append(taking.TookPart, p.CompletionCode())
		}
	}
	return taking
}
