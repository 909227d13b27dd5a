package room

import "github.com/chalknet/chalknet/demos"

// lessonStatus is what consoles are told of the lesson.
type lessonStatus struct {
	ID     string           `json:"id"`
	Scene  int              `json:"scene"`
	Scenes int              `json:"scenes"`
	Next   string           `json:"next"`           // empty at the end
	Back   int              `json:"back,omitempty"` // the scene whose start is the nearest behind
	Waits  bool             `json:"waits,omitempty"`
	Turns  bool             `json:"turns,omitempty"`  // the next move only turns a page
	Starts int              `json:"starts,omitempty"` // the scene that the next move starts, if it does
	Kept   [mostKept]string `json:"kept"`             // the titles that the class's points were put aside under
	lesson *demos.Lesson
	held   string // the notes that only the teacher sees as yet
}

func (l lessonStatus) line() []byte {
	if l.ID == "" {
		return nil
	}
	titles := make([]string, l.Scenes)
	for k := range titles {
		titles[k] = titleOf(l.lesson, k+1)
	}
	return Line(map[string]any{"lesson": struct {
		lessonStatus
		Titles []string      `json:"titles"`
		Prose  []demos.Block `json:"prose,omitempty"`
	}{l, titles, demos.Prose(l.held)}})
}

// watchLesson tells consoles what comes next. Notes may give a question's answer away,
// so the class gets them only when the scene has nothing left to do.
func (r *Room) watchLesson() {
	if r.lesson == nil {
		return
	}
	due := r.nextMove()
	status := lessonStatus{ID: r.lesson.ID, Scene: r.place.Scene, Scenes: len(r.lesson.Parts), Next: due.name, Waits: due.name != "" && due.command == nil, lesson: r.lesson}
	_, status.Turns = due.command.(turn)
	if start, isStart := due.command.(goToScene); isStart {
		status.Starts = int(start.Scene)
	}
	for k, kept := range r.classPoints {
		status.Kept[k] = kept.Setup.Title
	}
	if r.place.Scene > 0 {
		if status.Back = r.place.Scene; r.place.Done == 0 {
			status.Back--
		}
		part, setup := r.lesson.Parts[r.place.Scene-1], r.lab.Setup()
		if setup.Title == titleOf(r.lesson, r.place.Scene) && setup.Notes == "" {
			status.held = part.Notes
		}
		_, pending := r.pendingMove()
		// They may be untrue of a network that has been reshaped.
		if status.held != "" && !pending && !r.class.now.Ended && !setup.Reshaped {
			r.lab.Describe(setup.Title, part.Notes)
			status.held = ""
		}
	}
	if status != r.toldLesson {
		r.toldLesson = status
		r.tellTeachers(status.line())
	}
}
