package demos

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/chalknet/chalknet/nn"
)

func mustParse(t *testing.T, text string) Scene {
	t.Helper()
	scene, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestAnEmptySceneTakesEveryDefault(t *testing.T) {
	want := Scene{
		Range: [2]float64{-1, 1}, Seed: 1,
		Network:  nn.Shape{Features: []nn.Feature{nn.X1, nn.X2}, Hidden: []int{3}, Activation: nn.Tanh, Output: nn.Sigmoid, Outputs: 1, Bias: true},
		Training: nn.Training{Loss: nn.CrossEntropy, Reduction: nn.Mean, Rate: 1, Shuffle: true, Optimizer: nn.SGD, Penalty: nn.NoPenalty},
	}
	if got := mustParse(t, `{}`); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDefaultsFollowTheRestOfTheScene(t *testing.T) {
	if loss := mustParse(t, `{"network":{"output":"tanh"}}`).Training.Loss; loss != nn.Squared {
		t.Errorf("a tanh output got the loss %s", loss)
	}
	if classes := mustParse(t, `{"data":{"points":[[0,0,2]]},"network":{"output":"softmax"}}`).Network.Outputs; classes != 3 {
		t.Errorf("labels up to 2 got %d classes", classes)
	}
	if span := mustParse(t, `{"data":{"points":[[0,-5.5,1]]}}`).Range; span != [2]float64{-6, 6} {
		t.Errorf("a far point got the range %v", span)
	}
	if hidden := mustParse(t, `{"network":{"hidden":[4.0, 2e0]}}`).Network.Hidden; !reflect.DeepEqual(hidden, []int{4, 2}) {
		t.Errorf("whole floats gave %v", hidden)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                            "empty",
		`[]`:                          "needs an object",
		`null`:                        "needs an object",
		"{\n\"data\": {,}}":           "line 2",
		`{"data":`:                    "stops before",
		`{} {}`:                       "more text",
		`{"netwrok":{}}`:              `"netwrok" is not a known key`,
		`{"data":{"points":[[0,0]]}}`: "data.points[0] must be",
		`{"data":{"points":[[0,0,1],[0,0,1,1]]}}`:                                    "data.points[1] must hold 3",
		`{"data":{"points":[[0,null,1]]}}`:                                           "null",
		`{"data":{"points":[[0,"0",1]]}}`:                                            "data.points needs a finite number",
		`{"data":{"points":[[0,1e999,1]]}}`:                                          "finite",
		`{"data":{"points":[[0,1e12,1]]}}`:                                           "within",
		`{"data":{"points":[[0,0,2]]}}`:                                              "0 (orange) or 1 (blue)",
		`{"data":{"points":[[0,3,1]],"range":[0,1]}}`:                                "outside the plot",
		`{"data":{"range":[1,1]}}`:                                                   "data.range",
		`{"network":{"hidden":[9]}}`:                                                 "1 to 8",
		`{"network":{"hidden":[1.5]}}`:                                               "network.hidden needs a whole number",
		`{"network":{"hidden":[1,1,1,1,1,1,1]}}`:                                     "7 layers",
		`{"network":{"features":[]}}`:                                                "at least one",
		`{"network":{"features":["x1","x1"]}}`:                                       "twice",
		`{"network":{"features":["cos(x1)"]}}`:                                       "choose from",
		`{"network":{"activation":"softmax"}}`:                                       "network.activation",
		`{"network":{"weights":[{"w":[[1,1]],"b":[0]}]}}`:                            "1 layers",
		`{"training":{"rate":0}}`:                                                    "above 0",
		`{"training":{"rate":1001}}`:                                                 "at most 1000",
		`{"training":{"batch":-1}}`:                                                  "training.batch",
		`{"training":{"optimizer":"rmsprop"}}`:                                       "training.optimizer",
		`{"network":{"hidden":[],"weights":[{"w":[[1]]}]}}`:                          "weights[0].w[0] must hold 2",
		`{"network":{"hidden":[],"weights":[{"w":[[1,1]]}]}}`:                        "weights[0].b must hold 1",
		`{"network":{"hidden":[],"bias":false,"weights":[{"w":[[1,1]],"b":[0]}]}}`:   "left out",
		`{"data":{"points":[[0,0,1]]},"network":{"features":["x3"]}}`:                "uses x3",
		`{"data":{"points":[[0,0,4]]},"network":{"output":"softmax"}}`:               "0 to 3",
		`{"network":{"output":"softmax"},"training":{"loss":"squared"}}`:             "must be cross-entropy",
		`{"network":{"output":"linear"},"training":{"loss":"cross-entropy"}}`:        "sigmoid or softmax",
		`{"data":{"points":[` + strings.Repeat("[0,0,1],", MaxPoints) + `[0,0,1]]}}`: "5001 points",
		`{"notes":"` + strings.Repeat(" ", MaxSceneBytes) + `"}`:                     "at most 2 MB",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70s: got %v, want an error that says %q", text, err, want)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "{\n\"title\": \"η\",\n\"data\": {\"points\": [[0.5, 0.2, 1]]}\n}\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16} {
		if got, err := Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, mustParse(t, clean)) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}
