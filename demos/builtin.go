package demos

import (
	"embed"
	"slices"

	"github.com/chalknet/chalknet/frontend/i18n"
)

//go:embed scenes/*.json lessons/*.json
var builtIn embed.FS

// LessonNames lists the built-in lessons, in teaching order.
var LessonNames = []string{"fit-a-curve", "downhill", "tiny-network", "matrices", "new-points", "going-deep"}

// Names lists the built-in scenes in teaching order.
var Names = []string{
	"blobs", "xor-one-neuron", "xor-two-neurons", "xor-stuck", "xor",
	"circle-two-neurons", "circle", "rate-too-large", "overfitting",
	"held-out", "l2-penalty", "circle-features", "spiral",
	"worked-example", "xor-matrices", "single-layer",
	"wave", "two-valleys", "rare-positives", "vanishing-gradients",
}

// BuiltIn returns the built-in scene of that name.
func BuiltIn(name string) (Scene, error) {
	if !slices.Contains(Names, name) {
		return Scene{}, i18n.New("scene.unknownBuiltIn", "name", i18n.Clip(name), "choices", Names)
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
		return nil, i18n.New("lessonFile.unknownBuiltIn", "name", i18n.Clip(name), "choices", LessonNames)
	}
	data, err := builtIn.ReadFile("lessons/" + name + ".json")
	if err != nil {
		return nil, err
	}
	lesson, err := ResolveLesson(data)
	lesson.ListID = name
	return lesson, err
}
