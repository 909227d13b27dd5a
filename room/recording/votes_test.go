package recording_test

import (
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/recording"
)

func TestAQuestionThatReturnsWithItsSceneIsListedOnce(t *testing.T) {
	const asked = `{"question":{"id":1,"kind":"choice","text":"?","options":["a","b","c"],"round":1,"totals":[[1,2,3]]`
	lines := []string{asked + `}}`, `{"question":{}}`, asked + `,"answer":0,"answers":[0,2]}}`}
	var table strings.Builder
	err := recording.WriteVotes(&table, func(yield func([]byte, error) bool) {
		for _, line := range lines {
			yield([]byte(line), nil)
		}
	})
	if _, rows, _ := strings.Cut(table.String(), "\n"); err != nil || rows != "1,?,1,a,1,true\n1,?,1,b,2,false\n1,?,1,c,3,true\n" {
		t.Errorf("got %q, %v", rows, err)
	}
}
