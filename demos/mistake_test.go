package demos

import (
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

func TestAFormGetsPlainWordsAndAFileItsKey(t *testing.T) {
	empty, _ := Resolve(nil)
	for _, each := range []struct{ form, plain, file, key string }{
		{`{"count":1}`, "the number of points must be from 2 to 5000, not 1", `{"data":{"generate":{"count":1}}}`, "data.generate.count must"},
		{`{"count":2.5}`, "the number of points must be a whole number, not 2.5", `{"data":{"generate":{"count":2.5}}}`, "data.generate.count needs"},
		{`{"seed":1e20}`, "the seed must be a whole number of at most 15 digits, not 1e20", `{"network":{"seed":1e20}}`, "network.seed needs"},
		{`{"rate":0}`, "the learning rate η must be above 0 and at most 1000, not 0", `{"training":{"rate":0}}`, "training.rate must"},
		{`{"batch":-1}`, "the batch size must be a number of points, or 0 for all, not -1", `{"training":{"batch":-1}}`, "training.batch must"},
		{`{"penaltyRate":-1}`, "the regularisation rate λ must be from 0 to 1000, not -1", `{"training":{"penaltyRate":-1}}`, "training.penaltyRate must"},
		{`{"features":[]}`, "the list of inputs needs at least one feature", `{"network":{"features":[]}}`, "network.features needs"},
	} {
		var form struct {
			Settings
			RecipeChange
		}
		err := InPlainWords(strictjson.Decode([]byte(each.form), &form))
		if err == nil {
			if _, err = form.Apply(empty.Setup); err == nil {
				_, err = form.Scene(empty.Setup)
			}
		}
		if err == nil || err.Error() != each.plain {
			t.Errorf("%s gave %v", each.form, err)
		}
		if _, err := Parse([]byte(each.file)); err == nil || !strings.HasPrefix(err.Error(), each.key) {
			t.Errorf("%s gave %v", each.file, err)
		}
	}
	_, err := ResolveLesson([]byte(`{"scenes":[{},{"title":"Crowd","quota":2.5}]}`))
	if want := `scene 2 ("Crowd"): the number of points for each student must be a whole number, not 2.5`; err == nil || err.Error() != want {
		t.Errorf("a lesson gave %v", err)
	}
}

func TestAFormsNameForASettingIsAMessage(t *testing.T) {
	empty, _ := Resolve(nil)
	_, err := Settings{Rate: new(0.0)}.Apply(empty.Setup)
	message := i18n.From(err)
	if name, _ := message.Values["setting"].(*i18n.Message); message.Key != "scene.badRate" || name == nil || name.Key != "sceneSetting.rate" {
		t.Errorf("got %+v", *message)
	}
}

func TestAFileCannotClaimToBeAStudents(t *testing.T) {
	if _, err := Parse([]byte(`{"byStudent":true}`)); err == nil || i18n.From(err).Key != "json.unknownKey" {
		t.Errorf("got %v", err)
	}
}
