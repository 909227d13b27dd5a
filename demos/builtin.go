package demos

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed scenes/*.json lessons/*.json
var builtIn embed.FS

// LessonNames lists the built-in lessons.
var LessonNames = []string{"tiny-network", "matrices"}

// Names lists the built-in scenes in teaching order.
var Names = []string{
	"blobs", "xor-one-neuron", "xor-two-neurons", "xor-stuck", "xor",
	"circle-two-neurons", "circle", "rate-too-large", "overfitting",
	"held-out", "l2-penalty", "circle-features", "spiral",
	"worked-example", "xor-matrices", "single-layer",
}

// BuiltIn returns the built-in scene of that name.
func BuiltIn(name string) (Scene, error) {
	if !slices.Contains(Names, name) {
		return Scene{}, fmt.Errorf("no built-in scene is called %.60q: choose from %s", name, strings.Join(Names, ", "))
	}
	data, err := builtIn.ReadFile("scenes/" + name + ".json")
	if err != nil {
		return Scene{}, err
	}
	scene, err := Parse(data)
	scene.Name = name
	return scene, err
}

// BuiltInLesson returns the built-in lesson of that name.
func BuiltInLesson(name string) (*Lesson, error) {
	if !slices.Contains(LessonNames, name) {
		return nil, fmt.Errorf("no built-in lesson is called %.60q: choose from %s", name, strings.Join(LessonNames, ", "))
	}
	data, err := builtIn.ReadFile("lessons/" + name + ".json")
	if err != nil {
		return nil, err
	}
	return ResolveLesson(data)
}
