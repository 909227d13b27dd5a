package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (h host) course(title string) string {
	return decoded[courseItem](h.t, h.call("POST /api/courses", hostKey, fmt.Sprintf(`{"title":%q}`, title))).ID
}

func (h host) coursePage(id string) coursePage {
	return decoded[coursePage](h.t, h.call("GET /api/courses/"+id, "", ""))
}

func (h host) items(key string) []item {
	return decoded[struct{ Items []item }](h.t, h.call("GET /api/library", key, "")).Items
}

func TestACoursesLinkGivesStudentsOnlyWhatIsTheirs(t *testing.T) {
	h := newHost(t)
	id := h.course("Term")
	in := fmt.Sprintf(`{"scene":"xor","course":%q}`, id)
	ended, withdrawn, changed, live := h.room(in), h.room(in), h.room(in), h.room(in)
	h.room(fmt.Sprintf(`{"course":%q,"hidden":true}`, id))
	items := h.items(hostKey)
	for _, each := range []links{ended, withdrawn} {
		h.command(each.Code, each.TeacherToken, `{"id":"1","type":"end"}`)
	}
	decoded[item](t, h.call("PATCH /api/library/"+items[3].ID.String(), hostKey, `{"link":"withdraw"}`))
	newCode := decoded[links](t, h.call("POST /api/rooms/"+changed.Code+"/code", changed.TeacherToken, "")).Code

	answer := h.call("GET /api/courses/"+id, "", "")
	page := decoded[coursePage](t, answer)
	if len(page.Live) != 2 || page.Live[0].Code != live.Code || page.Live[1].Code+page.Live[1].Key != "" ||
		len(page.Replays) != 1 || page.Replays[0].Key != registry.StudentKey(ended.ReplayKey) {
		t.Fatalf("the page is %s", answer.body)
	}
	if status := h.call("GET /api/courses/"+id, "", "", "If-None-Match", answer.header.Get("ETag")).status; status != http.StatusNotModified {
		t.Errorf("asking again got %d", status)
	}

	// An upload of a class under way is whole, since the teacher chose to upload it.
	file := string(h.call("GET /api/recordings/"+live.ReplayKey, "", "").body)
	decoded[item](t, h.call("POST /api/recordings?course="+id, hostKey, file))
	decoded[item](t, h.call("PATCH /api/library/"+items[2].ID.String(), hostKey, fmt.Sprintf(`{"course":%q}`, id)))
	decoded[item](t, h.call("PATCH /api/library/"+items[1].ID.String(), hostKey, `{"hidden":true}`))
	page = h.coursePage(id)
	if len(page.Live) != 1 || page.Live[0].Code != newCode || len(page.Replays) != 2 {
		t.Fatalf("then the page is %+v", page)
	}
	if got := h.call("GET /api/recordings/"+page.Replays[0].Key, "", "").body; bytes.Count(got, []byte("\n")) != strings.Count(file, "\n") {
		t.Errorf("the upload's replay is %s", got)
	}
}

func TestAnInstructorKeepsToTheirOneCourse(t *testing.T) {
	var rooms *registry.Registry
	h := newHost(t, func(c *Config) { rooms = c.Rooms })
	must(0, rooms.Accounts.Ensure(t.Context(), account.Teacher{ID: "lms", Source: account.LMS, Course: "theirs"}))
	must(rooms.Courses.Ensure(t.Context(), course.Course{ID: "theirs", Owner: "lms"}))
	key := h.signInOf("lms")
	decoded[links](t, h.call("POST /api/rooms", key, ""))
	room := "PATCH /api/library/" + h.items(key)[0].ID.String()
	homework := "PATCH /api/assignments/" + decoded[assignmentItem](t, h.call("POST /api/assignments", key, `{"practice":true}`)).ID.String()
	for route, body := range map[string]string{"POST /api/courses": `{"title":"More"}`, "POST /api/course-imports": "PK", room: `{"course":""}`, homework: `{"course":""}`} {
		h.call(route, key, body).isRefusal(t, http.StatusForbidden, refusal.Forbidden)
	}
	for _, route := range []string{room, homework} {
		h.call(route, key, fmt.Sprintf(`{"course":%q}`, h.course("The host's"))).isRefusal(t, http.StatusNotFound, refusal.NotFound)
	}
}

func unzipped(file []byte) map[string]string {
	files := map[string]string{}
	for _, entry := range must(zip.NewReader(bytes.NewReader(file), int64(len(file)))).File {
		files[entry.Name] = string(must(io.ReadAll(must(entry.Open()))))
	}
	return files
}

func zipped(folder string, files map[string]string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range files {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: folder + name})), content))
	}
	must(0, archive.Close())
	return file.String()
}

// fullCourse has an ended class with sound, one that is under way, and closed homework with a picture and a student.
func (h host) fullCourse() (id, picture string, secrets []string) {
	var drawn bytes.Buffer
	must(0, png.Encode(&drawn, image.NewGray(image.Rect(0, 0, 8, 8))))
	_, path := h.lessonAt(`{"scenes":[{}]}`)
	picture = decoded[struct{ Name string }](h.t, h.call("POST "+path+"/pictures", hostKey, drawn.String())).Name
	id = h.course("Term")
	in := fmt.Sprintf(`{"course":%q,"lesson":{"version":2,"title":"../Réseaux: 1?","scenes":[{"slide":"![](%s)"}]}}`, id, picture)
	class, underWay := h.room(in), h.room(in)
	decoded[any](h.t, h.call("PUT /api/rooms/"+class.Code+"/sound?t=0&length=1000", class.TeacherToken, "OggSspoken"))
	h.command(class.Code, class.TeacherToken, `{"id":"1","type":"end"}`)
	homework := decoded[assignmentItem](h.t, h.call("POST /api/assignments", hostKey, in)).ID.String()
	own := decoded[registry.OwnRoom](h.t, h.call("POST /api/assignments/"+homework+"/join", "", ""))
	decoded[any](h.t, h.call("PATCH /api/assignments/"+homework, hostKey, `{"closes":"now"}`))
	return id, picture, []string{id, homework, own.Token, own.Code, class.TeacherToken, class.ReplayKey, underWay.Code, underWay.ReplayKey}
}

func TestACourseMovesAsOneFileOrNotAtAll(t *testing.T) {
	h, other := newHost(t), newHost(t)
	id, picture, secrets := h.fullCourse()
	files := unzipped(h.call("GET /api/courses/"+id+"/export", hostKey, "").body)
	everything := strings.Join(slices.Collect(maps.Values(files)), "")
	if k := slices.IndexFunc(secrets, func(secret string) bool { return strings.Contains(everything, secret) }); k >= 0 {
		t.Errorf("the file holds secret %d", k)
	}
	if results := files["results/01-Réseaux-1.csv"]; strings.Count(results, "\n") != 2 {
		t.Fatalf("the results are %q, among %q", results, slices.Collect(maps.Keys(files)))
	}

	const last = "classes/02-Réseaux-1/recording.jsonl"
	with := func(name, old, instead string) string {
		changed := maps.Clone(files)
		changed[name] = strings.Replace(files[name], old, instead, 1)
		return zipped("", changed)
	}
	whole := zipped("", files) // its first end of a directory is that of the lesson's zip
	for cause, file := range map[string]string{
		"the zip that Export made": files["course.json"],
		"no course.json":           files["lessons/01-Réseaux-1.zip"],
		"zip is damaged. Download": whole[:strings.Index(whole, "PK\x05\x06")+22],
		"cannot be unpacked":       strings.Replace(whole, `"live":true`, `"live":null`, 1),
		"version 2":                with("course.json", `"version": 1`, `"version": 2`),
		"not in that zip":          with("course.json", last, "lost.jsonl"),
		"with its zone":            with("course.json", `Z",`, `",`),
		"twice":                    with("course.json", "02-Réseaux-1/rec", "01-Réseaux-1/rec"),
		last:                       with(last, `"seq":1`, `"seq":"one"`),
	} {
		answer := other.call("POST /api/course-imports", hostKey, file)
		if answer.isRefusal(t, http.StatusBadRequest, refusal.BadCourse); !bytes.Contains(answer.body, []byte(cause)) {
			t.Errorf("want %q in %s", cause, answer.body)
		}
	}
	for path, trace := range map[string]string{"courses": "Term", "library": "Réseaux", "assignments": "Réseaux", "lessons": "Réseaux", "pictures/" + picture: "PNG"} {
		if body := other.call("GET /api/"+path, hostKey, "").body; bytes.Contains(body, []byte(trace)) {
			t.Errorf("failed imports left %s: %.200s", path, body)
		}
	}

	other.course("Term")
	made := decoded[courseItem](t, other.call("POST /api/course-imports", hostKey, zipped("Unpacked/", files)))
	page := other.coursePage(made.ID)
	if page.Title != "Term (2)" || len(page.Replays) != 1 || !page.Replays[0].Sound || len(page.Assignments) != 1 || !page.Assignments[0].Closed || len(other.items(hostKey)) != 2 {
		t.Errorf("it arrived as %+v", page)
	}
	decoded[any](t, other.call("DELETE /api/courses/"+made.ID, hostKey, ""))
	other.call("GET /api/courses/"+made.ID, "", "").isRefusal(t, http.StatusNotFound, refusal.NotFound)
	if other.call("GET /api/pictures/"+picture, "", "").status != http.StatusOK || len(other.items(hostKey)) > 0 {
		t.Error("the deletion should take the recordings, and leave the lesson with its picture")
	}
}
