package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/lab"
)

func trained(t *testing.T, args ...string) (result lab.Result) {
	t.Helper()
	stdout, stderr, err := chalknet(t, append([]string{"train", "--json"}, args...)...)
	if err != nil || json.Unmarshal([]byte(stdout), &result) != nil {
		t.Fatalf("%v: %s%s", err, stdout, stderr)
	}
	return result
}

// numbers lists a result's cost and weights.
func numbers(result lab.Result) []float64 {
	all := []float64{*result.Cost}
	for _, layer := range result.Weights {
		all = slices.Concat(all, slices.Concat(layer.W...), layer.B)
	}
	return all
}

// The answers in cases.jsonl come from PyTorch's autograd, in float64.
func TestTrainingAgreesWithPyTorch(t *testing.T) {
	t.Parallel()
	cases, worst := 0, 0.0
	for line := range bytes.Lines(must(os.ReadFile("testdata/cases.jsonl"))) {
		var each struct {
			Name   string
			Scene  json.RawMessage
			Epochs int
			Expect lab.Result
		}
		must(0, json.Unmarshal(line, &each))
		got, want := numbers(trained(t, writeFile(t, each.Scene), "--epochs", strconv.Itoa(each.Epochs))), numbers(each.Expect)
		if !slices.EqualFunc(got, want, func(a, b float64) bool {
			worst = max(worst, math.Abs(a-b))
			return math.Abs(a-b) <= 1e-8
		}) {
			t.Errorf("%s: got %v, want %v", each.Name, got, want)
		}
		cases++
	}
	if t.Logf("%d cases, at most %.1e apart", cases, worst); cases == 0 {
		t.Error("there are no cases")
	}
}

func TestARoomTrainsExactlyAsTheCommandLineDoes(t *testing.T) {
	t.Parallel()
	c := serve(t).room("circle")
	c.send(`{"type":"train","id":"1","epochs":25}`)
	eventually(t, "the run ends", func() bool { return !c.state().Running })
	if got, want := c.state().Result, trained(t, "circle", "--epochs", "25"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAResultLeavesOutWhatCannotBeMeasured(t *testing.T) {
	if result := trained(t, writeFile(t, []byte(`{}`)), "--epochs", "0"); result.Cost != nil || result.Total != 0 {
		t.Errorf("no points gave %+v", result)
	}
	if result := trained(t, writeFile(t, []byte(`{"data":{"points":[[0,0,0.3]]},"network":{"output":"linear"},"training":{"rate":0.1}}`))); result.Correct != nil || result.Epoch != 200 {
		t.Errorf("regression gave %+v", result)
	}
	if stdout, _, _ := chalknet(t, "train", "blobs"); !strings.Contains(stdout, "20 / 20") {
		t.Errorf("got %q", stdout)
	}
}

func TestTrainNamesTheCauseOfAFailure(t *testing.T) {
	fails(t, "neither a file nor a built-in scene", "train", "nonesuch")
	fails(t, "--epochs", "train", "xor", "--epochs=-1")
	fails(t, "unknown flag", "train", "xor", "--fast")
	fails(t, "no points", "train", writeFile(t, []byte(`{}`)))
	fails(t, "network.hidden", "train", writeFile(t, []byte(`{"network":{"hidden":[0]}}`)))

	wild := `{"data":{"points":[[1,1,1]]},"network":{"activation":"linear","output":"linear"},"training":{"rate":1000}}`
	var last lab.Result
	if stdout := fails(t, "diverged", "train", "--json", writeFile(t, []byte(wild))); json.Unmarshal([]byte(stdout), &last) != nil || last.Epoch >= 200 {
		t.Errorf("the last finite state is %q", stdout)
	}
}

func TestTrainReadsATable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trees.csv")
	must(0, os.WriteFile(path, []byte("girth;kind;age;height\n1,5;oak;3;10\n2;Oak;9;12\n3,5;elm;;30\n4;elm;1;28\n"), 0o600))
	if result := trained(t, path, "--columns", "girth,4,Kind"); *result.Correct != 4 {
		t.Errorf("got %+v", result)
	}
	if _, report, _ := chalknet(t, "train", path); !strings.Contains(report, "kind by girth and age: 3 points in 2 classes. 1 row lacks") {
		t.Errorf("got %q", report)
	}
	fails(t, `row 2 has "oak" in kind`, "train", path, "--columns", "1,3,2", "--label", "quantity")
}

func TestTrainCanBeToldHowToReadATable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grades.txt")
	must(0, os.WriteFile(path, []byte(strings.Repeat("1.5 2 1\n2 1 2\n3 3 3\n4 0 4\n5 1 5\n", 3)), 0o600))
	for flags, want := range map[string]string{
		"--epochs=0": "If they number classes, add --label classes", "--label=classes": "12 points in 4 classes", "--header=1": "1 by 1.5 and 2: 14 points",
	} {
		if _, report, err := chalknet(t, "train", path, flags); err != nil || !strings.Contains(report, want) {
			t.Errorf("%s gave %q, %v", flags, report, err)
		}
	}
	fails(t, "not a workbook", "train", path, "--sheet", "Data")
}
