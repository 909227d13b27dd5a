package protocol

import (
	"bytes"
	"encoding/json"
	"time"
)

// MaxReportedQuestions is how many questions a room keeps the votes of, and how many in a report have a picture.
const MaxReportedQuestions = 200

// ClassSummary says which class a report or a recap is of.
type ClassSummary struct {
	Title   string    `json:"title"`
	Started time.Time `json:"started"`
	Ended   bool      `json:"ended"`
	// ReplayKey is empty while the link is withdrawn.
	ReplayKey string `json:"replayKey,omitempty"`
}

// Report is what a teacher learns of a class. Nothing in it is about any one student but their alias and code.
type Report struct {
	ClassSummary
	RoomReport
	Scenes     []SceneVisit `json:"scenes"`
	Attendance []HeadCount  `json:"attendance"`
	// Sittings are the stretches in which the class met. A room may be made the day before, or reopened a week later.
	Sittings  []Sitting    `json:"sittings"`
	MostHeads int          `json:"mostHeads"`
	MostLost  []LostMoment `json:"mostLost"`
}

// RoomReport is the part of a report that only the room knows.
type RoomReport struct {
	Questions []ReviewedQuestion `json:"questions"`
	// Lost is absent if the class has no such counts, as an upload has not.
	Lost []LostCount `json:"lost,omitzero"`
	// Students has everyone with a seat, whether or not they were given their code, so that it cannot tell who voted.
	Students  []StudentCode `json:"students,omitzero"`
	TookPart  int           `json:"tookPart,omitempty"`
	Simulated int           `json:"simulated,omitempty"` // students, whom the two fields above leave out
}

// StudentCode is what a completion code is checked against.
type StudentCode struct {
	Alias          string `json:"alias"`
	CompletionCode string `json:"completionCode"`
}

// RecordedMoment is a place in a recording.
type RecordedMoment struct {
	Seq  uint64 `json:"seq"`
	Time int64  `json:"t"`
}

// SceneName has a scene's number in the lesson, or 0 if it is not one of the lesson's.
type SceneName struct {
	Scene int    `json:"scene"`
	Title string `json:"title"`
}

// SceneVisit is a scene coming on show.
type SceneVisit struct {
	RecordedMoment
	SceneName
}

// HeadCount is how many students were connected from a time on.
type HeadCount struct {
	Time  int64 `json:"t"`
	Heads int   `json:"heads"`
}

// Sitting is a stretch of the room's time.
type Sitting struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// LostCount is how many students said that they were lost, within a second. Each counts once in LostSeconds.
type LostCount struct {
	RecordedMoment
	Count int `json:"count"`
}

// LostMoment is LostSeconds in which many students were lost.
type LostMoment struct {
	LostCount
	SceneName
	Heads int `json:"heads"`
}

// ReviewedQuestion is a question as it was left.
type ReviewedQuestion struct {
	Question
	Review
}

// Review is what a report or a recap adds to a question.
type Review struct {
	SceneName
	RecordedMoment // at which it was asked
	// Picture is a snapshot of that moment, with only what a small picture needs.
	Picture json.RawMessage `json:"picture,omitempty"`
	Rounds  []RoundScore    `json:"rounds"`

	// These say that the class never saw the last round's totals, or the answer. Only a teacher is told either.
	IsUnrevealed    bool `json:"unrevealed,omitempty"`
	IsAnswerUnshown bool `json:"answerUnshown,omitempty"`
	SimulatedVoters int  `json:"simulated,omitempty"`

	// OwnVotes is only in a student's recap.
	OwnVotes []OwnVote `json:"votes,omitempty"`
}

// RoundScore is how a round went, whatever the kind of question. Right is nil if there is no right answer.
type RoundScore struct {
	Voters int  `json:"voters"`
	Right  *int `json:"right,omitempty"`
}

// MarshalJSON makes one object of both parts, since the question's own method would leave the review out.
func (q ReviewedQuestion) MarshalJSON() ([]byte, error) {
	question, err := json.Marshal(q.Question)
	if err != nil {
		return nil, err
	}
	review, err := json.Marshal(q.Review)
	return bytes.Join([][]byte{bytes.TrimSuffix(question, []byte("}")), bytes.TrimPrefix(review, []byte("{"))}, []byte(",")), err
}

// Participation is what a student is told of their own part in a class.
type Participation struct {
	Alias string `json:"alias"`
	// CompletionCode is empty until they have taken part.
	CompletionCode string `json:"completionCode,omitempty"`
	// IsOver says that the class has ended, or that the teacher seems to have left without ending it.
	IsOver bool      `json:"over,omitempty"`
	Votes  []OwnVote `json:"votes,omitempty"`
}

// Recap is a student's own answers, beside what their replay shows of each question. It has none until the class has ended.
type Recap struct {
	ClassSummary
	Participation
	Questions []ReviewedQuestion `json:"questions"`
}
