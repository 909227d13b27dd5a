package lab

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/nn"
)

const (
	toNumber = `{"output":"linear"}`
	toTwo    = `{"output":"sigmoid"}`
	toThree  = `{"output":"softmax","classes":3}`
	toFour   = `{"output":"softmax","classes":4}`
	axes     = `"x1":{"name":"a","scale":1},"x2":{"name":"b","scale":1}`
)

func labelsOf(points Points) (labels []float64) {
	for _, point := range points {
		labels = append(labels, point.Y)
	}
	return labels
}

// restarted passes all that a journal holds of a lab through JSON.
func restarted(t *testing.T, w *watched) *Lab {
	t.Helper()
	var stored struct {
		Change Change
		Exact  Exact
	}
	text, err := json.Marshal(map[string]any{"Change": w.view.Whole(), "Exact": w.TakeExact(true)})
	w.must(err)
	w.must(json.Unmarshal(text, &stored))
	var view View
	w.must(view.ApplyChecked(stored.Change))
	l, err := Restore(t.Context(), view, stored.Exact)
	w.must(err)
	return l
}

func TestAnotherOutputAndBackLeavesTheDataAsItWas(t *testing.T) {
	for _, each := range []struct{ scene, away, back string }{
		{`{"data":{"points":[[0,0,0],[0,1,1],[1,0,2]],"legend":{` + axes + `,"y":{"name":"kind","scale":1},"classes":["x","y","z"]}},"network":{"output":"softmax"}}`, toNumber, toThree},
		{`{"data":{"points":[[0,0,0],[1,0,2]]},"network":{"output":"softmax"}}`, toNumber, toThree},
		{`{"data":{"points":[[0,0,0],[0,1,1],[1,0,2]],"heldOut":[[1,1,3]]},"network":{"output":"softmax"}}`, toNumber, toFour},
		{`{"data":{"points":[[0,0,-0.3],[0,1,0],[1,0,0.8]],"legend":{` + axes + `,"y":{"name":"mass","centre":4500,"scale":2000}}},"network":{"output":"linear"}}`, toTwo, toNumber},
		{`{"data":{"points":[[0,0,-7],[1,0,120]]},"network":{"output":"linear"}}`, toFour, toNumber},
	} {
		w := watch(t, each.scene)
		points, legend := slices.Clone(w.view.Points), w.view.Setup.Legend
		w.must(w.configure(each.away))
		w.Lab = restarted(t, w)
		w.must(w.configure(each.back))
		if !slices.Equal(w.view.Points, points) || !reflect.DeepEqual(w.view.Setup.Legend, legend) {
			t.Errorf("%s came back as %v, %+v", each.scene, w.view.Points, w.view.Setup.Legend)
		}
	}
}

func TestLabelsGivenUnderTheOtherOutputAreKeptToo(t *testing.T) {
	w := watch(t, `{"data":{"points":[[0,0,0.25],[0,1,0.5]]},"network":{"output":"linear"}}`)
	w.must(w.configure(toThree))
	moved, recoloured := w.view.Points[0], w.view.Points[1]
	moved.X1, recoloured.Y = 0.5, 0
	w.must(w.Put(moved))
	w.must(w.Put(recoloured))
	_, err := w.Add(1, nn.Example{Y: 2})
	w.must(err)
	for _, step := range []struct {
		output string
		want   []float64
	}{{toNumber, []float64{0.25, -1, 1}}, {toThree, []float64{1, 0, 2}}} {
		if w.must(w.configure(step.output)); !slices.Equal(labelsOf(w.view.Points), step.want) {
			t.Errorf("%s gave %v", step.output, labelsOf(w.view.Points))
		}
	}
}

func TestASceneSavedUnderRegressionGetsItsClassesBack(t *testing.T) {
	w := watch(t, `{"data":{"points":[[0,0,-1],[0,1,0],[1,0,1]]},"network":{"output":"linear"}}`)
	if w.must(w.configure(toThree)); !slices.Equal(labelsOf(w.view.Points), []float64{0, 1, 2}) {
		t.Errorf("got %v", labelsOf(w.view.Points))
	}
	if w.must(w.configure(toNumber)); w.configure(toTwo) != nil {
		t.Error("numbers cannot become two classes")
	}
}
