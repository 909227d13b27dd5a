package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/lti/ltitest"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/score"
)

// lmsCourse is a course of a registered LMS, with one piece of homework.
type lmsCourse struct {
	lms *ltitest.Platform
	// signIn is its instructor's, and path is the homework's.
	signIn, path string
	learner      ltitest.Launch
}

func (p *process) redeem(link string) string {
	var signIn struct{ Token string }
	p.call("POST", "/api/sign-ins", link[strings.LastIndex(link, "=")+1:], "", &signIn)
	return signIn.Token
}

func (p *process) expectSignedIn(token, name string) {
	p.t.Helper()
	var me struct{ Name string }
	if p.call("GET", "/api/me", token, "", &me); me.Name != name {
		p.t.Errorf("%s is signed in as %q", name, me.Name)
	}
}

// launchThrough logs in on the first node, launches on the second and is refused a replay on the third. It returns the fragment that it reaches.
func launchThrough(nodes []*process, lms *ltitest.Platform, launch ltitest.Launch) string {
	t, browser := nodes[0].t, ltitest.NewBrowser()
	submit := func(node *process, path string, form ltitest.Form) ltitest.Page {
		form.Action = "http://" + node.address + path
		return must(browser.Submit(form))
	}
	signed := must(submit(nodes[0], "/lti/login", lms.Login(launch)).Form())
	page, replayed := submit(nodes[1], "/lti/launch", signed), submit(nodes[2], "/lti/launch", signed)
	if page.Status != http.StatusOK || replayed.Status != http.StatusUnauthorized || !strings.Contains(replayed.Body, "already been used") {
		t.Fatalf("the launch of %s got %d at %s, and its replay %d", launch.User, page.Status, page.URL, replayed.Status)
	}
	return page.URL.Fragment
}

// newLMSCourse takes each step on another of three nodes, which may all be one server.
func newLMSCourse(nodes []*process, publicURL string) (c lmsCourse) {
	c.lms = ltitest.Start(ltitest.Canvas)
	nodes[0].t.Cleanup(c.lms.Close)
	nodes[2].call("POST", "/api/platforms", nodes[2].hostKey(), string(must(json.Marshal(c.lms.Install(publicURL)))), new(any))
	c.signIn = nodes[2].redeem(launchThrough(nodes, c.lms, ltitest.Launch{User: ltitest.Instructor(1)}))
	var homework struct{ ID string }
	nodes[0].call("POST", "/api/assignments", c.signIn, `{"lesson":{"version":2,"scenes":[
		{"panels":[],"question":{"kind":"choice","text":"How many lines?","options":["One","Two"],"answer":1}}]}}`, &homework)
	c.path = "/api/assignments/" + homework.ID
	c.learner = ltitest.Launch{User: ltitest.Learner(1), Link: c.lms.AddLink(ltitest.Link{
		Title: "Homework", Custom: map[string]string{lti.CustomAssignment: homework.ID}, LineItem: &ltitest.LineItem{ScoreMaximum: 10},
	})}
	return c
}

func (c lmsCourse) seat(nodes []*process) class {
	_, pass, _ := strings.Cut(launchThrough(nodes, c.lms, c.learner), "~")
	var own registry.OwnRoom
	nodes[2].call("POST", c.path+"/join", "", fmt.Sprintf(`{"learner":%q}`, pass), &own)
	return class{server: nodes[2], Code: own.Code}.as(own.Token)
}

func (c lmsCourse) answerInAnOutage(seat class) {
	c.lms.SetState(ltitest.Down)
	seat.order(fmt.Sprintf(`"type":"vote","question":%d,"choice":1`, seat.state().Question.ID))
	eventually(seat.server.t, "the instructor sees the score fail", func() bool {
		var status score.Status
		seat.server.call("GET", c.path+"/scores", c.signIn, "", &status)
		return status.Waiting == 1 && len(status.Work[0].Failures) == 1
	})
}

func (c lmsCourse) awaitScore(t *testing.T) {
	t.Helper()
	eventually(t, "the score arrives", func() bool { return c.lms.Gradebook()[0].Grades[c.learner.User].Points != nil })
	columns := c.lms.Gradebook()
	if points := *columns[0].Grades[c.learner.User].Points; points != 10 || len(columns) != 1 || len(c.lms.Refusals()) > 0 {
		t.Errorf("the LMS has %v points in the first of %d columns, and refused %v", points, len(columns), c.lms.Refusals())
	}
}

// checkTeachersAndAnLMS needs a cluster that runs no room, and leaves it short of a node.
func (k *cluster) checkTeachersAndAnLMS() {
	var invitation struct{ URL string }
	k.nodes[0].call("POST", "/api/teachers", clusterKey, `{"name":"Teacher 1"}`, &invitation)
	k.nodes[2].expectSignedIn(k.nodes[1].redeem(invitation.URL), "Teacher 1")

	c := newLMSCourse(k.nodes, "http://"+k.address)
	k.nodes[1].expectSignedIn(c.signIn, "Instructor 1")
	phone := c.seat(k.nodes)
	slices.Reverse(k.nodes)
	if laptop := c.seat(k.nodes); laptop.Code != phone.Code {
		k.t.Errorf("one learner has the rooms %s and %s", phone.Code, laptop.Code)
	}
	c.answerInAnOutage(phone)
	owner, _ := k.roles()
	owner.kill()
	c.lms.SetState(ltitest.Up)
	c.awaitScore(k.t)
}
