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

func TestANumberOrASpotNamesItsMistake(t *testing.T) {
	formula := `$` + strings.Repeat(`\\alpha+`, 30) + `1$`
	for fields, mistake := range map[string]string{
		`"kind":"number","text":"?","value":-2.5,"tolerance":0.1,"seconds":30`:   "",
		`"kind":"number","measure":"output","spot":[0,0]`:                        "",
		`"kind":"spot","target":"boundary","tolerance":0.2`:                      "",
		`"kind":"number","tex":true,"text":"` + formula + `"`:                    "",
		`"kind":"number","text":"` + formula + `"`:                               "question.text needs 1 to 200",
		`"kind":"number","tex":true,"text":"` + strings.Repeat(formula, 5) + `"`: "question.text needs 1 to 200",
		`"kind":"number"`:                            "question.text needs",
		`"kind":"number","text":"?","answer":3`:      "Give the true number as value",
		`"kind":"number","text":"?","tolerance":1`:   "question.tolerance needs a value",
		`"kind":"number","text":"?","value":1e10`:    "question.value",
		`"kind":"number","measure":"cost","value":1`: "question.value cannot be given together with measure",
		`"kind":"number","measure":"luck"`:           "question.measure",
		`"kind":"number","measure":"output"`:         "question.spot must be a place on the plot",
		`"kind":"spot","target":"colour","class":2`:  "question.class",
		`"kind":"spot","text":"?","measure":"cost"`:  `question.measure can be given only together with "kind": "number"`,
		`"kind":"score","seconds":3601`:              "question.seconds",
	} {
		_, err := ResolveLesson([]byte(`{"scenes":[{"question":{` + fields + `}}]}`))
		if (err == nil) != (mistake == "") || err != nil && !strings.Contains(err.Error(), mistake) {
			t.Errorf("%s gave %v", fields, err)
		}
	}
}
