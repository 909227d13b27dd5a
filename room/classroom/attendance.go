package classroom

import "time"

// Attendance says who took part in a class, for an LMS's gradebook. No screen is ever sent it.
type Attendance struct {
	IsOver bool `json:"over,omitempty"`
	// OverAt is when a class that is not over will be, if its teacher does nothing more. It is zero if they have yet to begin.
	OverAt time.Time `json:"overAt,omitzero"`
	// TookPart holds completion codes. It is empty until the class is over, since the moment at which
	// a name reached the gradebook could otherwise be matched with the vote that had just come in.
	TookPart []string `json:"tookPart,omitempty"`
}

// Attendance counts as the report does.
func (c *Classroom) Attendance(now time.Time) (attendance Attendance) {
	if attendance.IsOver = c.isOver(now); !attendance.IsOver {
		if minute := c.participation.lastTaught; minute > 0 {
			attendance.OverAt = time.Unix(60*minute+1, 0).Add(forgottenAfter).UTC()
		}
		return attendance
	}
	hadNothingToDo := c.hadNothingToDo(now)
	for p := range c.realStudents {
		if c.tookPart(p, hadNothingToDo) {
			attendance.TookPart = append(attendance.TookPart, p.CompletionCode())
		}
	}
	return attendance
}
