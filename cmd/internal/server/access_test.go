package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

// notThere holds the sentences that refuse what is somebody else's.
var notThere = []string{"server.unknownCode", "store.noListing", "store.noLesson", "assignment.notFound", "course.notFound"}

func TestEveryRouteHasARule(t *testing.T) {
	server := newHost(t).Config.Handler.(*Server)
	var routes, ruled []string
	for _, route := range server.echo.Routes() {
		isFile := slices.Contains(server.Site.PagePaths(), route.Path) || route.Path == "/assets/:name"
		if route.Method != echo.RouteNotFound && !isFile {
			routes = append(routes, route.Method+" "+route.Path)
		}
	}
	for _, each := range accessRules {
		if ruled = append(ruled, each.route); !slices.Contains(routes, each.route) {
			t.Errorf("%s has a rule, and is no route", each.route)
		}
	}
	for _, route := range routes {
		if !slices.Contains(ruled, route) {
			t.Errorf("%s has no row in accessRules, which must say whom it admits", route)
		}
	}
}

func TestEveryRouteAdmitsOnlyWhomItsRuleNames(t *testing.T) {
	h := newHost(t)
	things := newOwned(h, newStrangers(h))
	for _, each := range accessRules {
		// Those who must not reach the owner's work go first, and must leave it as it was.
		var entitled []string
		before := things.summary()
		for _, kind := range anyone {
			if each.entitles(kind) {
				entitled = append(entitled, kind)
			} else if answer := things.check(each, kind); len(each.admitted) < len(anyone) && bytes.Contains(answer, []byte(things.title)) {
				t.Errorf("%s shows the owner's work to %s", each.route, kind)
			}
		}
		if after := things.summary(); after != before {
			t.Errorf("%s let somebody else change the owner's work from %s to %s", each.route, before, after)
		}
		for _, kind := range entitled {
			things.check(each, kind)
			switch {
			case each.mayEndCredentials():
				things = newOwned(h, newStrangers(h))
			case strings.HasPrefix(each.route, "DELETE") || strings.HasSuffix(each.route, "/shared") || !strings.HasPrefix(each.route, "GET") && things.summary() != before:
				things = newOwned(h, things.credentials)
			default:
				continue
			}
			before = things.summary()
		}
	}
}

// entitles reports whether the route admits a credential that may see or change the owner's work, or their account.
func (r rule) entitles(kind string) bool {
	isOwners := slices.Contains(owner, kind) || slices.Contains(members, kind)
	return slices.Contains(r.admitted, kind) && (isOwners || r.mayEndCredentials() || !slices.Contains(r.admitted, colleague))
}

// check sends a rule's request, and fails the test unless it is admitted or refused as the rule says.
func (o owned) check(r rule, kind string) (answer []byte) {
	status, answer := o.try(r, kind)
	if isAdmitted := !isRefused(status, answer) && (r.admitted != nil || status < http.StatusBadRequest); isAdmitted != slices.Contains(r.admitted, kind) {
		o.t.Errorf("%s %s with %s: got %d %.150s", r.route, r.body, kind, status, answer)
	}
	return answer
}

// isRefused tells a refusal of the credential from one of the request, since most of those here are empty.
func isRefused(status int, body []byte) bool {
	var answer protocol.Answer
	_ = json.Unmarshal(body, &answer) // one that is no JSON is no refusal
	refused := cmp.Or(answer.Error, &refusal.Error{})
	return status == http.StatusUnauthorized || status == http.StatusForbidden || refused.Code == refusal.Unauthorized || slices.Contains(notThere, refused.Key)
}

type invited struct{ ID, Key, URL string }

func (h host) invited(name string) invited {
	return decoded[invited](h.t, h.call("POST /api/teachers", hostKey, `{"name":"`+name+`"}`))
}

// signInOf gets a teacher's sign-in by a ticket, as a launch or single sign-on does.
func (h host) signInOf(teacherID string) string {
	ticket := must(h.Config.Handler.(*Server).Rooms.Accounts.Ticket(h.t.Context(), teacherID, "", time.Hour))
	return decoded[struct{ Token string }](h.t, h.call("POST /api/sign-ins", ticket, "")).Token
}

// newStrangers returns the credentials that have nothing to do with the owner.
func newStrangers(h host) map[string]string {
	ctx, rooms := h.t.Context(), h.Config.Handler.(*Server).Rooms
	other, removed := h.invited("Colleague"), h.invited("Removed")
	decoded[any](h.t, h.call("DELETE /api/teachers/"+removed.ID, hostKey, ""))
	fromLMS := account.Teacher{ID: account.IDFor(account.LMS, uuid.NewString()), Name: "A course", Source: account.LMS, Course: uuid.NewString()}
	must(0, rooms.Accounts.Ensure(ctx, fromLMS))
	must(rooms.Courses.Ensure(ctx, course.Course{ID: fromLMS.Course, Owner: fromLMS.ID, Title: fromLMS.Name}))
	return map[string]string{
		nobody: "", guesser: other.ID + ".GUESSED", theHost: hostKey, colleague: other.Key, removedTeacher: removed.Key,
		instructor:   h.signInOf(fromLMS.ID),
		otherConsole: decoded[links](h.t, h.call("POST /api/rooms", other.Key, "")).TeacherToken,
	}
}

// owned is a new teacher with one thing of every kind.
type owned struct {
	host
	title       string // of all that they have not shared
	credentials map[string]string
	// names has what stands for each placeholder, and for the :id that follows each part of a path.
	names map[string]string
}

func newOwned(h host, strangers map[string]string) owned {
	who := h.invited("Owner")
	create := func(route, token, body string) map[string]any {
		return decoded[map[string]any](h.t, h.call(route, token, body))
	}
	privateTitle := "Only for " + uuid.NewString()
	title := `"title":"` + privateTitle + `"`
	lesson := create("POST /api/lessons", who.Key, `{"version":2,`+title+`,"scenes":[{"scene":"xor"}]}`)["id"].(string)
	shared := create("POST /api/lessons", who.Key, `{"version":2,"title":"Shared","scenes":[{"slide":"Hello"}]}`)["id"].(string)
	courseID := create("POST /api/courses", who.Key, "{"+title+"}")["id"].(string)
	using := `{"lesson":"` + lesson + `","course":"` + courseID + `"}`
	room := decoded[links](h.t, h.call("POST /api/rooms", who.Key, using))
	assignment := create("POST /api/assignments", who.Key, using)["id"].(string)
	o := owned{host: h, title: privateTitle, names: map[string]string{
		"lesson": lesson, "course": courseID, "lessons": lesson, "courses": courseID, "assignments": assignment, "rooms": room.Code, "recordings": room.ReplayKey,
		"teachers": who.ID, "department": create("PUT /api/lessons/"+shared+"/shared", who.Key, "")["id"].(string),
		"library": decoded[struct{ Items []item }](h.t, h.call("GET /api/library", who.Key, "")).Items[0].ID.String(),
	}}
	_, invitationSecret, _ := strings.Cut(who.URL, "=")
	o.credentials = maps.Clone(strangers)
	maps.Copy(o.credentials, map[string]string{
		ownersKey: who.Key, invitation: invitationSecret,
		ownersSignIn: h.signInOf(who.ID),
		console:      room.TeacherToken, projector: room.ProjectorURL[strings.LastIndex(room.ProjectorURL, ".")+1:], student: h.join(room.Code),
		assistant:    create("POST /api/rooms/"+room.Code+"/assistants", room.TeacherToken, "")["teacherToken"].(string),
		homeworker:   create("POST /api/assignments/"+assignment+"/join", "", "")["token"].(string),
		replayViewer: room.ReplayKey,
	})
	return o
}

// summary leaves out what changes as people come and go.
func (o owned) summary() string {
	type row struct{ ID, Code, Title, Revision, ReplayKey, Course string }
	var all struct{ Items, Lessons, Assignments, Courses []row }
	for _, list := range []string{"library", "lessons", "assignments", "courses"} {
		must(0, json.Unmarshal(o.call("GET /api/"+list, o.credentials[ownersKey], "").body, &all))
	}
	return string(protocol.Line(all))
}

var (
	pathParameter = regexp.MustCompile(`(\w+)/:\w+`)
	placeholder   = regexp.MustCompile(`\{(\w+)\}`)
)

// try sends a rule's request. A parameter that names none of the owner's things is 1.
func (o owned) try(r rule, kind string) (status int, answer []byte) {
	method, path, _ := strings.Cut(r.route, " ")
	path = pathParameter.ReplaceAllStringFunc(path, func(part string) string {
		folder, _, _ := strings.Cut(part, "/")
		return folder + "/" + cmp.Or(o.names[folder], "1")
	})
	if strings.HasSuffix(path, "/ws") {
		socket := o.connectAs(o.names["rooms"], o.credentials[kind])
		defer socket.CloseNow()
		return http.StatusOK, protocol.Line(protocol.Answer{Error: socket.next().Error})
	}
	if r.route == "PUT /api/lessons/:id" || strings.HasSuffix(path, "/pages") {
		path += "?base=" + o.names["lesson"]
	}
	body := placeholder.ReplaceAllStringFunc(r.body, func(name string) string { return o.names[strings.Trim(name, "{}")] })
	request := must(http.NewRequestWithContext(o.t.Context(), method, o.URL+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+o.credentials[kind])
	response, err := o.Client().Do(request)
	must(0, err)
	defer response.Body.Close()
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return response.StatusCode, nil
	}
	return response.StatusCode, must(io.ReadAll(response.Body))
}
