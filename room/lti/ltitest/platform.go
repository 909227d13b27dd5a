// Package ltitest is an LTI 1.3 platform on loopback, for tests. It behaves as Moodle's or Canvas's source does, and is
// strict where they are. It shares no code with the tool, so that a mistake in one does not hide the same in the other.
package ltitest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// Manner names the LMS that a platform imitates.
type Manner string

// The manners.
const (
	Moodle Manner = "moodle"
	Canvas Manner = "canvas"
)

// State says how a platform answers.
type State string

// A platform that is Down answers 503. One that is Hanging answers nothing until its state changes.
const (
	Up      State = "up"
	Down    State = "down"
	Hanging State = "hanging"
)

// Endpoint names a part of the protocol, whose address differs between the manners.
type Endpoint int

// The endpoints.
const (
	Authorization Endpoint = iota
	Keys
	Token
	LineItems
	OneLineItem
	Scores
	DeepLinkReturn
	Configuration
	Registering
)

// Platform is a running LMS with room for one tool. It is safe for concurrent use.
type Platform struct {
	// URL is the address of the courses and their line items. Its host is localhost, which a browser holds to be another site than 127.0.0.1.
	URL string

	manner Manner
	// Canvas's cloud has three hosts: the school's, the issuer's and the one that signs people in. Moodle has one.
	issuer, signOnURL      string
	clientID, deploymentID string
	servers                []*httptest.Server

	mu                  sync.Mutex // guards all that follows
	state               State
	stateChanged        chan struct{}
	tool                tool
	withholdsDeployment bool
	keyNumber           int
	hints               map[string]Launch
	accessTokens        map[string][]string
	oneUse              map[string]bool // registration tokens and the secrets of deep linking's return addresses
	graded              map[string]User // by subject
	links               []Link
	columns             []*Column
	lastID              int
	calls               map[Endpoint]int
	refusals            []string
}

// Start starts a platform, which the caller must close.
func Start(manner Manner) *Platform {
	p := &Platform{
		manner: manner, state: Up, stateChanged: make(chan struct{}),
		hints: map[string]Launch{}, accessTokens: map[string][]string{}, oneUse: map[string]bool{}, calls: map[Endpoint]int{}, graded: map[string]User{},
	}
	routes := p.routes()
	listen := func() string {
		server := httptest.NewServer(routes)
		p.servers = append(p.servers, server)
		return strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	}
	p.URL = listen()
	p.issuer, p.signOnURL, p.clientID, p.deploymentID = p.URL, p.URL, "Xk3vT9qLm2RbW7d", "1"
	if manner == Canvas {
		p.issuer, p.signOnURL, p.clientID, p.deploymentID = listen(), listen(), "10000000000042", "7:"+opaque("account")
	}
	return p
}

// Close stops the platform.
func (p *Platform) Close() {
	p.SetState(Down)
	for _, server := range p.servers {
		server.Close()
	}
	toolClient.CloseIdleConnections()
}

// byManner picks Moodle's or Canvas's form of something.
func byManner[T any](p *Platform, moodle, canvas T) T {
	if p.manner == Canvas {
		return canvas
	}
	return moodle
}

func (p *Platform) path(endpoint Endpoint) string {
	paths := map[Endpoint][2]string{
		Authorization:  {"/mod/lti/auth.php", "/api/lti/authorize_redirect"},
		Keys:           {"/mod/lti/certs.php", "/api/lti/security/jwks"},
		Token:          {"/mod/lti/token.php", "/login/oauth2/token"},
		LineItems:      {"/mod/lti/services.php/{course}/lineitems", "/api/lti/courses/{course}/line_items"},
		OneLineItem:    {"/mod/lti/services.php/{course}/lineitems/{item}/lineitem", "/api/lti/courses/{course}/line_items/{item}"},
		Scores:         {"/mod/lti/services.php/{course}/lineitems/{item}/lineitem/scores", "/api/lti/courses/{course}/line_items/{item}/scores"},
		DeepLinkReturn: {"/mod/lti/contentitem_return.php", "/courses/deep_linking_response"},
		Configuration:  {"/mod/lti/openid-configuration.php", "/api/lti/security/openid-configuration"},
		Registering:    {"/mod/lti/openid-registration.php", "/api/lti/registrations"},
	}[endpoint]
	return byManner(p, paths[0], paths[1])
}

func (p *Platform) routes() http.Handler {
	mux := http.NewServeMux()
	serve := func(method string, endpoint Endpoint, handle func(http.ResponseWriter, *http.Request) error) {
		mux.HandleFunc(method+" "+p.path(endpoint), func(w http.ResponseWriter, r *http.Request) {
			p.locked(func() { p.calls[endpoint]++ })
			if !p.waitUntilUp(r) {
				http.Error(w, "The site is down for maintenance.", http.StatusServiceUnavailable)
			} else if err := handle(w, r); err != nil {
				p.refuse(w, r, endpoint, err)
			}
		})
	}
	serve("GET", Authorization, p.authorize)
	serve("POST", Authorization, p.authorize)
	serve("GET", Keys, p.publishKeys)
	serve("POST", Token, p.grantToken)
	serve("GET", LineItems, p.listLineItems)
	serve("POST", LineItems, p.createLineItem)
	serve("GET", OneLineItem, p.showLineItem)
	serve("POST", Scores, p.acceptScore)
	serve("POST", DeepLinkReturn, p.acceptLinks)
	serve("GET", Configuration, p.publishConfiguration)
	serve("POST", Registering, p.register)
	p.routePages(mux)
	return mux
}

func (p *Platform) locked(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

// SetState takes the protocol's endpoints down, makes them hang or brings them back.
func (p *Platform) SetState(state State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.stateChanged)
	p.state, p.stateChanged = state, make(chan struct{})
}

func (p *Platform) waitUntilUp(r *http.Request) bool {
	for {
		p.mu.Lock()
		state, changed := p.state, p.stateChanged
		p.mu.Unlock()
		if state != Hanging {
			return state == Up
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return false
		}
	}
}

// Calls counts the requests to an endpoint, answered or not.
func (p *Platform) Calls(endpoint Endpoint) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.calls[endpoint]
}

// Refusals lists each request that the platform has refused, with the reason. A tool that is right causes none.
func (p *Platform) Refusals() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]string{}, p.refusals...)
}

// statusError is a refusal with a status other than 400.
type statusError struct {
	status int
	reason string
}

func (e statusError) Error() string { return e.reason }

func (p *Platform) noteRefusal(r *http.Request, err error) {
	p.locked(func() { p.refusals = append(p.refusals, fmt.Sprintf("%s %s: %v", r.Method, r.URL.Path, err)) })
}

// refuse answers in the shape that each LMS gives its errors.
func (p *Platform) refuse(w http.ResponseWriter, r *http.Request, endpoint Endpoint, err error) {
	p.noteRefusal(r, err)
	known, _ := errors.AsType[statusError](err)
	status := cmp.Or(known.status, http.StatusBadRequest)
	body := byManner(p,
		object{"status": status, "reason": err.Error()},
		object{"errors": object{"type": strings.ReplaceAll(strings.ToLower(http.StatusText(status)), " ", "_"), "message": err.Error()}})
	if endpoint == Token {
		body = object{"error": err.Error()}
	}
	writeJSON(w, status, "application/json", body)
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, mediaType string, body any) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller may have gone
}

func mediaTypeOf(r *http.Request) string {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return mediaType
}
