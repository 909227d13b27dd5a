package protocol

import (
	"github.com/google/uuid"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// Answer is the room's reply to a command.
type Answer struct {
	Ack   string         `json:"ack,omitempty"`
	Seq   uint64         `json:"seq,omitempty"`   // the update that holds its effect
	Point int            `json:"point,omitempty"` // the id of the point it added
	Error *refusal.Error `json:"error,omitempty"`
}

// PrivateLine goes only to some screens. It takes no seq, and is not recorded.
type PrivateLine struct {
	You      *You       `json:"you,omitempty"`
	Beat     bool       `json:"beat,omitempty"` // a page cannot see the socket's own pings
	Vote     *OwnVote   `json:"vote,omitempty"`
	Own      *OwnUpdate `json:"own,omitempty"`
	Homework *Homework  `json:"homework,omitempty"`
	Now      int64      `json:"now,omitempty"` // the room's time, for a screen that connects during a countdown

	Invite *Invite        `json:"invite,omitempty"` // for consoles and projectors; the rest are for consoles
	Host   *Host          `json:"host,omitempty"`
	Tally  *Tally         `json:"tally,omitempty"`
	Lesson *LessonStatus  `json:"lesson,omitempty"`
	Scenes []SceneSummary `json:"scenes,omitzero"`
	// Lost counts the students who have said that they are lost, by how many seconds ago they said so.
	Lost   []int `json:"lost,omitzero"`
	Saving *bool `json:"saving,omitempty"`
}

// Line encodes it.
func (p PrivateLine) Line() []byte { return Line(p) }

// You tells a screen whose it is.
type You struct {
	Member
	Room           uuid.UUID `json:"room"`
	History        string    `json:"history"`
	Alias          string    `json:"alias,omitempty"`
	ProjectorToken string    `json:"projectorToken,omitempty"`
}

// OwnUpdate is a change in a student's own lab.
type OwnUpdate struct {
	Exploration int  `json:"exploration"`
	Snapshot    bool `json:"snapshot,omitempty"`
	lab.Change
	// GoalMet says that the lab has met the scene's goal. A snapshot has the Hint for it.
	GoalMet bool          `json:"goalMet,omitempty"`
	Hint    []demos.Block `json:"hint,omitempty"`
}

// Invite is the way into a room, as it is shown.
type Invite struct {
	Code    string   `json:"code"`
	Address string   `json:"address"`
	JoinURL string   `json:"joinUrl"`
	QR      []string `json:"qr"` // rows of 0 for light and 1 for dark
}

// Network says where the server listens, and whether another device has got through.
type Network struct {
	Address   string   `json:"address"`
	Addresses []string `json:"addresses"`
	Reached   bool     `json:"reached"`
}

// Host is what a console is told of the server.
type Host struct {
	Network
	Public    bool `json:"public"`
	Simulated int  `json:"simulated"`
	Lagging   int  `json:"lagging"`
	// HasLMS says that the room is in a course from an LMS, and so can admit only its learners.
	HasLMS     bool           `json:"hasLms,omitempty"`
	Assistants []AssistantRow `json:"assistants,omitempty"` // for the room's own teacher
}

// AssistantRow is an assistant whose link still works.
type AssistantRow struct {
	ID        int    `json:"id"`
	Name      string `json:"name,omitempty"`
	Connected bool   `json:"connected"` // by a console or its projector
}

// LessonPlace is how far a lesson has got. Scene is 0 before the first.
type LessonPlace struct {
	Scene  int `json:"scene"`
	Scenes int `json:"scenes"`
	Move   int `json:"move"` // the one that Next would make, counted from 1 in each scene
}

// LessonStatus is what consoles are told of the lesson. With no ID, it says that Undo has taken the lesson away.
type LessonStatus struct {
	ID string `json:"id"`
	// ListID is the lesson's id on the teacher's list, or a built-in one's name. Without it, ID finds it there.
	ListID string `json:"listId,omitempty"`
	LessonPlace
	Titles []string `json:"titles"`
	Away   bool     `json:"away,omitempty"` // the scene on show is not the lesson's current one
	// NextLabel names the next move, and Next is the same in English. At the end there is none.
	NextLabel *i18n.Message `json:"nextLabel,omitempty"`
	Next      string        `json:"next"`
	Waits     bool          `json:"waits,omitempty"`  // the next move cannot be made yet
	Turns     bool          `json:"turns,omitempty"`  // it only turns a page
	Starts    int           `json:"starts,omitempty"` // the scene that it goes on to, if it does
	Back      int           `json:"back,omitempty"`   // this scene once it is under way or has been left, and until then the one before
	Kept      []string      `json:"kept"`             // the titles that go with Class.PointsKept
	// Prose is the scene's notes, while they are held back from the class.
	Prose   []demos.Block `json:"prose,omitempty"`
	Speaker []demos.Block `json:"speaker,omitempty"` // the current scene's speaker notes
	Problem *i18n.Message `json:"problem,omitempty"` // why the scene's settings were not made
}

// SceneSummary describes a scene that is out of view.
type SceneSummary struct {
	ID          int    `json:"id"`
	Number      int    `json:"number,omitempty"` // in the lesson
	Title       string `json:"title,omitempty"`
	Name        string `json:"name,omitempty"` // of a built-in scene
	ByStudent   bool   `json:"byStudent,omitempty"`
	Epoch       int    `json:"epoch"`
	Points      int    `json:"points"`
	ClassPoints int    `json:"classPoints"` // those that students placed
	Votes       int    `json:"votes"`
	Labs        int    `json:"labs"`
}
