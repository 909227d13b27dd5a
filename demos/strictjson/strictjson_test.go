package strictjson

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"
)

type sample struct {
	Title   string    `json:"title"`
	Bias    bool      `json:"bias"`
	Epoch   int       `json:"epoch"`
	Started time.Time `json:"started"`
	Network struct {
		Seed   Whole   `json:"seed"`
		Hidden []Whole `json:"hidden"`
		Layers []struct {
			W [][]float64 `json:"w"`
		} `json:"layers"`
	} `json:"network"`
}

func TestAMistakeNamesItsKeyOrItsLine(t *testing.T) {
	for text, want := range map[string]string{
		` `:                        "it is empty, where JSON was expected",
		`null`:                     "the JSON needs an object here, not null",
		`[]`:                       "the JSON needs an object here, not a list",
		`{"title":7}`:              "title needs text here, not a number",
		`{"bias":"yes"}`:           "bias needs true or false here, not text",
		`{"epoch":1.5}`:            "epoch needs a whole number here, not 1.5",
		`{"started":{}}`:           "started needs text here, not an object",
		`{"network":{"seed":2.5}}`: "network.seed needs a whole number here, not 2.5",
		`{"network":{"seed":"2"}}`: "network.seed needs a whole number here, not text",

		`{"network":{"seed":1e300}}`:                    "network.seed needs a whole number of at most 15 digits here, not 1e300",
		`{"network":{"hidden":[1,true]}}`:               "network.hidden needs a whole number at [1], not true",
		`{"network":{"hidden":3}}`:                      "network.hidden needs a list here, not a number",
		`{"network":{"layers":[{},{"w":[[0,1e999]]}]}}`: "network.layers[1].w needs a finite number at [0][1], not 1e999",

		`{"titel":""}`:                     `"titel" is not a known key`,
		`{"network":{"layers":[{"b":0}]}}`: `"b" is not a known key in network.layers[0]`,
		`{"net_work":{}}`:                  `"net_work" is not a known key`,

		`{"network":{"seed":1,"title":""}`: "the JSON stops before it is complete",
		"{}\n{}":                           "there is more text after the JSON ends on line 1",
		"{\n\"titel\":1,\n}":               "this is not valid JSON: line 3: invalid character '}'",
	} {
		if err := Decode([]byte(text), new(sample)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatReleasedFilesMayHoldKeepsItsMeaning(t *testing.T) {
	want := sample{Title: "caf\ufffd", Bias: true}
	want.Network.Seed, want.Network.Hidden = 1000, []Whole{3}
	got := sample{Bias: true}
	text := `{"TITLE":"caf` + "\xe9" + `","bias":null,"network":{"seed":1e3,"hidden":[1,2]},"Network":{"hidden":[3.0]}}`
	if err := Decode([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestDecodeKnownSkipsUnknownKeysAndNothingElse(t *testing.T) {
	var got sample
	if err := DecodeKnown([]byte(`{"later":[1],"epoch":3}`), &got); err != nil || got.Epoch != 3 {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := DecodeKnown([]byte(`{"later":[1],"epoch":"3"}`), &got); err == nil {
		t.Error("text was taken for a number")
	}
}

func TestEveryStartOfAnObjectIsReportedAsCutShort(t *testing.T) {
	const whole = `{"title":"é\u00e9","bias":true,"network":{"seed":-1.5e1,"layers":[{"w":[[0.25]]}]}}`
	for length := 1; length < len(whole); length++ {
		if err := Decode([]byte(whole[:length]), new(sample)); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %v", whole[:length], err)
		}
	}
}
