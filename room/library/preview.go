package library

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

const (
	cachedPreviewBytes = 16 << 20
	// A scene may train for minutes, so its preview shows how far it gets in this time.
	longestTraining = time.Second
	// mostPresses is more than any scene has moves.
	mostPresses = 100
)

// previewCache keeps previews from taking the processor away from live rooms.
type previewCache struct {
	made  *lru.Cache[previewKey, json.RawMessage]
	turns *share.Share
}

type previewKey struct {
	revision        string
	number, presses int
}

func newPreviewCache() previewCache {
	return previewCache{lru.New[previewKey, json.RawMessage](cachedPreviewBytes), share.New(share.Limit{Turns: 2, Cores: 1, Burst: 5 * time.Second})}
}

// scenePreview is a protocol.Preview with what the editor needs beside it.
type scenePreview struct {
	protocol.Preview
	Revision string `json:"revision"`
	// Prose is all the scene's text that may hold TeX or a picture, whether or not screens show it yet.
	Prose []demos.Block `json:"prose,omitempty"`
}

// Preview returns, as JSON, one of a lesson's scenes after some presses of Next. Scenes count from 1.
func (l *Library) Preview(ctx context.Context, lesson *demos.Lesson, number, presses int) (json.RawMessage, error) {
	if err := checkSceneNumber(lesson, number); err != nil {
		return nil, err
	}
	key := previewKey{lesson.ID, number, min(presses, mostPresses)}
	if line, found := l.previews.made.Get(key); found {
		return line, nil
	}
	var line json.RawMessage
	err := l.previews.turns.Do(ctx, func() error {
		deadline := time.Now().Add(longestTraining)
		mayTrain := func() bool { return ctx.Err() == nil && time.Now().Before(deadline) }
		preview, err := classroom.Preview(playableUpTo(lesson, number), number, key.presses, mayTrain)
		if err != nil {
			return err
		}
		line = protocol.Line(scenePreview{preview, lesson.ID, proseOf(lesson.Parts[number-1])})
		// One that was cut short may get further on a quieter machine, but a page of covers cannot wait for that each time.
		if mayTrain() || key.presses == mostPresses && ctx.Err() == nil {
			l.previews.made.Put(key, line, cap(line))
		}
		return nil
	})
	return line, err
}

// Cover returns the preview for a lesson's card: its opening page or picture, or else its last scene that trains on
// points, played to the end. If none trains, it is the opening slide, or else the first scene with points.
func (l *Library) Cover(ctx context.Context, lesson *demos.Lesson) (json.RawMessage, error) {
	firstWithPoints, lastTrained, hasPoints := 0, 0, false
	for k, part := range lesson.Parts {
		if part.Scene != nil {
			hasPoints = len(part.Scene.Points) > 0
		}
		if !hasPoints || part.Problem != nil {
			continue
		}
		firstWithPoints = cmp.Or(firstWithPoints, k+1)
		if part.Action == demos.TrainAction {
			lastTrained = k + 1
		}
	}
	first := lesson.Parts[0]
	opensWithPicture := first.Page != nil || len(demos.PicturesIn([]byte(first.Slide))) > 0
	if opensWithPicture || lastTrained == 0 && (first.Slide != "" || firstWithPoints == 0) {
		return l.Preview(ctx, lesson, 1, 0)
	}
	return l.Preview(ctx, lesson, cmp.Or(lastTrained, firstWithPoints), mostPresses)
}

// Fork returns the start of a private lab that begins as a scene's lab does.
func Fork(lesson *demos.Lesson, number int) (classroom.Fork, error) {
	if err := checkSceneNumber(lesson, number); err != nil {
		return classroom.Fork{}, err
	}
	return classroom.ForkOfScene(lesson, number), nil
}

func checkSceneNumber(lesson *demos.Lesson, number int) error {
	if number < 1 || number > len(lesson.Parts) {
		return refusal.New(refusal.NotFound, "class.noSuchLessonScene", "count", len(lesson.Parts), "number", number)
	}
	return nil
}

// playableUpTo leaves out the later scenes, which cost time and change nothing. If the last has a mistake, its slide still shows.
func playableUpTo(lesson *demos.Lesson, number int) *demos.Lesson {
	playable := *lesson
	playable.Parts = slices.Clone(lesson.Parts[:number])
	if last := &playable.Parts[number-1]; last.Problem != nil {
		last.Problem, last.Panels = nil, demos.NoPanels
	}
	return &playable
}

func proseOf(part demos.Part) []demos.Block {
	blocks := slices.Concat(demos.Prose(part.Slide, true), demos.Prose(part.Notes, part.HasTeX), demos.Prose(part.Hint, part.HasTeX), demos.Prose(part.Speaker, true))
	if question := part.Question; question != nil {
		for _, text := range append([]string{question.Text}, question.Options...) {
			blocks = append(blocks, demos.Block{Kind: "paragraph", Runs: demos.Inline(text, question.HasTeX)})
		}
		blocks = append(blocks, demos.Prose(question.Explanation, question.HasTeX)...)
	}
	return blocks
}
