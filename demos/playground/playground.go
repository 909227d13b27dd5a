// Package playground turns a link to TensorFlow Playground into the scene of the same
// experiment. Only the random draws differ.
package playground

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/frontend/i18n"
)

const longestLink = 8 << 10

var linkStart = regexp.MustCompile(`(?i)^[\s<"']*(https?://|playground\.tensorflow\.org)`)

// IsLink reports whether text is a link, and not the name of a scene or a file.
func IsLink(text string) bool { return linkStart.MatchString(text) }

// features pairs a link's keys with a scene's names, in Playground's order.
var features = [][2]string{
	{"x", "x1"}, {"y", "x2"}, {"xSquared", "x1^2"}, {"ySquared", "x2^2"}, {"xTimesY", "x1*x2"}, {"sinX", "sin(x1)"}, {"sinY", "sin(x2)"},
}

// hiddenBy lists each of our controls, after it the Playground controls that withhold it.
var hiddenBy = [][]string{
	{"train", "playButton"}, {"step", "stepButton"}, {"reset", "resetButton"}, {"hand"}, {"features"},
	{"rate", "learningRate"}, {"layers", "numHiddenLayers"}, {"activation", "activation"}, {"output", "problem"},
	{"batch", "batchSize"}, {"penalty", "regularization", "regularizationRate"}, {"dataset", "dataset"},
	{"noise", "noise"}, {"held-out", "percTrainData"}, {"display", "showTestData", "discretize"},
}

// link holds a link's settings, and the first mistake found in reading them.
type link struct {
	values map[string]string
	err    error
}

type object = map[string]any

// Scene returns the scene's file.
func Scene(address string) ([]byte, error) {
	l, err := read(address)
	if err != nil {
		return nil, err
	}
	output, count := "tanh", 500
	shape := l.choice("dataset", "circle", "xor", "gauss", "spiral")
	if l.choice("problem", "classification", "regression") == "regression" {
		output, count, shape = "linear", 1200, l.choice("regDataset", "reg-plane", "reg-gauss")
	}
	start := "uniform"
	if l.flag("initZero", false) {
		start = "zero"
	}
	scene := object{
		"title":    "Playground: " + shape,
		"show":     object{"hard": l.flag("discretize", false), "hideHeldOut": !l.flag("showTestData", false)},
		"controls": l.controls(),
		"data": object{
			"range":        []int{-6, 6},
			"generate":     object{"shape": shape, "count": count, "noise": l.number("noise", 0, 0, 50), "seed": l.seed()},
			"heldOutShare": (100 - l.number("percTrainData", 50, 10, 100)) / 100,
		},
		"network": object{
			"features": l.features(), "hidden": l.hidden(), "output": output, "init": start, "seed": l.seed(),
			"activation": l.choice("activation", "tanh", "relu", "sigmoid", "linear"),
		},
		"training": object{
			"rate": l.number("learningRate", 0.03, 1e-12, 1000), "batch": math.Round(l.number("batchSize", 10, 1, 5000)),
			"penalty": l.choice("regularization", "none", "l1", "l2"), "penaltyRate": l.number("regularizationRate", 0, 0, 1000),
		},
	}
	if l.err != nil {
		return nil, l.err
	}
	return json.Marshal(scene)
}

func read(address string) (*link, error) {
	if len(address) > longestLink {
		return nil, i18n.New("playgroundLink.tooLong", "kilobytes", longestLink>>10)
	}
	// Notes and mail wrap links in brackets, break them across lines, and escape them.
	text := strings.TrimRight(strings.Join(strings.Fields(address), ""), `>)"'.;`)
	text, err := url.PathUnescape(strings.ReplaceAll(text, "&amp;", "&"))
	if err != nil {
		return nil, i18n.New("playgroundLink.brokenEscape")
	}
	page, settings, _ := strings.Cut(text, "#")
	l := &link{values: map[string]string{}}
	for pair := range strings.SplitSeq(settings, "&") {
		if key, value, found := strings.Cut(pair, "="); found {
			l.values[key] = value
		}
	}
	// Courses host their own copies of Playground, whose links have the same keys.
	if !strings.Contains(strings.ToLower(page), "playground.tensorflow.org") && l.values["dataset"]+l.values["networkShape"] == "" {
		return nil, i18n.New("playgroundLink.notPlayground")
	}
	return l, nil
}

// fail keeps only the first mistake.
func (l *link) fail(err error) { l.err = cmp.Or(l.err, err) }

func (l *link) flag(key string, otherwise bool) bool {
	if l.values[key] == "" {
		return otherwise
	}
	return l.values[key] != "false"
}

// choice takes the first of the choices by default.
func (l *link) choice(key string, choices ...string) string {
	value := cmp.Or(strings.ToLower(l.values[key]), choices[0])
	if !slices.Contains(choices, value) {
		l.fail(i18n.New("playgroundLink.notAChoice", "key", key, "value", i18n.Clip(l.values[key]), "choices", choices))
	}
	return value
}

func (l *link) number(key string, otherwise, least, most float64) float64 {
	if l.values[key] == "" {
		return otherwise
	}
	value, err := strconv.ParseFloat(l.values[key], 64)
	if err != nil || !(value >= least && value <= most) {
		l.fail(i18n.New("playgroundLink.outOfRange", "key", key, "value", i18n.Clip(l.values[key]), "least", least, "most", most))
	}
	return value
}

// seed takes any text, as Playground does.
func (l *link) seed() uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(l.values["seed"]))
	return hash.Sum32() % 100_000
}

func (l *link) features() (names []string) {
	for k, feature := range features {
		if l.flag(feature[0], k < 2) {
			names = append(names, feature[1])
		}
	}
	if names == nil {
		l.fail(i18n.New("playgroundLink.noFeatures"))
	}
	return names
}

func (l *link) hidden() []int {
	shape, given := l.values["networkShape"]
	if !given {
		return []int{4, 2}
	}
	widths := []int{}
	for text := range strings.FieldsFuncSeq(shape, func(r rune) bool { return r == ',' }) {
		width, err := strconv.Atoi(text)
		if widths = append(widths, width); err != nil || width < 1 || width > 8 || len(widths) > 6 {
			l.fail(i18n.New("playgroundLink.badShape", "value", i18n.Clip(shape)))
		}
	}
	return widths
}

func (l *link) controls() (allowed []string) {
	for _, row := range hiddenBy {
		if !slices.ContainsFunc(row[1:], func(name string) bool { return l.flag(name+"_hide", false) }) {
			allowed = append(allowed, row[0])
		}
	}
	return allowed
}
