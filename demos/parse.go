package demos

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// numbers tells null from 0, which a plain []float64 would not.
type numbers []*float64

// sceneFile is a scene as it is written.
type sceneFile struct {
	Title string `json:"title"`
	Notes string `json:"notes"`
	Show  struct {
		View        string         `json:"view"`
		Error       string         `json:"error"`
		Hard        bool           `json:"hard"`
		HideHeldOut bool           `json:"hideHeldOut"`
		Surface     *SurfaceChoice `json:"surface"`
	} `json:"show"`
	Controls *Controls `json:"controls"`
	Data     struct {
		HeldOut        []numbers     `json:"heldOut"`
		HeldOutShare   float64       `json:"heldOutShare"`
		OriginalLabels []*float64    `json:"originalLabels"`
		Generate       *RecipeChange `json:"generate"`
		Legend         *Legend       `json:"legend"`
		Points         []numbers     `json:"points"`
		Range          numbers       `json:"range"`
	} `json:"data"`
	Network struct {
		Features   []nn.Feature       `json:"features"`
		Hidden     []strictjson.Whole `json:"hidden"`
		Activation nn.Activation      `json:"activation"`
		Output     nn.Activation      `json:"output"`
		Bias       bool               `json:"bias"`
		Seed       *strictjson.Whole  `json:"seed"`
		Init       string             `json:"init"`
		InitScale  *float64           `json:"initScale"`
		Threshold  *float64           `json:"threshold"`
		Weights    []layerFile        `json:"weights"`
	} `json:"network"`
	Training struct {
		Loss        nn.Loss          `json:"loss"`
		Reduction   nn.Reduction     `json:"reduction"`
		Rate        float64          `json:"rate"`
		Batch       strictjson.Whole `json:"batch"`
		Shuffle     bool             `json:"shuffle"`
		Optimizer   nn.Optimizer     `json:"optimizer"`
		Penalty     nn.Penalty       `json:"penalty"`
		PenaltyRate float64          `json:"penaltyRate"`
		Stop        string           `json:"stop"`
	} `json:"training"`
}

type layerFile struct {
	W []numbers `json:"w"`
	B numbers   `json:"b"`
}

// Parse reads a scene from JSON. Its errors name the key at fault.
func Parse(data []byte) (Scene, error) {
	var file sceneFile
	file.Network.Activation, file.Network.Output, file.Network.Bias = nn.Tanh, nn.Sigmoid, true
	file.Training.Reduction, file.Training.Rate, file.Training.Shuffle = nn.Mean, 1, true
	file.Training.Optimizer, file.Training.Penalty = nn.SGD, nn.NoPenalty
	if err := strictjson.Decode(data, &file); err != nil {
		return Scene{}, err
	}

	scene := Scene{Setup: file.setup(), Controls: file.Controls}
	for _, read := range []func(*Scene) error{file.readPoints, file.readRange, file.centreCurve, file.countOutputs, file.generate, (*Scene).check, file.readOriginalLabels, file.readWeights} {
		if err := read(&scene); err != nil {
			return Scene{}, err
		}
	}
	scene.splitHeldOut()
	return scene, nil
}

func (f *sceneFile) setup() Setup {
	network, training := f.Network, f.Training
	setup := Setup{
		Title: f.Title, Notes: f.Notes, View: f.Show.View, Error: f.Show.Error, Seed: 1,
		Hard: f.Show.Hard, HideHeldOut: f.Show.HideHeldOut, Init: network.Init, Stop: training.Stop,
		HeldOutShare: f.Data.HeldOutShare, Legend: f.Data.Legend.complete(), InitScale: network.InitScale, Surface: f.Show.Surface,
		Network: nn.Shape{
			Features: []nn.Feature{nn.X1, nn.X2}, Hidden: []int{3},
			Activation: network.Activation, Output: network.Output, Outputs: 1, Bias: network.Bias, Threshold: network.Threshold,
		},
		Training: nn.Training{
			Loss: training.Loss, Reduction: training.Reduction, Rate: training.Rate,
			Batch: int(training.Batch), Shuffle: training.Shuffle, Optimizer: training.Optimizer,
			Penalty: training.Penalty, PenaltyRate: training.PenaltyRate,
		},
	}
	if network.Features != nil {
		setup.Network.Features = network.Features
	}
	if network.Hidden != nil {
		setup.Network.Hidden = strictjson.Ints(network.Hidden)
	}
	if network.Seed != nil {
		setup.Seed = int64(*network.Seed)
	}
	setup.Training.Loss = cmp.Or(training.Loss, defaultLoss(network.Output))
	return setup
}

func defaultLoss(output nn.Activation) nn.Loss {
	if output == nn.Tanh || output == nn.Linear {
		return nn.Squared
	}
	return nn.CrossEntropy
}

var pointKeys = [2]string{"data.points", "data.heldOut"}

func (f *sceneFile) readPoints(scene *Scene) error {
	all := slices.Concat(f.Data.Points, f.Data.HeldOut)
	if len(all) > MaxPoints {
		return i18n.New("scene.tooManyPoints", "count", len(all), "most", MaxPoints)
	}
	scene.HasX3 = slices.Contains(scene.Network.Features, nn.X3)
	if len(all) > 0 {
		scene.HasX3 = len(all[0]) == 4
	}
	for list, points := range []*[]nn.Example{&scene.Points, &scene.HeldOut} {
		for k, row := range [][]numbers{f.Data.Points, f.Data.HeldOut}[list] {
			if len(row) != 3 && len(row) != 4 && (len(row) != 2 || !scene.IsCurve()) {
				return i18n.New("scene.pointLength", "setting", itemOf(pointKeys[list], k), "length", len(row))
			}
			values, err := row.read(itemOf(pointKeys[list], k), len(all[0]), MaxValue)
			if err != nil {
				return err
			}
			point := nn.Example{X1: values[0], X2: values[1], Y: values[len(values)-1]}
			if len(values) == 2 {
				point.X2 = 0 // until the range is known
			}
			if scene.HasX3 {
				point.X3 = values[2]
			}
			*points = append(*points, point)
		}
	}
	return nil
}

func (f *sceneFile) generate(scene *Scene) error {
	if f.Data.Generate == nil {
		return nil
	}
	if len(scene.Points)+len(scene.HeldOut) > 0 {
		return i18n.New("scene.generateWithPoints")
	}
	scene.Recipe = new(f.Data.Generate.apply(defaultRecipe))
	if err := scene.Check(); err != nil {
		return err
	}
	if scene.Recipe.classes() == 0 && scene.Network.Output != nn.Linear {
		return i18n.New("scene.shapeNeedsLinear", "shape", scene.Recipe.Shape)
	}
	if classes := scene.Recipe.classes(); classes > max(scene.Network.Classes(), 2) {
		return i18n.New("scene.shapeNeedsSoftmax", "shape", scene.Recipe.Shape, "count", classes)
	}
	scene.Points = scene.Recipe.points(scene.Setup)
	return nil
}

// readRange widens the default plot to hold every point, so that none trains unseen.
func (f *sceneFile) readRange(scene *Scene) error {
	if f.Data.Range == nil {
		reach := 1.0
		for _, point := range slices.Concat(scene.Points, scene.HeldOut) {
			reach = max(reach, math.Abs(point.X1), math.Abs(point.X2))
		}
		scene.Range = [2]float64{-math.Ceil(reach), math.Ceil(reach)}
		return nil
	}
	ends, err := f.Data.Range.read("data.range", 2, MaxValue)
	if err != nil {
		return err
	}
	scene.Range = [2]float64(ends)
	return nil
}

// centreCurve gives points that were written as [x, y] the x2 that a curve's points have.
func (f *sceneFile) centreCurve(scene *Scene) error {
	if all := slices.Concat(f.Data.Points, f.Data.HeldOut); len(all) == 0 || len(all[0]) != 2 {
		return nil
	}
	for _, points := range [][]nn.Example{scene.Points, scene.HeldOut} {
		for k := range points {
			points[k].X2 = scene.Middle()
		}
	}
	return nil
}

// Middle returns the middle of the plot's range. It is the x2 of a point that is placed on a curve, where x2 is not shown.
func (s Setup) Middle() float64 { return (s.Range[0] + s.Range[1]) / 2 }

// complete returns the legend with what a file may leave out: a scale of 1, and the second input of a curve.
func (l *Legend) complete() *Legend {
	if l == nil {
		return nil
	}
	if l.X2.Scale == 0 {
		l.X2.Name = cmp.Or(l.X2.Name, "x2")
	}
	for _, axis := range []*Axis{&l.X1, &l.X2, &l.Y} {
		axis.Scale = cmp.Or(axis.Scale, 1)
	}
	return l
}

func (f *sceneFile) countOutputs(scene *Scene) error {
	if scene.Network.Output != nn.Softmax {
		return nil
	}
	classes := 2
	if recipe := f.Data.Generate; recipe != nil {
		classes = max(classes, recipe.apply(defaultRecipe).classes())
	}
	for _, point := range slices.Concat(scene.Points, scene.HeldOut) {
		classes = max(classes, min(int(point.Y)+1, MaxClasses))
	}
	if layers := f.Network.Weights; len(layers) > 0 {
		classes = len(layers[len(layers)-1].W)
	}
	if classes < 2 || classes > MaxClasses {
		return i18n.New("scene.softmaxWeights", "count", classes, "most", MaxClasses)
	}
	scene.Network.Outputs = classes
	return nil
}

func (f *sceneFile) readWeights(scene *Scene) error {
	given, widths := f.Network.Weights, scene.Network.Widths()
	if given == nil {
		return nil
	}
	if len(given) != len(widths)-1 {
		return i18n.New("scene.weightLayers", "count", len(given), "hidden", fmt.Sprint(scene.Network.Hidden), "wanted", len(widths)-1)
	}
	for l, layer := range given {
		flat, err := layer.read(itemOf("network.weights", l), widths[l], widths[l+1], scene.Network)
		if err != nil {
			return err
		}
		scene.Weights = append(scene.Weights, flat...)
	}
	return nil
}

func (l layerFile) read(key string, inputs, neurons int, shape nn.Shape) ([]float64, error) {
	if len(l.W) != neurons {
		return nil, i18n.New("scene.weightRows", "setting", key+".w", "count", len(l.W), "hidden", fmt.Sprint(shape.Hidden), "wanted", neurons)
	}
	var flat []float64
	for j, row := range l.W {
		values, err := row.read(itemOf(key+".w", j), inputs, nn.Limit)
		if err != nil {
			return nil, err
		}
		flat = append(flat, values...)
	}
	if !shape.Bias {
		if len(l.B) > 0 {
			return nil, i18n.New("scene.unwantedBiases", "setting", key+".b")
		}
		return flat, nil
	}
	biases, err := l.B.read(key+".b", neurons, nn.Limit)
	if err != nil {
		return nil, err
	}
	return append(flat, biases...), nil
}

func (n numbers) read(key string, length int, limit float64) ([]float64, error) {
	if len(n) != length {
		return nil, i18n.New("scene.numberCount", "setting", key, "count", length, "found", len(n))
	}
	values := make([]float64, length)
	for i, value := range n {
		if value == nil {
			return nil, i18n.New("scene.nullNumber", "setting", key)
		}
		if math.Abs(*value) > limit {
			return nil, i18n.New("scene.numberTooLarge", "setting", key, "value", *value, "limit", limit)
		}
		values[i] = *value
	}
	return values, nil
}
