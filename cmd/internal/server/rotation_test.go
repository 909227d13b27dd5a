package server

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chalknet/chalknet/room/lti/ltitest"
)

func TestLaunchesAndDeepLinksGoOnWhenBothSidesRotateTheirKeys(t *testing.T) {
	for _, manner := range []ltitest.Manner{ltitest.Moodle, ltitest.Canvas} {
		c := newCampus(t, manner)
		key := c.teach(1)
		homework := c.assign(key)

		c.lms.RotateKey()
		decoded[any](t, c.call("POST /api/lti-keys", hostKey, "{}"))
		asked := must(url.ParseQuery(c.arrive(ltitest.Launch{User: ltitest.Instructor(1), DeepLinking: true}, "/picker")))
		choice := fmt.Sprintf(`{"request":%q,"choices":[{"assignment":%q}]}`, asked.Get("request"), homework)
		answer := decoded[struct{ URL, JWT string }](t, c.call("POST /api/deep-links", key, choice))
		must(ltitest.NewBrowser().Submit(ltitest.Form{Action: answer.URL, Fields: url.Values{"JWT": {answer.JWT}}}))
		links := c.lms.Links()
		if len(links) != 1 || len(c.lms.Refusals()) > 0 {
			t.Fatalf("%s has the links %+v, and refused %q", manner, links, c.lms.Refusals())
		}
		c.arrive(ltitest.Launch{User: ltitest.Learner(1), Link: links[0].ID}, "/homework")
		if fetches := c.lms.Calls(ltitest.Keys); fetches != 2 {
			t.Errorf("%s's two keys took %d fetches", manner, fetches)
		}
		if manner == ltitest.Canvas {
			c.isTold(ltitest.Launch{User: ltitest.Visitor}, "lti.noSubject")
		}
	}
}
