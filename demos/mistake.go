package demos

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/demos/strictjson"
)

// mistake is a rule that the value of one key breaks. Its text starts with the key, which
// is what the author of a file needs. Someone at a form has never seen the key: see InPlainWords.
type mistake struct {
	key  string // its whole path in a scene
	rule string // the rest of a sentence about it
}

func mistakeIn(key, format string, args ...any) error {
	return &mistake{key, fmt.Sprintf(format, args...)}
}

func (m *mistake) Error() string { return m.key + " " + m.rule }

// plainNames holds what the console calls a value, by the last part of its key.
var plainNames = map[string]string{
	"count": "the number of points", "noise": "the noise", "seed": "the seed", "shape": "the dataset", "range": "the plot's range",
	"heldOutShare": "the share that is held out", "features": "the list of inputs", "hidden": "the network",
	"activation": "the activation", "output": "the output", "classes": "the number of classes", "init": "the starting weights",
	"loss": "the loss", "reduction": "the reduction", "rate": "the learning rate η", "batch": "the batch size",
	"optimizer": "the optimiser", "penalty": "the penalty", "penaltyRate": "the penalty rate λ", "stop": "the rule for stopping",
	"quota": "the number of points for each student", "epochs": "the number of epochs", "rounds": "the number of rounds",
}

func plainName(key string) (name string, isKnown bool) {
	name, isKnown = plainNames[key[strings.LastIndexByte(key, '.')+1:]]
	return name, isKnown
}

// InPlainWords words a mistake in a value that a form can hold with the form's name for it.
// It returns any other error as it is.
func InPlainWords(err error) error {
	if m, ok := errors.AsType[*mistake](err); ok {
		if name, isKnown := plainName(m.key); isKnown {
			return errors.New(name + " " + m.rule)
		}
	}
	if number, ok := errors.AsType[*strictjson.NotWholeError](err); ok {
		if name, isKnown := plainName(number.Key); isKnown {
			return fmt.Errorf("%s must be %s, not %s", name, number.Wanted, number.Found)
		}
	}
	return err
}
