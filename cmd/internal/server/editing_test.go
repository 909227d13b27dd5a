package server

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// lessonAt adds a lesson, and returns its id and its path.
func (h host) lessonAt(file string) (id, path string) {
	id = decoded[struct{ ID string }](h.t, h.call("POST /api/lessons", hostKey, file)).ID
	return id, "/api/lessons/" + id
}

// blackPNG returns a picture with some text after its end, where a camera might have left metadata.
func blackPNG(width int) string {
	var file bytes.Buffer
	must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 8))))
	return file.String() + "private metadata"
}

func TestADraftIsSavedWithItsMistakesAndPreviewed(t *testing.T) {
	h := newHost(t)
	id, path := h.lessonAt(`{"version":1,"scenes":[{"scene":"xor","notes":"$5"}]}`)
	if draft := h.call("GET "+path+"/draft", hostKey, "").body; !bytes.Contains(draft, []byte(`{"id":"scene-1","scene":"xor","notes":"\\$5"}]},"problems":[]`)) {
		t.Errorf("the draft is %s", draft)
	}
	const edited = `{"version":2,"typo":1,"scenes":[{"scene":"xor","action":"train","epochs":7},{"slide":"Kept","rounds":3},
		{"slide":"![](00000000000000000000000000000000.png)"},{"settings":{"hidden":[5]}}]}`
	saved := decoded[struct {
		Revision string
		Problems []library.Problem
	}](t, h.call("PUT "+path+"?base="+id, hostKey, edited))
	var marked []int
	for _, each := range saved.Problems {
		marked = append(marked, each.Scene)
	}
	if !slices.Equal(marked, []int{0, 2, 3}) {
		t.Errorf("the problems are %+v", saved.Problems)
	}

	preview := func(route, token string) protocol.Update {
		return decoded[protocol.Preview](t, h.call("GET "+route, token, "")).Snapshot
	}
	made := h.room(`{"lesson":"` + saved.Revision + `"}`)
	if got := preview("/api/rooms/"+made.Code+"/lesson/scenes/2", made.TeacherToken); got.Slide.Text != "Kept" {
		t.Errorf("a scene with a mistake shows %+v", got.Slide)
	}
	if start, cover := preview(path+"/scenes/1", hostKey), preview(path+"/cover", hostKey); start.Frames[0].Epoch != 0 || cover.Frames[0].Epoch != 7 {
		t.Errorf("the scene is at epoch %d, and the cover at %d", start.Frames[0].Epoch, cover.Frames[0].Epoch)
	}
	lab := decoded[struct{ Code, Token string }](t, h.call("POST "+path+"/scenes/4/labs", hostKey, ""))
	if state := decoded[protocol.State](t, h.call("GET /api/rooms/"+lab.Code+"/state", lab.Token, "")); state.Total != 24 || len(state.Weights[0].B) != 5 {
		t.Errorf("the lab has %d points and the weights %v", state.Total, state.Weights)
	}

	put := "PUT " + path + "?base=" + saved.Revision
	for _, each := range []struct {
		route, token, body string
		status             int
		code               refusal.Code
	}{
		{"PUT " + path + "?base=" + id, hostKey, `{"scenes":[{}]}`, 409, refusal.Stale},
		{"PUT " + path, hostKey, `{"scenes":[{}]}`, 400, refusal.Malformed},
		{"POST " + path + "/pages", hostKey, "%PDF-", 400, refusal.Malformed},
		{put, hostKey, `{"scenes":[{}`, 400, refusal.BadLesson},
		{put, hostKey, `{"scenes":[]}`, 400, refusal.BadLesson},
		{put, hostKey, `{"version":3,"scenes":[{}]}`, 400, refusal.BadLesson},
		{put, made.TeacherToken, `{"scenes":[{}]}`, 401, refusal.Unauthorized},
		{"PUT /api/lessons/matrices?base=x", hostKey, `{"scenes":[{}]}`, 403, refusal.Forbidden},
		{"POST /api/lessons/nonesuch/copies", hostKey, "", 404, refusal.NotFound},
		{"GET " + path + "/scenes/5", hostKey, "", 404, refusal.NotFound},
		{"GET " + path + "/scenes/1?presses=-1", hostKey, "", 400, refusal.Malformed},
		{"GET /api/rooms/" + made.Code + "/lesson/scenes/1", h.join(made.Code), "", 403, refusal.Forbidden},
		{"POST " + path + "/pictures", hostKey, blackPNG(8)[:40], 400, refusal.Malformed},
		{"GET /api/pictures/chalknet.db", "", "", 404, refusal.NotFound},
	} {
		h.call(each.route, each.token, each.body).isRefusal(t, each.status, each.code)
	}
	if got := decoded[struct{ Revision string }](t, h.call("GET "+path+"/draft", hostKey, "")); got.Revision != saved.Revision {
		t.Error("a refused edit changed the lesson")
	}
}

func TestARecordingCarriesThePicturesThatWereShownAndNoOthers(t *testing.T) {
	h, other := newHost(t), newHost(t)
	id, path := h.lessonAt(`{"scenes":[{}]}`)
	add := func(width int) string {
		return decoded[picture.Picture](t, h.call("POST "+path+"/pictures", hostKey, blackPNG(width))).Name
	}
	shown, unshown, braces := add(800), add(801), strings.Repeat("{", 9_000)
	decoded[any](t, h.call("PUT "+path+"?base="+id, hostKey, fmt.Sprintf(`{"version":2,"scenes":[
		{"slide":"![](%[1]s) %[3]s","notes":%[4]q},{"page":{"picture":%[1]q}},{"page":{"picture":%[2]q}}]}`, shown, unshown, braces, braces[:1500])))
	made := h.room(`{"lesson":"` + id + `"}`)
	for _, number := range []int{1, 2} {
		h.command(made.Code, made.TeacherToken, fmt.Sprintf(`{"type":"goToScene","id":"%d","scene":%[1]d}`, number))
	}
	decoded[any](t, h.call("DELETE "+path, hostKey, ""))
	if own := decoded[demos.Lesson](t, h.call("GET /api/rooms/"+made.Code+"/lesson", made.TeacherToken, "")); len(own.Pictures) != 2 {
		t.Errorf("the room's lesson names %v", own.Pictures)
	}

	small := h.call("GET /api/pictures/"+shown+"?width=300", "", "")
	if size, _, err := image.DecodeConfig(bytes.NewReader(small.body)); err != nil || size.Width != 360 || !strings.Contains(small.header.Get("Cache-Control"), "immutable") {
		t.Errorf("a phone gets %+v, %v, with %v", size, err, small.header)
	}
	stored := base64.StdEncoding.EncodeToString(h.call("GET /api/pictures/"+shown, "", "").body)
	line, file := fmt.Sprintf("{\"picture\":%q,\"data\":%q}\n", shown, stored), string(h.recording(made.ReplayKey).body)
	for _, text := range []string{file, string(h.recording(made.ReplayKey + "/html").body)} {
		if before, _, _ := strings.Cut(text, line); strings.Count(text, line) != 1 || strings.Contains(before, shown) || strings.Contains(text, unshown) || !strings.Contains(before, `"version":2`) {
			t.Errorf("a download is %.2000s", strings.ReplaceAll(file, "{{", ""))
		}
	}
	if got := string(h.recording(made.ReplayKey + "?after=0").body); got != strings.Replace(file, line, "", 1) {
		t.Error("the player gets more or less than the updates")
	}

	// The uploaded picture has a name that is not its hash, and metadata.
	falseName := strings.Repeat("f", 32) + ".jpg"
	foreign := strings.NewReplacer(shown, falseName, stored, base64.StdEncoding.EncodeToString([]byte(blackPNG(800))))
	for _, spoilt := range []string{strings.Replace(file, line, "", 1) + line, strings.Replace(file, stored, stored[:40], 1), file + `{"seq":1}`} {
		other.call("POST /api/recordings", hostKey, spoilt).isRefusal(t, 400, refusal.BadRecording)
		other.call("GET /api/pictures/"+shown, "", "").isRefusal(t, 404, refusal.NotFound)
	}
	uploaded := decoded[item](t, other.call("POST /api/recordings", hostKey, foreign.Replace(file)))
	if again := string(other.recording(uploaded.ReplayKey).body); again != strings.Replace(file, `,"live":true`, "", 1) {
		t.Errorf("it came back as %.2000s", strings.ReplaceAll(again, "{{", ""))
	}
	for _, each := range []host{h, other} {
		decoded[any](t, each.call("DELETE /api/library/"+each.library()[0].ID.String(), hostKey, ""))
		each.call("GET /api/pictures/"+shown+"?width=300", "", "").isRefusal(t, http.StatusNotFound, refusal.NotFound)
	}
}
