package demos

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"

	"github.com/chalknet/chalknet/demos/strictjson"
)

// The limits of a question. Lengths are in characters.
const (
	MinOptions        = 2
	MaxOptions        = 5
	MaxQuestionLength = 200
	MaxOptionLength   = 80
	// TeX is far longer than what it draws. So a formula counts towards
	// those lengths as at most formulaLength, and the source has limits of its own.
	formulaLength     = 10
	sourcePerLength   = 5
	MaxQuestionSource = sourcePerLength * MaxQuestionLength
	MaxOptionSource   = sourcePerLength * MaxOptionLength

	MaxExplanation = 2000
	MaxCountdown   = 3600 // seconds
)

// Check returns the first reason that the question cannot be asked of a network.
func (q Question) Check(setup Setup) error {
	return cmp.Or(oneOf("kind", q.Kind, QuestionKinds...), q.checkKeys(), q.checkNumbers(), q.checkOwnWords(), q.CheckNetwork(setup))
}

// checkKeys refuses a key that belongs to another kind, since ignoring it would hide a mistake.
func (q Question) checkKeys() error {
	needs := func(key, other string) error {
		return i18n.New("lessonFile.questionKeyNeeds", "setting", key, "other", other)
	}
	switch hasChoices := q.Options != nil || q.Answer != nil || q.Answers != nil; {
	case q.Kind == NumberQuestion && q.Answer != nil:
		return i18n.New("lessonFile.questionAnswerIsValue", "setting", "answer")
	case q.Kind != ChoiceQuestion && hasChoices:
		return i18n.New("lessonFile.questionNeedsChoice", "setting", "kind")
	case q.Text != "" && q.HasOptions() && q.Kind != ChoiceQuestion:
		return i18n.New("lessonFile.questionOwnText", "setting", "kind")
	case q.Value != nil && q.Kind != NumberQuestion:
		return needs("value", `"kind": "number"`)
	case q.Measure != "" && q.Kind != NumberQuestion:
		return needs("measure", `"kind": "number"`)
	case q.Target != "" && q.Kind != SpotQuestion:
		return needs("target", `"kind": "spot"`)
	case q.Class != 0 && q.Target != ColourTarget:
		return needs("class", `"target": "colour"`)
	case q.Spot != nil && !q.HasOptions() && !q.HasSpot():
		return needs("spot", `"measure": "output"`)
	case q.Value != nil && q.Measure != "":
		return i18n.New("lessonFile.questionValueTwice", "setting", "value")
	case q.Tolerance != nil && q.Value == nil && q.Measure == "" && q.Target != BoundaryTarget:
		return i18n.New("lessonFile.questionToleranceAlone", "setting", "tolerance")
	case q.Measure != "":
		return oneOf("measure", q.Measure, Measures...)
	case q.Target != "":
		return oneOf("target", q.Target, Targets...)
	}
	return nil
}

func (q Question) checkNumbers() error {
	switch {
	case q.Seconds < 0 || q.Seconds > MaxCountdown:
		return outOfRange("seconds", 0, MaxCountdown, q.Seconds)
	case q.Value != nil && math.Abs(*q.Value) > MaxValue:
		return outOfRange("value", -MaxValue, MaxValue, *q.Value)
	case q.Tolerance != nil && (*q.Tolerance < 0 || *q.Tolerance > MaxValue):
		return outOfRange("tolerance", 0, MaxValue, *q.Tolerance)
	}
	return nil
}

// checkOwnWords lets a question about the network do without a text.
func (q Question) checkOwnWords() error {
	if q.IsAboutNetwork() && q.Text == "" {
		return atMost("explanation", q.Explanation, MaxExplanation)
	}
	return q.CheckWords()
}

// CheckWords checks the text, the explanation, the options and the answers.
func (q Question) CheckWords() error {
	count := len(q.Options)
	isBadOption := func(text string) bool { return !q.fits(text, MaxOptionLength) }
	isNoOption := func(answer strictjson.Whole) bool { return answer < 0 || int(answer) >= count }
	switch {
	case !q.fits(q.Text, MaxQuestionLength):
		return i18n.New("lessonFile.questionText", "setting", "text", "most", MaxQuestionLength)
	case q.HasOptions() && (count < MinOptions || count > MaxOptions) || slices.ContainsFunc(q.Options, isBadOption):
		return i18n.New("lessonFile.questionOptions", "setting", "options", "least", MinOptions, "most", MaxOptions, "length", MaxOptionLength)
	case q.Answer != nil && q.Answers != nil:
		return i18n.New("lessonFile.questionAnswerTwice", "setting", "answers")
	case q.Answer != nil && isNoOption(*q.Answer):
		return i18n.New("lessonFile.questionAnswer", "setting", "answer", "most", count-1)
	case slices.ContainsFunc(q.Answers, isNoOption):
		return i18n.New("lessonFile.questionAnswers", "setting", "answers", "most", count-1)
	}
	return atMost("explanation", q.Explanation, MaxExplanation)
}

// fits reports whether a text is neither blank nor, as it is drawn, longer than most.
func (q Question) fits(text string, most int) bool {
	length := utf8.RuneCountInString(text)
	if length > most && length <= sourcePerLength*most {
		length = 0
		for _, run := range Inline(text, q.HasTeX) {
			if count := utf8.RuneCountInString(run.Text); run.TeX {
				length += min(count, formulaLength)
			} else {
				length += count
			}
		}
	}
	return strings.TrimSpace(text) != "" && length <= most
}

// CheckNetwork returns the reason, if there is one, that this network could not give the answer.
func (q Question) CheckNetwork(setup Setup) error {
	size, classes := setup.Network.Size(), setup.Network.Classes()
	switch {
	case q.Kind == WeightQuestion && (q.Weight < 0 || int(q.Weight) >= size):
		return i18n.New("lessonFile.questionWeight", "setting", "weight", "most", size-1, "value", q.Weight)
	case classes == 0 && (q.Kind == ColourQuestion || q.Kind == ScoreQuestion):
		return i18n.New("lessonFile.questionNeedsClasses", "setting", "kind", "kind", q.Kind)
	case classes == 0 && q.Measure == CorrectMeasure:
		return i18n.New("lessonFile.questionNeedsClasses", "setting", "measure", "kind", q.Measure)
	case classes == 0 && q.Target != "":
		return i18n.New("lessonFile.questionNeedsClasses", "setting", "target", "kind", q.Target)
	case q.Measure == OutputMeasure && setup.Network.Outputs > 1:
		return i18n.New("lessonFile.questionNeedsOneOutput", "setting", "measure")
	case q.Target == ColourTarget && (q.Class < 0 || int(q.Class) >= classes):
		return outOfRange("class", 0, classes-1, q.Class)
	case q.HasSpot() && setup.IsCurve():
		// A second number is where a tap fell, and changes nothing.
		if len(q.Spot) < 1 || len(q.Spot) > 2 || setup.CheckPoint(nn.Example{X1: q.Spot[0], X2: setup.Middle()}) != nil {
			return i18n.New("lessonFile.questionCurveSpot", "setting", "spot")
		}
	case q.HasSpot() && (len(q.Spot) != 2 || setup.CheckPoint(nn.Example{X1: q.Spot[0], X2: q.Spot[1]}) != nil):
		return i18n.New("lessonFile.questionSpot", "setting", "spot")
	}
	return nil
}
