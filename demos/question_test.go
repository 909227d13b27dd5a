package demos

import (
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/nn"
)

func TestAChoiceMayHaveSeveralRightOptions(t *testing.T) {
	const choice = `"kind":"choice","text":"Which?","options":["a","b","c"]`
	for _, each := range []struct {
		fields, mistake string
		right           []int
	}{
		{fields: choice},
		{fields: choice + `,"answers":[]`},
		{fields: choice + `,"answer":1`, right: []int{1}},
		{fields: choice + `,"answers":[2,0,2]`, right: []int{0, 2}},
		{fields: choice + `,"answers":[0,3]`, mistake: "question.answers must each be an option, from 0 to 2"},
		{fields: choice + `,"answer":0,"answers":[0]`, mistake: "question.answers cannot be given together with answer"},
		{fields: `"kind":"score","answers":[0]`, mistake: "question.kind must be choice"},
	} {
		lesson, err := ResolveLesson([]byte(`{"scenes":[{"question":{` + each.fields + `}}]}`))
		if err != nil || each.mistake != "" {
			if err == nil || each.mistake == "" || !strings.Contains(err.Error(), each.mistake) {
				t.Errorf("%s gave %v", each.fields, err)
			}
		} else if got := lesson.Parts[0].Question.RightOptions(); !slices.Equal(got, each.right) || (got == nil) != (each.right == nil) {
			t.Errorf("%s gave %#v", each.fields, got)
		}
	}
}

func TestOnlyBuiltInQuestionsAreWordedFromTheCatalogue(t *testing.T) {
	threeClasses := nn.Shape{Output: nn.Softmax, Outputs: 3}
	for _, each := range []struct {
		question           Question
		hasHeldOut         bool
		key, text, options string
	}{
		{Question{Kind: ScoreQuestion}, false, "question.score", "Will it get every point?", "Yes No"},
		{Question{Kind: ScoreQuestion}, true, "question.trainingScore", "Will it get every training point?", "Yes No"},
		{Question{Kind: ColourQuestion}, true, "question.colour", "Which colour will this spot be after training?", "Orange Blue Green"},
		{Question{Kind: ChoiceQuestion, Text: "Why?", Options: []string{"a", "b"}, Answer: new(strictjson.Whole(0))}, true, "", "Why?", "a b"},
	} {
		text, options := each.question.Words(threeClasses, each.hasHeldOut)
		if text.Key != each.key || text.English != each.text || strings.Join(options, " ") != each.options {
			t.Errorf("%s gave %+v and %q", each.question.Kind, *text, options)
		}
	}
}
