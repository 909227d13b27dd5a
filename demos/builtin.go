package demos

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed scenes/*.json
var sceneFiles embed.FS

// Names lists the built-in scenes in teaching order.
var Names = []string{
	"blobs", "xor-one-neuron", "xor-two-neurons", "xor-stuck", "xor",
	"circle-two-neurons", "circle", "rate-too-large", "overfitting",
	"worked-example", "xor-matrices", "single-layer",
}

// BuiltIn returns the built-in scene of that name.
func BuiltIn(name string) (Scene, error) {
	if !slices.Contains(Names, name) {
		return Scene{}, fmt.Errorf("no built-in scene is called %.60q: choose from %s", name, strings.Join(Names, ", "))
	}
	data, err := sceneFiles.ReadFile("scenes/" + name + ".json")
	if err != nil {
		return Scene{}, err
	}
	scene, err := Parse(data)
	scene.Name = name
	return scene, err
}
