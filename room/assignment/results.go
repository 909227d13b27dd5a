package assignment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"hash/crc64"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/protocol"
)

// Results are what the teacher sees of an assignment. They hold no way into a student's room.
type Results struct {
	Scenes   []Scene  `json:"scenes"`
	Students []Result `json:"students"`
	// Version changes whenever they do.
	Version uint64 `json:"-"`
}

// Scene says what there is to do in one of the lesson's scenes.
type Scene struct {
	Title string `json:"title"`
	// Question is empty if it has none.
	Question string `json:"question,omitempty"`
	// IsGraded says that the question has a right answer.
	IsGraded bool `json:"graded,omitempty"`
	HasGoal  bool `json:"goal,omitempty"`
}

// Result is one student's row.
type Result struct {
	Alias          string    `json:"alias"`
	Scene          int       `json:"scene"`
	Score          int       `json:"score"`
	OutOf          int       `json:"outOf"`
	Finished       bool      `json:"finished"`
	Seat           int       `json:"seat"`
	CompletionCode string    `json:"completionCode"`
	Joined         time.Time `json:"joined"`
	Active         time.Time `json:"active"`
	// These have a character for each scene, which keeps thousands of rows small.
	Seen      string `json:"seen"`
	Hinted    string `json:"hinted"`
	Questions string `json:"questions"`
	Goals     string `json:"goals"`
}

var (
	markLetters = map[protocol.Mark]byte{"": '-', protocol.Right: 'r', protocol.Wrong: 'w', protocol.Answered: 'a'}
	flagLetters = map[bool]byte{false: '-', true: 'y'}
	checksums   = crc64.MakeTable(crc64.ECMA)
)

// rowBytesKept holds a few full assignments. Few rows change between two looks, and decoding is most of the work.
const rowBytesKept = 8 << 20

// readRow is a student's stored row, decoded.
type readRow struct {
	Result
	roomCode string
}

// Results returns everyone's but the teacher's own trial, in the order of joining.
func (l *List) Results(ctx context.Context, a Assignment) (Results, error) {
	lesson, lessonErr := l.Lesson(ctx, a)
	folder := l.students(a.ID)
	stored, storeErr := l.store.Documents(ctx, folder.Owner, folder.Kind)
	trial, trialErr := l.trialCode(ctx, a.ID)
	if err := errors.Join(lessonErr, storeErr, trialErr); err != nil {
		return Results{}, err
	}
	results := Results{Scenes: scenesOf(lesson), Students: make([]Result, 0, len(stored))}
	for _, each := range stored {
		checksum := crc64.Checksum(each.Data, checksums)
		row, err := l.read(each.Data, checksum, len(results.Scenes))
		if err != nil {
			return Results{}, err
		}
		if row.roomCode != trial {
			results.Students = append(results.Students, row.Result)
			results.Version += checksum // a sum, since they come in no particular order
		}
	}
	slices.SortFunc(results.Students, func(a, b Result) int { return cmp.Compare(a.Seat, b.Seat) })
	return results, nil
}

func (l *List) read(data []byte, checksum uint64, scenes int) (readRow, error) {
	if row, isKnown := l.rows.Get(checksum); isKnown {
		return row, nil
	}
	var student Student
	if err := json.Unmarshal(data, &student); err != nil {
		return readRow{}, err
	}
	const otherBytes = 400
	row := readRow{resultOf(student, scenes), student.RoomCode}
	l.rows.Put(checksum, row, otherBytes+4*scenes)
	return row, nil
}

func scenesOf(lesson *demos.Lesson) []Scene {
	if lesson == nil {
		return []Scene{}
	}
	scenes := make([]Scene, len(lesson.Parts))
	for k, part := range lesson.Parts {
		scenes[k] = Scene{Title: part.Label(), IsGraded: part.HasGradedQuestion(), HasGoal: part.Goal != nil}
		if q := part.Question; q != nil {
			words, _ := q.Words(nn.Shape{}, false)
			scenes[k].Question = demos.PlainText(demos.Inline(words.English, q.HasTeX))
		}
	}
	return scenes
}

func resultOf(student Student, scenes int) Result {
	progress := append(slices.Clip(student.Scenes), make([]protocol.SceneProgress, max(scenes-len(student.Scenes), 0))...)
	spell := func(letter func(protocol.SceneProgress) byte) string {
		letters := make([]byte, scenes)
		for k := range letters {
			letters[k] = letter(progress[k])
		}
		return string(letters)
	}
	return Result{
		Alias: student.Alias, Scene: student.Scene, Score: student.Score, OutOf: student.OutOf, Finished: student.Finished,
		Seat: student.Seat, CompletionCode: student.CompletionCode,
		Joined: student.Joined.Truncate(time.Second), Active: student.Active.Truncate(time.Second),
		Seen:      spell(func(p protocol.SceneProgress) byte { return flagLetters[p.Seen] }),
		Hinted:    spell(func(p protocol.SceneProgress) byte { return flagLetters[p.Hinted] }),
		Questions: spell(func(p protocol.SceneProgress) byte { return markLetters[p.Question] }),
		Goals:     spell(func(p protocol.SceneProgress) byte { return markLetters[p.Goal] }),
	}
}
