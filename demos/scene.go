// Package demos reads scenes, which give a lab its starting state, and lessons,
// which put scenes in order. It holds the built-in ones.
package demos

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chalknet/chalknet/demos/playground"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
)

// Scene is a checked scene with every default filled in.
type Scene struct {
	Setup
	Points  []nn.Example
	HeldOut []nn.Example
	// OriginalLabels, if set, has an entry for each of Points and then HeldOut: its label for the other kind of output, or nil.
	OriginalLabels []*float64
	// Controls, if set, is what students may use in their own copies.
	Controls *Controls
	// Weights is nil when the start is drawn from the seed.
	Weights []float64
}

// Setup is all of a scene but its points and weights.
type Setup struct {
	Name  string `json:"name,omitempty"` // of a built-in scene
	Title string `json:"title,omitempty"`
	Notes string `json:"notes,omitempty"`
	// HasTeX says that dollar signs in the notes enclose formulas, as they do in a lesson of version 2.
	HasTeX bool `json:"tex,omitempty"`
	// ByStudent says that the title is a student's alias. A scene's file cannot set it.
	ByStudent bool `json:"byStudent,omitempty"`
	// Reshaped says that the network is no longer the one that the title and notes describe.
	Reshaped bool       `json:"reshaped,omitempty"`
	Range    [2]float64 `json:"range"`
	HasX3    bool       `json:"hasX3,omitempty"`
	View     string     `json:"view,omitempty"` // the one that the scene opens in
	// Error is TargetMinusOutput where matrices follow that convention, and add their updates.
	Error    string      `json:"error,omitempty"`
	Network  nn.Shape    `json:"network"`
	Seed     int64       `json:"seed"`
	Training nn.Training `json:"training"`
	Init     string      `json:"init,omitempty"`
	// InitScale multiplies the drawn weights, with nil for 1.
	InitScale *float64 `json:"initScale,omitempty"`
	Stop      string   `json:"stop,omitempty"`

	// HeldOutShare is the part of the points, new ones too, that never trains.
	HeldOutShare float64 `json:"heldOutShare,omitempty"`
	Recipe       *Recipe `json:"recipe,omitempty"` // that the points were generated from
	Legend       *Legend `json:"legend,omitempty"`
	Hard         bool    `json:"hard,omitempty"` // the field shows classes, and not how sure the network is
	HideHeldOut  bool    `json:"hideHeldOut,omitempty"`
	// Surface, if set, chooses what the cost surface shows.
	Surface *SurfaceChoice `json:"surface,omitempty"`
}

// Legend gives scaled points their real names and units back.
type Legend struct {
	X1      Axis     `json:"x1"`
	X2      Axis     `json:"x2"`
	Y       Axis     `json:"y"`
	Classes []string `json:"classes,omitempty"`
}

// Axis says that a value v stands for Centre + Scale·v of something.
type Axis struct {
	Name   string  `json:"name"`
	Centre float64 `json:"centre"`
	Scale  float64 `json:"scale"`
	// Decimals, if set, is how many the real values had, so that an export gives them back exactly.
	Decimals *int `json:"decimals,omitempty"`
	// Words, if set, name the real values 0 and 1.
	Words []string `json:"words,omitempty"`
}

// The ways to draw starting weights, and the reasons to end a run early. The first of each is the default.
const (
	GlorotInit  = "glorot"
	HeInit      = "he"
	UniformInit = "uniform" // as TensorFlow Playground does
	ZeroInit    = "zero"

	NeverStop    = "never"
	AllRightStop = "all-right"
	HeldOutStop  = "held-out"
)

// MarshalJSON adds the notes as blocks, which no reader takes back.
func (s Setup) MarshalJSON() ([]byte, error) {
	type fields Setup
	return json.Marshal(struct {
		fields
		Prose []Block `json:"prose,omitempty"`
	}{fields(s), Prose(s.Notes, s.HasTeX)})
}

// HasTruthTable reports whether the points can be set out as one.
func (s Setup) HasTruthTable() bool { return s.HasX3 && s.Network.Classes() == 2 }

// IsCurve reports whether the network predicts a number from x1 alone, so that the plot is of y against x.
func (s Setup) IsCurve() bool {
	usesOthers := slices.ContainsFunc(s.Network.Features, func(f nn.Feature) bool { return f != nn.X1 && f != nn.X1Squared && f != nn.SinX1 })
	return s.Network.Output == nn.Linear && !usesOthers
}

// The ways that a scene may write its errors.
const (
	OutputMinusTarget = "output-target"
	TargetMinusOutput = "target-output"
)

// Scale returns what the drawn weights are multiplied by.
func (s Setup) Scale() float64 { return *cmp.Or(s.InitScale, new(1.0)) }

// DrawsLike reports whether two setups draw their starting weights in the same way.
func (s Setup) DrawsLike(other Setup) bool { return s.Init == other.Init && s.Scale() == other.Scale() }

// Start returns the starting weights, which the caller must not change.
func (s Scene) Start() []float64 {
	if s.Weights != nil {
		return s.Weights
	}
	weights := s.draw()
	for k := range weights {
		weights[k] *= s.Scale()
	}
	return weights
}

func (s Setup) draw() []float64 {
	switch s.Init {
	case HeInit:
		return s.Network.DrawHe(s.Seed)
	case UniformInit:
		return s.Network.DrawUniform(s.Seed, 0.5, 0.1)
	case ZeroInit:
		return make([]float64, s.Network.Size())
	default:
		return s.Network.Draw(s.Seed)
	}
}

// ErrTooLarge reports a file past MaxSceneBytes.
var ErrTooLarge = i18n.New("scene.fileTooLarge", "megabytes", MaxSceneBytes>>20)

// The console's own download of a lesson is up to three times its size without indentation.
const maxIndentedBytes = 4 * MaxSceneBytes

// ReadText reads a scene's or a lesson's file as an editor or a shell may have saved it.
// Indentation does not count towards its size.
func ReadText(file io.Reader) ([]byte, error) {
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	data, err := io.ReadAll(io.LimitReader(text, maxIndentedBytes+1))
	if len(data) <= MaxSceneBytes {
		return data, err
	}
	var compact bytes.Buffer
	if len(data) > maxIndentedBytes || json.Compact(&compact, data) != nil || compact.Len() > MaxSceneBytes {
		return nil, ErrTooLarge
	}
	return compact.Bytes(), err
}

// Read reads a scene file.
func Read(file io.Reader) (Scene, error) {
	data, err := ReadText(file)
	if err != nil {
		return Scene{}, err
	}
	return Parse(data)
}

// Resolve returns the scene that a JSON value stands for: a built-in one for a
// name, the same experiment for a Playground link, the scene itself for an object,
// and an empty plot for nothing.
func Resolve(value json.RawMessage) (Scene, error) {
	var name string
	switch {
	case len(value) == 0 || string(value) == "null":
		return Parse([]byte("{}"))
	case value[0] == '{':
		return Parse(value)
	case json.Unmarshal(value, &name) != nil:
		return Scene{}, i18n.New("scene.notAScene")
	case playground.IsLink(name):
		return FromLink(name)
	default:
		return BuiltIn(name)
	}
}

// FromLink returns the experiment that a TensorFlow Playground link opens.
func FromLink(link string) (Scene, error) {
	file, err := playground.Scene(link)
	if err != nil {
		return Scene{}, err
	}
	return Parse(file)
}
