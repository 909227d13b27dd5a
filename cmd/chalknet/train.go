package main

import (
	"bufio"
	"cmp"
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
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
)

// A run that is over sooner shows no progress.
const progressEvery = 250 * time.Millisecond

type trainCommand struct {
	Scene       string           `arg:"" help:"A built-in scene's name, a .json scene, a text table or .xlsx workbook, or a Playground link."`
	Epochs      int              `default:"200" help:"How long to train. 0 only reports."`
	JSON        bool             `help:"Print the result as JSON, with its weights."`
	Columns     []string         `placeholder:"X1,X2,LABEL" help:"A table's two inputs and label, or a curve's X,Y, by name or by number from 1. Without it, they are guessed."`
	Sample      bool             `help:"Take a random 5,000 rows of a table that has more."`
	Sheet       string           `placeholder:"NAME" help:"A workbook's sheet. Without it, the first that holds a table is read."`
	Header      *int             `placeholder:"ROW" help:"The row that names a table's columns, from 1, or 0 for none. Without it, it is guessed."`
	Label       *table.LabelKind `enum:"classes,quantity" placeholder:"classes|quantity" help:"How to read a table's label. Of more than 4 classes, the largest are kept."`
	MarkIsClass *bool            `negatable:"" help:"Whether a label such as NA is a class, or a missing value. Without it, that is guessed."`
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
	if reason != nil {
		fmt.Fprintln(os.Stderr, reason)
	}
	result := lab.Measure(scene.Network, trainer)
	switch {
	case c.JSON:
		_, err = os.Stdout.Write(protocol.Line(result))
	case result.HeldOut != nil:
		_, err = fmt.Printf("epoch %d, %s; held out: %s\n", result.Epoch, describe(result.Grade), describe(*result.HeldOut))
	default:
		_, err = fmt.Printf("epoch %d, %s\n", result.Epoch, describe(result.Grade))
	}
	return errors.Join(stopped, err)
}

func (c *trainCommand) train(ctx context.Context, setup demos.Setup, trainer *nn.Trainer) (reason *i18n.Message, _ error) {
	bar := progressbar.NewOptions(c.Epochs, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(20))
	defer func() { _ = bar.Clear() }()
	var stopper lab.Stopper
	ticks := time.Tick(progressEvery)
	for epoch := 0; epoch < c.Epochs && reason == nil; epoch++ {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted at epoch %d", epoch)
		}
		if trainer.Epoch() != nil {
			return nil, lab.Diverged(epoch, setup.Training)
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
	cells, err := table.Read(file, table.Layout{Sheet: c.Sheet, Header: c.Header})
	if err != nil {
		return demos.Scene{}, err
	}
	choices := table.Choices{Columns: cells.Guess(), Kind: *cmp.Or(c.Label, new(table.LabelKind)), MarkIsClass: c.MarkIsClass, MaySample: c.Sample}
	if c.Columns != nil {
		if choices.Columns, err = cells.Find(c.Columns); err != nil {
			return demos.Scene{}, err
		}
	}
	imported, err := cells.Import(choices)
	if errors.Is(err, table.ErrTooMany) {
		err = fmt.Errorf("%w: add --sample to train on a random sample", err)
	} else if errors.Is(err, table.ErrTooManyClasses) {
		err = fmt.Errorf("%w: add --label classes to keep the largest", err)
	}
	if err != nil {
		return demos.Scene{}, err
	}
	scene, err := demos.Parse(imported.Scene)
	if err != nil {
		return scene, err
	}
	if len(cells.Sheets) > 1 {
		fmt.Fprintf(os.Stderr, "Reading the sheet %q, of %s.\n", cells.Sheet, strings.Join(cells.Sheets, ", "))
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", scene.Title, imported.Report)
	if imported.Label.IsInDoubt {
		fmt.Fprintf(os.Stderr, "The label has only %d values. If they number classes, add --label classes to keep the %d largest.\n", imported.Label.Values, demos.MaxClasses)
	}
	return scene, nil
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
