package server

import (
	"bytes"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestALessonFromTheEditorMovesWithItsMistakes(t *testing.T) {
	h, other := newHost(t), newHost(t)
	id, path := h.lessonAt(`{"scenes":[{}]}`)
	decoded[any](t, h.call("PUT "+path+"?base="+id, hostKey, `{"version":2,"scenes":[{"id":"a","slide":"$a < b$"},
		{"rounds":9, "id":"b"}]}`))
	file := h.call("GET "+path, hostKey, "").body

	other.call("POST /api/lessons", hostKey, string(file)).isRefusal(t, 400, refusal.BadLesson)
	for _, byHand := range []string{`{"scenes":[{"id":"b","rounds":9}]}`, `{"version":2,"scenes":[{"rounds":9}]}`, `{"version":2,"scenes":[]}`} {
		other.call("POST /api/lessons?draft=true", hostKey, byHand).isRefusal(t, 400, refusal.BadLesson)
	}
	asSaved := strings.NewReplacer(`\u003c`, "<", ",", ",\n  ").Replace(string(file)) // a browser lays it out
	moved := "/api/lessons/" + decoded[struct{ ID string }](t, other.call("POST /api/lessons?draft=true", hostKey, asSaved)).ID
	problems := decoded[struct{ Problems []library.Problem }](t, other.call("GET "+moved+"/draft", hostKey, "")).Problems
	if again := other.call("GET "+moved, hostKey, "").body; !bytes.Equal(again, file) || len(problems) != 1 || problems[0].Scene != 2 {
		t.Errorf("it arrived as %s, with the problems %+v", again, problems)
	}
}

// slowUpload is both ends of a request, and notes whether the body's end came within a fresh deadline for the answer.
type slowUpload struct {
	*httptest.ResponseRecorder
	deadline     time.Time
	wasGivenTime bool
}

func (u *slowUpload) SetWriteDeadline(deadline time.Time) error {
	u.deadline = deadline
	return nil
}

func (u *slowUpload) Read([]byte) (int, error) {
	u.wasGivenTime = u.deadline.After(time.Now())
	return 0, io.EOF
}

func TestTheAnswersDeadlineDoesNotEndAnUploadThatIsStillArriving(t *testing.T) {
	upload := &slowUpload{ResponseRecorder: httptest.NewRecorder()}
	request := httptest.NewRequestWithContext(t.Context(), "POST", "/api/lessons", io.MultiReader(strings.NewReader(strings.Repeat("PK", 1000)), upload))
	request.Header.Set("Authorization", "Bearer "+hostKey)
	newHost(t).Config.Handler.ServeHTTP(upload, request)
	if !upload.wasGivenTime || !strings.Contains(upload.Body.String(), "zip.damaged") {
		t.Errorf("given time: %t, with the answer %s", upload.wasGivenTime, upload.Body)
	}
}
