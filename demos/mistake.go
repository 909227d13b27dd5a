package demos

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// A mistake in one value is a message whose value "setting" is that value's key, which is what the
// author of a file needs. Someone at a form has never seen the key, so InPlainWords swaps in the form's name.

func outOfRange(key string, least, most, value any) error {
	return i18n.New("scene.outOfRange", "setting", key, "least", least, "most", most, "value", value)
}

// within says where in a file a mistake was found.
func within(key string, cause error) error {
	return i18n.New("scene.within", "key", key, "cause", cause)
}

// under gives a mistake's key the path of the object that holds it.
func under(parent string, err error) error {
	message := i18n.From(err)
	return message.With("setting", fmt.Sprint(parent, ".", message.Values["setting"]))
}

func itemOf(key string, index int) string { return fmt.Sprintf("%s[%d]", key, index) }

// formNames holds what the console calls a value, by the last part of its key.
var formNames = map[string]*i18n.Message{
	"activation":   i18n.New("sceneSetting.activation"),
	"batch":        i18n.New("sceneSetting.batch"),
	"classes":      i18n.New("sceneSetting.classes"),
	"count":        i18n.New("sceneSetting.count"),
	"epochs":       i18n.New("sceneSetting.epochs"),
	"features":     i18n.New("sceneSetting.features"),
	"heldOutShare": i18n.New("sceneSetting.heldOutShare"),
	"hidden":       i18n.New("sceneSetting.hidden"),
	"init":         i18n.New("sceneSetting.init"),
	"initScale":    i18n.New("sceneSetting.initScale"),
	"loss":         i18n.New("sceneSetting.loss"),
	"noise":        i18n.New("sceneSetting.noise"),
	"optimizer":    i18n.New("sceneSetting.optimizer"),
	"output":       i18n.New("sceneSetting.output"),
	"penalty":      i18n.New("sceneSetting.penalty"),
	"penaltyRate":  i18n.New("sceneSetting.penaltyRate"),
	"quota":        i18n.New("sceneSetting.quota"),
	"range":        i18n.New("sceneSetting.range"),
	"rate":         i18n.New("sceneSetting.rate"),
	"reduction":    i18n.New("sceneSetting.reduction"),
	"rounds":       i18n.New("sceneSetting.rounds"),
	"seed":         i18n.New("sceneSetting.seed"),
	"shape":        i18n.New("sceneSetting.shape"),
	"stop":         i18n.New("sceneSetting.stop"),
	"threshold":    i18n.New("sceneSetting.threshold"),
}

// formName returns nil for a key that no form holds.
func formName(key string) *i18n.Message { return formNames[key[strings.LastIndexByte(key, '.')+1:]] }

// InPlainWords words a mistake in a value that a form can hold with the form's name for it.
// It returns any other error as it is.
func InPlainWords(err error) error {
	if number, ok := errors.AsType[*strictjson.NotWholeError](err); ok && formName(number.Key) != nil {
		return i18n.New("scene.notWhole", "setting", formName(number.Key), "wanted", number.Wanted, "found", number.Found)
	}
	if message, ok := errors.AsType[*i18n.Message](err); ok {
		if key, _ := message.Values["setting"].(string); formName(key) != nil {
			return message.With("setting", formName(key))
		}
	}
	return err
}
