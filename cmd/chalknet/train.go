package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/playground"
	"github.com/chalknet/chalknet/demos/table"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lab"
)

// A run that is over sooner shows no progress.
const progressEvery = 250 * time.Millisecond

type trainCommand struct {
	Scene   string   `arg:"" help:"A built-in scene's name, a .json scene, a CSV or TSV table, or a Playground link."`
	Epochs  int      `default:"200" help:"How long to train. 0 only reports."`
	JSON    bool     `help:"Print the result as JSON, with its weights."`
	Columns []string `placeholder:"X1,X2,LABEL" help:"A table's two inputs and label, by name or by number from 1. Without it, they are guessed."`
	Sample  bool     `help:"Take a random 5,000 rows of a table that has more."`
}

func (c *trainCommand) Run(ctx context.Context) error {
	if c.Epochs < 0 {
		return fmt.Errorf("--epochs must be 0 or more, not %d", c.Epochs)
	}
	scene, err := c.readScene()
	if err != nil {
		return err
	}
	if len(scene.Points) == 0 && c.Epochs > 0 {
		return fmt.Errorf("%s has no points to learn from", c.Scene)
	}
	trainer := nn.NewTrainer(scene.Network, scene.Training, scene.Seed, nn.State{Weights: scene.Start()})
	trainer.SetExamples(scene.Points)
	trainer.SetHeldOut(scene.HeldOut)

	// A run that stops early still reports its last good state.
	reason, stopped := c.train(ctx, scene.Setup, trainer)
	if reason != "" {
		fmt.Fprintln(os.Stderr, reason)
	}
	result := lab.Measure(scene.Network, trainer)
	switch {
	case c.JSON:
		_, err = os.Stdout.Write(room.Line(result))
	case result.HeldOut != nil:
		_, err = fmt.Printf("epoch %d, %s; held out: %s\n", result.Epoch, describe(result.Grade), describe(*result.HeldOut))
	default:
		_, err = fmt.Printf("epoch %d, %s\n", result.Epoch, describe(result.Grade))
	}
	return errors.Join(stopped, err)
}

func (c *trainCommand) train(ctx context.Context, setup demos.Setup, trainer *nn.Trainer) (reason string, _ error) {
	bar := progressbar.NewOptions(c.Epochs, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(20))
	defer func() { _ = bar.Clear() }()
	var stopper lab.Stopper
	ticks := time.Tick(progressEvery)
	for epoch := 0; epoch < c.Epochs && reason == ""; epoch++ {
		if ctx.Err() != nil {
			return "", fmt.Errorf("interrupted at epoch %d", epoch)
		}
		if trainer.Epoch() != nil {
			return "", lab.Diverged(epoch, setup.Training.Rate)
		}
		reason = stopper.Check(setup, trainer)
		if epoch%16 == 0 && isReady(ticks) {
			bar.Describe(fmt.Sprintf("cost %.4g", trainer.Score().Cost))
			_ = bar.Set(epoch)
		}
	}
	return reason, nil
}

func isReady(ticks <-chan time.Time) bool {
	select {
	case <-ticks:
		return true
	default:
		return false
	}
}

func (c *trainCommand) readScene() (demos.Scene, error) {
	if slices.Contains(demos.Names, c.Scene) {
		return demos.BuiltIn(c.Scene)
	}
	if playground.IsLink(c.Scene) {
		return demos.FromLink(c.Scene)
	}
	file, err := os.Open(c.Scene)
	if errors.Is(err, fs.ErrNotExist) {
		return demos.Scene{}, fmt.Errorf("%s is neither a file nor a built-in scene (%s)", c.Scene, strings.Join(demos.Names, ", "))
	}
	if err != nil {
		return demos.Scene{}, err
	}
	defer file.Close()
	content, read := bufio.NewReader(file), c.readTable
	// A pipe has no extension to go by.
	if start, _ := content.Peek(1); string(start) == "{" || strings.EqualFold(filepath.Ext(c.Scene), ".json") {
		read = demos.Read
	}
	scene, err := read(content)
	if err != nil {
		return scene, fmt.Errorf("%s: %w", c.Scene, err)
	}
	return scene, nil
}

func (c *trainCommand) readTable(file io.Reader) (demos.Scene, error) {
	cells, err := table.Read(file)
	if err != nil {
		return demos.Scene{}, err
	}
	columns := cells.Guess()
	if c.Columns != nil {
		if columns, err = cells.Find(c.Columns); err != nil {
			return demos.Scene{}, err
		}
	}
	imported, err := cells.Import(columns, c.Sample)
	if errors.Is(err, table.ErrTooMany) {
		err = fmt.Errorf("%w: add --sample to train on a random sample", err)
	}
	if err != nil {
		return demos.Scene{}, err
	}
	scene, err := demos.Parse(imported.Scene)
	if err == nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", scene.Title, imported.Report)
	}
	return scene, err
}

func describe(grade lab.Grade) string {
	switch {
	case grade.Cost == nil:
		return "no points"
	case grade.Correct == nil:
		return fmt.Sprintf("cost %.6g on %d points", *grade.Cost, grade.Total)
	default:
		return fmt.Sprintf("cost %.6g, %d / %d correct", *grade.Cost, *grade.Correct, grade.Total)
	}
}
