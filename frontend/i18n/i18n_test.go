package i18n

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestValuesAreWrittenAsPeopleWriteThemAndSurviveJSON(t *testing.T) {
	for want, value := range map[string]any{
		"5000": 5000, "0.1": float32(0.1), "0.00001": 1e-5, "1,000,000": 1e6, "-123,456,789.5": -123456789.5, "1e+30": 1e30,
		"NaN": math.NaN(), "+Inf": math.Inf(1), "007": "007", "a\uFFFD": "a\xff", "a, b": []string{"a", "b"},
		"{cause}": "{cause}", "no luck": errors.New("no luck"),
	} {
		message := New("scene.within", "key", value, "cause", New("json.text"))
		var decoded Message
		data, err := json.Marshal(message)
		if err = errors.Join(err, json.Unmarshal(data, &decoded)); err != nil || decoded.English != want+": text" {
			t.Errorf("%v gave %s, %v", value, data, err)
		}
	}
}

func TestACauseStaysAMessage(t *testing.T) {
	cause := New("json.incomplete")
	outer := New("scene.within", "key", "scene", "cause", cause)
	if !errors.Is(outer, cause) || From(outer) != outer || outer.Values["cause"] != cause {
		t.Errorf("the cause was lost from %+v", *outer)
	}
	if wrapped := From(fmt.Errorf("first: %w", cause)); wrapped.Key != "" || !strings.HasPrefix(wrapped.English, "first: ") {
		t.Errorf("an error that says more than its message gave %+v", *wrapped)
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	one := New("tableFile.pointsInOneClass", "count", 1)
	if two := one.With("count", 2); two.English != "2 points in 1 class." || one.English != "1 point in 1 class." || one.Values["count"] != 1.0 {
		t.Errorf("got %q from %+v", two, *one)
	}
}

func TestClipKeepsFortyVisibleCharacters(t *testing.T) {
	if got := Clip("\n" + strings.Repeat("é", 100)); got != `\n`+strings.Repeat("é", 39) {
		t.Errorf("got %s", got)
	}
}
