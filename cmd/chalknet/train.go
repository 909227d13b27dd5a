package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
)

type trainCommand struct {
	Scene  string `arg:"" help:"A built-in scene's name, or a .json scene file."`
	Epochs int    `default:"200" help:"How long to train. 0 only reports."`
	JSON   bool   `help:"Print the result as JSON, with its weights."`
}

func (c *trainCommand) Run(ctx context.Context) error {
	if c.Epochs < 0 {
		return fmt.Errorf("--epochs must be 0 or more, not %d", c.Epochs)
	}
	scene, err := readScene(c.Scene)
	if err != nil {
		return err
	}
	if len(scene.Points) == 0 && c.Epochs > 0 {
		return fmt.Errorf("%s has no points to learn from", c.Scene)
	}
	trainer := nn.NewTrainer(scene.Network, scene.Training, scene.Seed, nn.State{Weights: scene.Start()})
	trainer.SetExamples(scene.Points)

	// A run that stops early still reports its last good state.
	var stopped error
	for epoch := 0; epoch < c.Epochs && stopped == nil; epoch++ {
		if ctx.Err() != nil {
			stopped = fmt.Errorf("interrupted at epoch %d", epoch)
		} else if trainer.Epoch() != nil {
			stopped = lab.Diverged(epoch, scene.Training.Rate)
		}
	}
	result := lab.Measure(scene.Network, trainer)
	if c.JSON {
		_, err = os.Stdout.Write(room.Line(result))
	} else {
		_, err = fmt.Println(describe(result))
	}
	return errors.Join(stopped, err)
}

func readScene(name string) (demos.Scene, error) {
	if slices.Contains(demos.Names, name) {
		return demos.BuiltIn(name)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return demos.Scene{}, fmt.Errorf("%s is neither a file nor a built-in scene (%s)", name, strings.Join(demos.Names, ", "))
	}
	if err != nil {
		return demos.Scene{}, err
	}
	defer file.Close()
	scene, err := demos.Read(file)
	if err != nil {
		return scene, fmt.Errorf("%s: %w", name, err)
	}
	return scene, nil
}

func describe(result lab.Result) string {
	switch {
	case result.Cost == nil:
		return fmt.Sprintf("epoch %d, no points", result.Epoch)
	case result.Correct == nil:
		return fmt.Sprintf("epoch %d, cost %.6g on %d points", result.Epoch, *result.Cost, result.Total)
	default:
		return fmt.Sprintf("epoch %d, cost %.6g, %d / %d correct", result.Epoch, *result.Cost, *result.Correct, result.Total)
	}
}
