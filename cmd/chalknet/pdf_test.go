package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/deck"
	"github.com/chalknet/chalknet/demos/pdf/pdftest"
)

// These tests are here and not with the server's, because this program is built without the race detector.

func slides(texts ...string) string {
	var file pdftest.File
	for _, text := range texts {
		file.Pages = append(file.Pages, pdftest.Slide(text))
	}
	return string(file.Bytes())
}

type draft struct {
	ID, Revision string
	Lesson       *demos.Lesson
}

func (p *process) draft(id string) (read draft) {
	p.t.Helper()
	p.call("GET", "/api/lessons/"+id+"/draft", p.hostKey(), "", &read)
	return read
}

// postWithProgress returns the lines of the answer.
func (p *process) postWithProgress(path, body string) []string {
	request := must(http.NewRequestWithContext(within(p.t, buildPatience), "POST", "http://"+p.address+path, strings.NewReader(body)))
	request.Header = http.Header{"Authorization": {"Bearer " + p.hostKey()}, "Accept": {"application/x-ndjson"}}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer response.Body.Close()
	return strings.Split(strings.TrimSpace(string(must(io.ReadAll(response.Body)))), "\n")
}

func TestAPDFBecomesALessonThatIsCorrectedAndCarriedToAnotherServer(t *testing.T) {
	temporary := t.TempDir()
	home, away := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	p, other := serveFrom(t, home), serveFrom(t, away)

	lines := p.postWithProgress("/api/lessons?name=Week_4.pdf", slides("One neuron", "A hidden layer"))
	var made struct{ ID string }
	if want := []string{`{"done":0,"total":2}`, `{"done":1,"total":2}`, `{"done":2,"total":2}`}; len(lines) != 4 || !slices.Equal(lines[:3], want) {
		t.Fatalf("got %q", lines)
	}
	must(0, json.Unmarshal([]byte(lines[3]), &made))
	first := p.draft(made.ID)

	var answer struct {
		Revision string
		deck.Changes
	}
	pages := "/api/lessons/" + made.ID + "/pages?base="
	p.call("POST", pages+first.Revision+"&after=1", p.hostKey(), slides("Another deck"), &answer)
	if status, text := p.fetch("POST", pages+first.Revision, p.hostKey(), strings.NewReader(slides("Late"))); status != http.StatusConflict {
		t.Errorf("an old revision gave %d %s", status, text)
	}
	p.call("POST", pages+answer.Revision+"&replace=true", p.hostKey(), slides("One neuron", "A hidden layer bends", "The cost"), &answer)
	corrected := p.draft(made.ID).Lesson
	var labels []string
	for _, part := range corrected.Parts {
		labels = append(labels, part.Label())
	}
	if got := fmt.Sprintf("%s: %s", corrected.Title, strings.Join(labels, ", ")); got != "Week 4: One neuron, Another deck, A hidden layer bends, The cost" ||
		answer.Changes != (deck.Changes{Added: 1, Changed: 1}) || corrected.Parts[2].ID != first.Lesson.Parts[1].ID {
		t.Errorf("got %q, with %+v", got, answer)
	}

	if status, text := other.fetch("POST", "/api/lessons", other.hostKey(), bytes.NewReader(corrected.File)); status != http.StatusBadRequest || !bytes.Contains(text, []byte("Use the zip")) {
		t.Errorf("the file without its pictures gave %d %s", status, text)
	}
	_, zip := p.fetch("GET", "/api/lessons/"+made.ID, p.hostKey(), nil)
	other.call("POST", "/api/lessons", other.hostKey(), string(zip), &made)
	carried := other.draft(made.ID).Lesson
	if status, _ := other.fetch("GET", "/api/pictures/"+corrected.Pictures[0], "", nil); status != http.StatusOK || carried.ID != corrected.ID {
		t.Errorf("the other server has %s, and answers %d for a picture", carried.File, status)
	}

	// The zip's second picture is damaged, so its first has been stored by the time that it is refused.
	other.call("DELETE", "/api/lessons/"+made.ID, other.hostKey(), "", new(any))
	zip[bytes.LastIndex(zip, []byte("IDAT"))]++
	lines = other.postWithProgress("/api/lessons?name=week.zip", string(zip))
	if status, _ := other.fetch("GET", "/api/pictures/"+corrected.Pictures[0], "", nil); status != http.StatusNotFound || len(lines) < 3 || !strings.Contains(lines[len(lines)-1], "“week.zip” cannot be used") {
		t.Errorf("a damaged zip gave %q, and its first picture answers %d", lines, status)
	}
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("%v were left behind", left)
	}
}

func TestAFileThatIsNoLessonIsRefusedByName(t *testing.T) {
	p := serve(t)
	const lessons = "POST /api/lessons?name=talk"
	room := p.room("xor")
	for _, c := range []struct {
		route, token string
		body         io.Reader
		status       int
		want         string
	}{
		{lessons + ".ppt", p.hostKey(), strings.NewReader("\xd0\xcf\x11\xe0"), 400, "“talk.ppt” cannot be used. Chalknet cannot read PowerPoint files"},
		{lessons + ".pdf", p.hostKey(), strings.NewReader("<html>Sign in"), 400, "“talk.pdf” cannot be used. That PDF is damaged"},
		{lessons + ".json", p.hostKey(), strings.NewReader(`{"scenes":[{"rounds":9}]}`), 400, "“talk.json” cannot be used."},
		{lessons + ".gif", p.hostKey(), strings.NewReader("GIF89a"), 400, "That is a picture"},
		{lessons + ".pdf", p.hostKey(), io.MultiReader(strings.NewReader("%PDF-"), bytes.NewReader(make([]byte, 100<<20))), 413, "the limit is 100 MB"},
		{"POST /api/lessons/1/pages", "a guess", strings.NewReader(slides("A")), 401, "unauthorized"},
		{"POST /api/lessons/1/pages?after=-1", p.hostKey(), nil, 400, "Give either after"},
		{"PUT /api/rooms/" + room.Code + "/lesson", room.TeacherToken, strings.NewReader(slides("A")), 400, "on the home page"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		if status, text := p.fetch(method, path, c.token, c.body); status != c.status || !bytes.Contains(text, []byte(c.want)) {
			t.Errorf("%s gave %d %s", c.route, status, text)
		}
	}
}
