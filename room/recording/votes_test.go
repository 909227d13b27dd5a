package recording_test

import (
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/recording"
)

func writeVotes(w io.Writer, lines iter.Seq2[[]byte, error]) error {
	outline, err := recording.ReadOutline(lines)
	if err != nil {
		return err
	}
	return outline.WriteVotes(w)
}

func TestAQuestionThatReturnsWithItsSceneIsListedOnce(t *testing.T) {
	const asked = `{"question":{"id":1,"kind":"choice","text":"?","options":["a","b","c"],"round":1,"totals":[[1,2,3]]`
	lines := []string{asked + `}}`, `{"question":{}}`, asked + `,"answer":0,"answers":[0,2]}}`}
	var table strings.Builder
	err := writeVotes(&table, func(yield func([]byte, error) bool) {
		for _, line := range lines {
			yield([]byte(line), nil)
		}
	})
	if _, rows, _ := strings.Cut(table.String(), "\n"); err != nil || rows != "1,?,1,a,1,true\n1,?,1,b,2,false\n1,?,1,c,3,true\n" {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestNumbersAreListedByBinAndSpotsByDot(t *testing.T) {
	var table strings.Builder
	err := writeVotes(&table, func(yield func([]byte, error) bool) {
		yield([]byte(`{"question":{"id":1,"kind":"number","text":"n","solution":{"value":1,"low":1,"high":1},"results":[
			{"voters":4,"histogram":{"low":-1,"width":2,"counts":[0,3],"above":1,"median":1.5,"right":[0,0,2,0]}}]}}`), nil)
		yield([]byte(`{"question":{"id":2,"kind":"spot","text":"s","results":[{"voters":0},{"voters":2,"cloud":[[-0.5,0.25,2]]}]}}`), nil)
	})
	const want = `1,n,1,from 1 to 3,2,true
1,n,1,from 1 to 3,1,false
1,n,1,from 3 up,1,false
1,n,1,median 1.5,,
1,n,1,answer 1 (right from 1 to 1),,
2,s,2,"(-0.5, 0.25)",2,
`
	if _, rows, _ := strings.Cut(table.String(), "\n"); err != nil || rows != want {
		t.Errorf("got %q, %v", rows, err)
	}
}
