package server

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/lti/ltitest"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

// campus is a server with an LMS registered.
type campus struct {
	host
	lms   *ltitest.Platform
	rooms *registry.Registry
}

func newCampus(t *testing.T, manner ltitest.Manner) (c campus) {
	t.Helper()
	c.host = newHost(t, func(config *Config) { c.rooms, config.PublicURL = config.Rooms, config.Addresses()[0] })
	c.lms = ltitest.Start(manner)
	t.Cleanup(c.lms.Close)
	decoded[any](t, c.call("POST /api/platforms", hostKey, string(must(json.Marshal(c.lms.Install(c.URL))))))
	return c
}

// arrive returns the fragment with which a launch reaches a page.
func (c campus) arrive(launch ltitest.Launch, path string) string {
	c.t.Helper()
	page := must(c.lms.Launch(launch))
	if page.Status != http.StatusOK || page.URL.Path != path || strings.Contains(page.Header.Get("Content-Security-Policy"), "frame-ancestors") {
		c.t.Fatalf("%+v reached %d %s, want %s in a frame: %s", launch, page.Status, page.URL, path, page.Body[max(len(page.Body)-400, 0):])
	}
	return page.URL.EscapedFragment()
}

func (c campus) isTold(launch ltitest.Launch, key string) {
	c.t.Helper()
	if page := must(c.lms.Launch(launch)); page.Status < 400 || !strings.Contains(html.UnescapeString(page.Body), i18n.New(key).English) {
		c.t.Errorf("%+v reached %d %s, want %s: %s", launch, page.Status, page.URL.Path, key, page.Body[max(len(page.Body)-400, 0):])
	}
}

func (c campus) redeem(ticket string) string {
	return must(c.rooms.Accounts.Redeem(c.t.Context(), ticket, ""))
}

// teach returns the sign-in of a course's instructor.
func (c campus) teach(course int) string {
	return c.redeem(strings.TrimPrefix(c.arrive(ltitest.Launch{User: ltitest.Instructor(1), Course: course}, "/lms"), "ticket="))
}

// study returns the id of a course, and one of its learners' passes.
func (c campus) study(course, learner int) (id, pass string) {
	id, pass, _ = strings.Cut(c.arrive(ltitest.Launch{User: ltitest.Learner(learner), Course: course}, "/course"), "~")
	return id, pass
}

func (c campus) assign(key string) string {
	return decoded[assignmentItem](c.t, c.call("POST /api/assignments", key, `{"lesson":"downhill"}`)).ID.String()
}

// record returns the id of a class that has ended.
func (c campus) record(key string) string {
	class := decoded[links](c.t, c.call("POST /api/rooms", key, "{}"))
	c.command(class.Code, class.TeacherToken, `{"id":"end","type":"end"}`)
	return must(c.rooms.Find(class.Code)).ID().String()
}

func (c campus) linkIn(course int, name, id string) int {
	return c.lms.AddLink(ltitest.Link{Course: course, Title: "A link", Custom: map[string]string{name: id}})
}

func TestOnlyARoleInTheCourseCounts(t *testing.T) {
	c := newCampus(t, ltitest.Canvas)
	c.isTold(ltitest.Launch{User: ltitest.Learner(1)}, "enter.notOpened")
	homework := c.linkIn(1, lti.CustomAssignment, c.assign(c.teach(1)))
	const lis = "http://purl.imsglobal.org/vocab/lis/v2/"
	for want, cases := range map[string][][]string{
		"teacher": {{lis + "membership#Instructor"}, {lis + "membership/Instructor#TeachingAssistant"}},
		"learner": {
			{lis + "membership#Learner", lis + "institution/person#Instructor", lis + "institution/person#Administrator"},
			{lis + "membership#Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"},
		},
		"visitor": {{}, {lis + "membership#Mentor"}, {lis + "institution/person#Instructor", lis + "institution/person#Administrator"}},
	} {
		for _, roles := range cases {
			launch := ltitest.Launch{User: ltitest.Learner(1), Link: homework, Claims: map[string]any{ltitest.Claim + "roles": roles}}
			switch want {
			case "teacher":
				c.arrive(launch, "/lms-results")
			case "learner":
				c.arrive(launch, "/homework")
			default:
				c.isTold(launch, "enter.notALearner")
			}
		}
	}
	if fragment := c.arrive(ltitest.Launch{User: ltitest.Observer(1)}, "/course"); !strings.HasSuffix(fragment, "~") {
		t.Errorf("an observer has a pass: %s", fragment)
	}
	guest := map[string]any{ltitest.Claim + "ext": map[string]string{"lms": "moodle-2", "user_username": "guest"}}
	c.isTold(ltitest.Launch{User: ltitest.Learner(1), Link: homework, Claims: guest}, "enter.notALearner")
	c.isTold(ltitest.Launch{User: ltitest.Learner(1), DeepLinking: true}, "picker.instructorsOnly")
}

func TestALaunchNeedsOnlyTheRequiredClaimsAndALinkWithNoContextIsACourse(t *testing.T) {
	c := newCampus(t, ltitest.Moodle)
	minimal := func(user ltitest.User, link string) ltitest.Launch {
		claims := map[string]any{ltitest.Claim + "resource_link": map[string]string{"id": link}}
		for _, optional := range []string{
			"name", "given_name", "family_name", "email", ltitest.GradesClaim,
			ltitest.Claim + "context", ltitest.Claim + "tool_platform", ltitest.Claim + "launch_presentation",
		} {
			claims[optional] = nil
		}
		return ltitest.Launch{User: user, Claims: claims}
	}
	courseOf := func(link string) string {
		key := c.redeem(strings.TrimPrefix(c.arrive(minimal(ltitest.Instructor(1), link), "/lms"), "ticket="))
		return decoded[identity](t, c.call("GET /api/me", key, "")).Course
	}
	c.teach(1)
	withContext, _ := c.study(1, 1) // its context's id is also "1"
	first := courseOf("1")
	studied, pass, _ := strings.Cut(c.arrive(minimal(ltitest.Learner(1), "1"), "/course"), "~")
	if studied != first || pass == "" || courseOf("1") != first || courseOf("2") == first || withContext == first {
		t.Errorf("the link's course is %s, its learner's %s and the context's %s", first, studied, withContext)
	}
	picking := minimal(ltitest.Instructor(1), "1")
	picking.DeepLinking = true
	c.isTold(picking, "enter.noContext")
}

func TestALinkReachesOnlyWhatItsCourseStillHas(t *testing.T) {
	c := newCampus(t, ltitest.Moodle)
	key := c.teach(1)
	homework, replay := c.assign(key), c.record(key)
	course, _ := c.study(1, 1)
	learner := func(course, link int) ltitest.Launch {
		return ltitest.Launch{User: ltitest.Learner(1), Course: course, Link: link}
	}

	// The second course is a copy of the first, before and after its instructor has opened it.
	copied := c.linkIn(2, lti.CustomAssignment, homework)
	c.isTold(learner(2, copied), "enter.otherCourse")
	c.isTold(ltitest.Launch{User: ltitest.Instructor(1), Course: 2, Link: copied}, "enter.otherCourse")
	c.isTold(learner(2, copied), "enter.otherCourse")
	c.isTold(learner(2, c.linkIn(2, lti.CustomReplay, replay)), "enter.otherCourse")
	if fragment := c.arrive(learner(2, c.linkIn(2, lti.CustomCourse, course)), "/course"); strings.HasPrefix(fragment, course) {
		t.Error("a copied link led to the old course")
	}
	c.call("GET /api/assignments/"+homework+"/results", c.teach(2), "").isRefusal(t, 404, refusal.NotFound)

	watch := learner(1, c.linkIn(1, lti.CustomReplay, replay))
	renewed := decoded[item](t, c.call("PATCH /api/library/"+replay, key, `{"link":"renew"}`))
	given, _, _ := strings.Cut(c.arrive(watch, "/replay"), "~")
	if given == renewed.ReplayKey || c.call("GET /api/recordings/"+given, "", "").status != http.StatusOK {
		t.Errorf("%s is not a students' key that works", given)
	}
	c.call("PATCH /api/library/"+replay, key, `{"link":"withdraw"}`)
	c.isTold(watch, "enter.replayWithdrawn")
	c.call("DELETE /api/assignments/"+homework, key, "")
	c.isTold(learner(1, c.linkIn(1, lti.CustomAssignment, homework)), "enter.assignmentDeleted")
	decoded[any](t, c.call("DELETE /api/courses/"+course, key, ""))
	c.isTold(learner(1, 0), "enter.courseDeleted")

	me := decoded[struct{ ID string }](t, c.call("GET /api/me", c.teach(1), ""))
	decoded[any](t, c.call("DELETE /api/teachers/"+me.ID, hostKey, ""))
	c.isTold(ltitest.Launch{User: ltitest.Instructor(2)}, "enter.accountRemoved")
	c.study(1, 1)
}

func TestThePickerAnswersAsThePlatformAsked(t *testing.T) {
	c := newCampus(t, ltitest.Moodle)
	key, other := c.teach(1), c.teach(2)
	homework, replay := c.assign(key), c.record(key)
	open := func(claims map[string]any) func(key, choices string) reply {
		asked := must(url.ParseQuery(c.arrive(ltitest.Launch{User: ltitest.Instructor(1), DeepLinking: true, Claims: claims}, "/picker")))
		return func(key, choices string) reply {
			return c.call("POST /api/deep-links", key, fmt.Sprintf(`{"request":%q,"choices":[%s]}`, asked.Get("request"), choices))
		}
	}
	post := func(r reply) string {
		answer := decoded[struct{ URL, JWT string }](t, r)
		return must(ltitest.NewBrowser().Submit(ltitest.Form{Action: answer.URL, Fields: url.Values{"JWT": {answer.JWT}}})).Body
	}
	if page := post(open(nil)(key, "")); !strings.Contains(page, "Nothing was added") {
		t.Errorf("cancelling gave %s", page)
	}
	answer := open(nil)
	answer(other, "{}").isRefusal(t, 404, refusal.NotFound)
	answer(key, fmt.Sprintf(`{"assignment":%q}`, c.assign(other))).isRefusal(t, 404, refusal.NotFound)
	post(answer(key, fmt.Sprintf(`{"assignment":%q},{"replay":%q},{},{"scored":true}`, homework, replay)))
	added := c.lms.Links()
	if len(added) != 4 || len(c.lms.Refusals()) > 0 {
		t.Fatalf("the LMS has %+v, and refused %v", added, c.lms.Refusals())
	}
	var pass string
	for k, path := range []string{"/homework", "/replay", "/course", "/course"} {
		_, pass, _ = strings.Cut(c.arrive(ltitest.Launch{User: ltitest.Learner(1), Link: added[k].ID}, path), "~")
		if (added[k].LineItem != nil) != slices.Contains([]int{0, 3}, k) {
			t.Fatalf("link %d has the column %+v", k, added[k].LineItem)
		}
	}
	c.call("POST /api/assignments/"+homework+"/join", "", fmt.Sprintf(`{"learner":%q}`, pass))
	results := decoded[struct{ Students []struct{ OutOf float64 } }](t, c.call("GET /api/assignments/"+homework+"/results", key, ""))
	if outOf := results.Students[0].OutOf; added[0].LineItem.ScoreMaximum != outOf {
		t.Errorf("the column is %+v, and the homework out of %v", added[0].LineItem, outOf)
	}

	accepting := func(kind string) map[string]any {
		return map[string]any{ltitest.DeepLinkingClaim + "deep_linking_settings": map[string]any{
			"deep_link_return_url": c.lms.URL, "accept_types": []string{kind}, "accept_multiple": false,
		}}
	}
	open(accepting("ltiResourceLink"))(key, "{},{}").isRefusal(t, 400, refusal.OutOfRange)
	c.isTold(ltitest.Launch{User: ltitest.Instructor(1), DeepLinking: true, Claims: accepting("file")}, "picker.takesNoLinks")
}
