package server

import (
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/lti/ltitest"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/sqlite"
)

var firstInstructor = ltitest.Launch{User: ltitest.Instructor(1)}

func startPlatform(t *testing.T, manner ltitest.Manner) *ltitest.Platform {
	t.Helper()
	p := ltitest.Start(manner)
	t.Cleanup(p.Close)
	return p
}

func (h host) registerByHand(registration any) reply {
	return h.call("POST /api/platforms", hostKey, string(must(json.Marshal(registration))))
}

func (h host) platforms() platformList {
	return decoded[platformList](h.t, h.call("GET /api/platforms", hostKey, ""))
}

func expectEntered(t *testing.T, page ltitest.Page) {
	t.Helper()
	if !strings.HasPrefix(page.URL.Fragment, "ticket=") {
		t.Errorf("the launch ended at %s with %d: %s", page.URL, page.Status, mainOf(page.Body))
	}
}

func expectLaunchPage(t *testing.T, page ltitest.Page, status int, cause string) {
	t.Helper()
	policy := page.Header.Get("Content-Security-Policy")
	if page.Status != status || !strings.Contains(mainOf(page.Body), cause) || policy == "" || strings.Contains(policy, "frame-ancestors") {
		t.Errorf("want a page for a frame with %d and %q, got %d: %s", status, cause, page.Status, mainOf(page.Body))
	}
}

func mainOf(page string) string {
	_, main, _ := strings.Cut(page, "<main>")
	main, _, _ = strings.Cut(main, "</main>")
	return html.UnescapeString(main)
}

func TestEachBadLaunchGetsAPageThatNamesTheCause(t *testing.T) {
	h, p := newHost(t), startPlatform(t, ltitest.Moodle)
	registration := p.Install(h.URL)
	expectLaunchPage(t, must(ltitest.NewBrowser().Submit(p.Login(firstInstructor))), 403, "is not registered")
	decoded[any](t, h.registerByHand(registration))
	for fault, cause := range map[ltitest.Fault]string{
		ltitest.Forged: "signature does not match", ltitest.UnknownKey: "signature does not match", ltitest.Unsigned: "needs RS256",
		ltitest.Expired: "has expired", ltitest.WrongIssuer: "issuer is", ltitest.WrongAudience: "audience is", ltitest.WrongNonce: "nonce belongs",
	} {
		expectLaunchPage(t, must(p.Launch(ltitest.Launch{User: ltitest.Instructor(1), Fault: fault})), 401, cause)
	}
	const claim = ltitest.Claim
	for _, c := range []struct {
		name   string
		value  any
		status int
		cause  string
	}{
		{"azp", "another", 401, "azp"},
		{"aud", []string{registration.ClientID, "another"}, 401, "azp"},
		{"exp", nil, 400, "“exp”"},
		{"exp", time.Now().Unix() - 60, 401, "has expired"},
		{"iat", time.Now().Unix() + 3600, 401, "in the future"},
		{"nonce", nil, 401, "nonce"},
		{"sub", nil, 403, "no subject"},
		{claim + "version", "<b>1.1", 400, "version “<b>1.1”"},
		{claim + "message_type", "LtiSubmissionReviewRequest", 400, "message type"},
		{claim + "message_type", lti.DeepLinkingRequest, 400, "deep_link_return_url"},
		{claim + "deployment_id", "2", 403, "deployment “2”"},
		{claim + "target_link_uri", p.URL, 400, "not on this server"},
		{claim + "resource_link", nil, 400, "resource_link"},
		{claim + "roles", "Instructor", 400, "roles"},
		{claim + "roles", nil, 400, "roles"},
		{"exp", time.Now().Unix() - 5, 0, ""},
		{"aud", []string{registration.ClientID}, 0, ""},
		{claim + "custom", []string{}, 0, ""},
		{claim + "custom", map[string]any{"number": 1, "nothing": nil}, 0, ""},
	} {
		page := must(p.Launch(ltitest.Launch{User: ltitest.Instructor(1), Claims: map[string]any{c.name: c.value}}))
		if c.status == 0 {
			expectEntered(t, page)
		} else if expectLaunchPage(t, page, c.status, c.cause); strings.Contains(page.Body, "<b>") {
			t.Error("the platform's text became markup")
		}
	}
	login := p.Login(firstInstructor)
	login.Fields.Set("login_hint", "somebody else")
	browser := ltitest.NewBrowser()
	expectLaunchPage(t, must(browser.Submit(must(must(browser.Submit(login)).Form()))), 401, "access_denied")
	expectLaunchPage(t, must(browser.Open(h.URL+"/lti/launch")), 400, "link in your course")

	moved := registration // no keys are cached for the new address
	moved.JWKSURL += "?moved"
	decoded[any](t, h.registerByHand(moved))
	form := must(p.Authorize(browser, firstInstructor))
	p.SetState(ltitest.Down)
	expectLaunchPage(t, must(browser.Submit(form)), 503, "keys could not be fetched")
	p.SetState(ltitest.Up)
	expectEntered(t, must(browser.Submit(form)))
	if all := h.platforms(); len(all.Platforms) != 1 || all.Platforms[0].LastRefusal == nil || all.Keys != nil {
		t.Errorf("got %+v", all)
	}
}

func TestALaunchWorksOnceInItsOwnBrowserOnAnyNode(t *testing.T) {
	var first Config
	store := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "shared.db")))
	defer store.Close()
	h := newHost(t, func(c *Config) {
		c.PublicURL, c.LTI = c.Addresses()[0]+"/chalk", lti.NewTool(store)
		first = *c
	})
	p := startPlatform(t, ltitest.Canvas)
	second := first
	second.LTI = lti.NewTool(store)
	node := New(second)
	other := httptest.NewServer(node)
	defer node.Close()
	defer other.Close()
	registration := p.Install(first.PublicURL)
	decoded[any](t, h.registerByHand(registration))
	registration.ClientID, registration.DeploymentIDs = "another school's", []string{"theirs"}
	decoded[any](t, h.registerByHand(registration))

	// These tabs have all begun before any ends. Their logins are by GET, and only the deployment tells the client.
	browser, forms := ltitest.NewBrowser(), make([]ltitest.Form, 8)
	for k := range forms {
		login := p.Login(firstInstructor)
		login.Fields.Del("client_id")
		forms[k] = must(must(browser.Open(login.Action + "?" + login.Fields.Encode())).Form())
	}
	expectLaunchPage(t, must(ltitest.NewBrowser().Submit(forms[0])), 401, "does not belong to this browser")
	for state, cause := range map[string]string{"": "state is missing", forms[1].Fields.Get("state"): "nonce belongs"} {
		mixed := ltitest.Form{Action: forms[0].Action, Fields: url.Values{"state": {state}, "id_token": forms[0].Fields["id_token"]}}
		expectLaunchPage(t, must(browser.Submit(mixed)), 401, cause)
	}
	var tabs sync.WaitGroup
	for _, form := range forms {
		form.Action = other.URL + "/chalk/lti/launch"
		tabs.Go(func() { expectEntered(t, must(browser.Submit(form))) })
	}
	tabs.Wait()
	expectLaunchPage(t, must(browser.Submit(forms[0])), 401, "already been used")
	if fetches := p.Calls(ltitest.Keys); fetches != 2 {
		t.Errorf("two nodes fetched the keys %d times", fetches)
	}

	// Without cookies the proof comes in a form, which only the launch page may send.
	const formType = "application/x-www-form-urlencoded"
	kept := h.call("POST /lti/login", "", p.Login(firstInstructor).Fields.Encode(), "Content-Type", formType, "Upgrade-Insecure-Requests", "1")
	var step frontend.LaunchStep
	must(0, json.Unmarshal(regexp.MustCompile(`id="step">(.*?)</script>`).FindSubmatch(kept.body)[1], &step))
	fields := must(must(browser.Open(step.Next)).Form()).Fields
	for _, c := range []struct {
		proof, origin string
		status        int
	}{{"", h.URL, 401}, {step.Proof, p.URL, 401}, {step.Proof, h.URL, 200}, {step.Proof, h.URL, 401}} {
		fields.Set("proof", c.proof)
		if got := h.call("POST /lti/launch", "", fields.Encode(), "Content-Type", formType, "Origin", c.origin); got.status != c.status {
			t.Errorf("%+v gave %d", c, got.status)
		}
	}
}

func TestARegistrationLinkWorksOnceAndCallsOnlyWhatTheHostNamed(t *testing.T) {
	h := newHost(t)
	linkFor := func(urls ...string) string {
		return decoded[lti.RegistrationLink](t, h.call("POST /api/platform-links", hostKey, string(must(json.Marshal(map[string]any{"urls": urls}))))).URL
	}
	open := func(address string) ltitest.Page { return must(ltitest.NewBrowser().Open(address)) }
	moodle, canvas := startPlatform(t, ltitest.Moodle), startPlatform(t, ltitest.Canvas)
	link := linkFor(moodle.URL + "/my/")
	expectLaunchPage(t, open(link), 400, "not been used up")
	expectLaunchPage(t, open(moodle.RegistrationURL(link[:len(link)-4])), 404, "not a registration link")
	expectLaunchPage(t, open(canvas.RegistrationURL(link)), 403, "made only for "+moodle.URL)
	if canvas.Calls(ltitest.Configuration) != 0 {
		t.Error("an LMS that the host had not named was called")
	}
	expectLaunchPage(t, open(moodle.RegistrationURL(link)), 200, "is registered")
	expectLaunchPage(t, open(moodle.RegistrationURL(link)), 410, "already been used")

	impostor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"issuer": moodle.URL})
	}))
	defer impostor.Close()
	expectLaunchPage(t, open(linkFor(impostor.URL)+"?openid_configuration="+impostor.URL), 403, "names the issuer")

	hosts := canvas.Registration()
	expectLaunchPage(t, open(canvas.RegistrationURL(linkFor(hosts.Issuer, hosts.AuthURL))), 403, "uses "+canvas.URL)
	canvas.WithholdDeployment()
	expectLaunchPage(t, open(canvas.RegistrationURL(linkFor(canvas.URL, hosts.Issuer, hosts.AuthURL))), 200, "accept its deployment")
	must(canvas.Launch(ltitest.Launch{User: ltitest.Instructor(1), Fault: ltitest.Forged, Claims: map[string]any{ltitest.Claim + "deployment_id": "forged"}}))
	for range 2 {
		expectLaunchPage(t, must(canvas.Launch(firstInstructor)), 403, hosts.DeploymentIDs[0])
	}
	listed := h.platforms().Platforms[1]
	if len(listed.Waiting) != 1 || listed.Waiting[0].Course != "Course 1" || !slices.Equal(listed.ServiceURLs, hosts.ServiceURLs) {
		t.Fatalf("got %+v", listed)
	}
	decoded[any](t, h.call("POST /api/platforms/"+listed.ID+"/deployments", hostKey, `{"id":"`+listed.Waiting[0].ID+`"}`))
	signIn := func(p *ltitest.Platform) string {
		ticket := strings.TrimPrefix(must(p.Launch(firstInstructor)).URL.Fragment, "ticket=")
		return decoded[struct{ Token string }](t, h.call("POST /api/sign-ins", ticket, "")).Token
	}
	fromMoodle, fromCanvas := signIn(moodle), signIn(canvas)
	// Even an instructor whose course has been deleted goes with their platform.
	decoded[any](t, h.call("DELETE /api/courses/"+decoded[identity](t, h.call("GET /api/me", fromCanvas, "")).Course, fromCanvas, ""))
	decoded[any](t, h.call("DELETE /api/platforms/"+listed.ID, hostKey, ""))
	decoded[any](t, h.call("GET /api/me", fromMoodle, ""))
	h.call("GET /api/me", fromCanvas, "").isRefusal(t, http.StatusUnauthorized, refusal.Unauthorized)
	if refusals := slices.Concat(moodle.Refusals(), canvas.Refusals()); len(refusals) > 0 {
		t.Error(refusals)
	}
}

func TestTheHostKeepsTheListOfPlatformsAndRotatesTheKey(t *testing.T) {
	var tool *lti.Tool
	h := newHost(t, func(c *Config) { tool = c.LTI })
	good := ltitest.Registration{Issuer: h.URL, ClientID: " pasted\n", DeploymentIDs: []string{"1"}, AuthURL: h.URL, TokenURL: h.URL, JWKSURL: h.URL}
	for field, spoil := range map[string]func(*ltitest.Registration){
		"clientId":      func(r *ltitest.Registration) { r.ClientID = " " },
		"deploymentIds": func(r *ltitest.Registration) { r.DeploymentIDs = nil },
		"jwksUrl":       func(r *ltitest.Registration) { r.JWKSURL = "http://lms.invalid/keys" },
		"authUrl":       func(r *ltitest.Registration) { r.AuthURL = "javascript:void(0)" },
	} {
		bad := good
		spoil(&bad)
		if got := h.registerByHand(bad); got.status != http.StatusBadRequest || !strings.Contains(string(got.body), field) {
			t.Errorf("a bad %s gave %d %s", field, got.status, got.body)
		}
	}
	decoded[any](t, h.registerByHand(good))
	good.DeploymentIDs = []string{"2"}
	stored := decoded[lti.Platform](t, h.registerByHand(good))
	if stored.ClientID != "pasted" || !slices.Equal(stored.DeploymentIDs, []string{"1", "2"}) || len(h.platforms().Platforms) != 1 {
		t.Errorf("got %+v", stored)
	}
	put := func() reply {
		return h.call("PUT /api/platforms/"+stored.ID, hostKey, string(must(json.Marshal(stored))))
	}
	stored.DeploymentIDs = []string{"2"}
	if edited := decoded[lti.Platform](t, put()); len(edited.DeploymentIDs) != 1 {
		t.Errorf("got %+v", edited)
	}
	stored.ClientID = "another"
	put().isRefusal(t, http.StatusBadRequest, refusal.Malformed)
	decoded[any](t, h.call("DELETE /api/platforms/"+stored.ID, hostKey, ""))
	put().isRefusal(t, http.StatusNotFound, refusal.NotFound)

	published := func() jose.JSONWebKeySet { return decoded[jose.JSONWebKeySet](t, h.call("GET /lti/jwks", "", "")) }
	sign := func() *jose.JSONWebSignature {
		return must(jose.ParseSignedCompact(must(tool.Sign(t.Context(), struct{}{})), []jose.SignatureAlgorithm{jose.RS256}))
	}
	cached, before := published(), sign()
	for range 2 { // the second press must not bring in a key that no platform has yet seen
		decoded[any](t, h.call("POST /api/lti-keys", hostKey, ""))
	}
	after, now := sign(), published()
	must(before.Verify(now))
	must(after.Verify(cached))
	isPrivate := func(key jose.JSONWebKey) bool { return !key.IsPublic() }
	if before.Signatures[0].Header.KeyID == after.Signatures[0].Header.KeyID || len(now.Keys) != 3 || slices.ContainsFunc(now.Keys, isPrivate) {
		t.Errorf("after a rotation %d keys are published", len(now.Keys))
	}

	answer := httptest.NewRecorder()
	h.Config.Handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://chalknet.invalid/lti/login", nil))
	expectLaunchPage(t, ltitest.Page{Status: answer.Code, Header: answer.Header(), Body: answer.Body.String()}, 503, "--public-url")
}
