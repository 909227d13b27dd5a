// Package demos reads scenes, which give a lab its starting state, and lessons,
// which put scenes in order. It holds the built-in ones.
package demos

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chalknet/chalknet/nn"
)

// Scene is a checked scene with every default filled in.
type Scene struct {
	Setup
	Points []nn.Example
	// Weights is nil when the start is drawn from the seed.
	Weights []float64
}

// Setup is all of a scene but its points and weights.
type Setup struct {
	Name  string `json:"name,omitempty"` // of a built-in scene
	Title string `json:"title,omitempty"`
	Notes string `json:"notes,omitempty"`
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
}

// MarshalJSON adds the notes as blocks, which no reader takes back.
func (s Setup) MarshalJSON() ([]byte, error) {
	type fields Setup
	return json.Marshal(struct {
		fields
		Prose []Block `json:"prose,omitempty"`
	}{fields(s), Prose(s.Notes)})
}

// HasTruthTable reports whether the points can be set out as one.
func (s Setup) HasTruthTable() bool { return s.HasX3 && s.Network.Classes() == 2 }

// The views of a lab, and the ways that a scene may write its errors.
const (
	NetworkView  = "network"
	SumView      = "sum"
	MatricesView = "matrices"
	// These two lie over the matrices, and keep the walk's page. No scene opens in them.
	TruthView = "truth"
	GuideView = "guide"

	OutputMinusTarget = "output-target"
	TargetMinusOutput = "target-output"
)

// Start returns the starting weights, which the caller must not change.
func (s Scene) Start() []float64 {
	if s.Weights == nil {
		return s.Network.Draw(s.Seed)
	}
	return s.Weights
}

// ReadText reads a scene's or a lesson's file as an editor or a shell may have saved it.
func ReadText(file io.Reader) ([]byte, error) {
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	data, err := io.ReadAll(io.LimitReader(text, MaxSceneBytes+1))
	if len(data) > MaxSceneBytes {
		return nil, fmt.Errorf("a scene or a lesson may be at most %d MB", MaxSceneBytes>>20)
	}
	return data, err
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
// name, the scene itself for an object, and an empty plot for nothing.
func Resolve(value json.RawMessage) (Scene, error) {
	var name string
	switch {
	case len(value) == 0 || string(value) == "null":
		return Parse([]byte("{}"))
	case value[0] == '{':
		return Parse(value)
	case json.Unmarshal(value, &name) == nil:
		return BuiltIn(name)
	}
	return Scene{}, errors.New("a scene is a built-in name or an object")
}
