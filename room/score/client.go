package score

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	scopeReadLineItems = lti.ScopeLineItem + ".readonly"
	// maxCalls is how many calls one node has under way to one LMS, for all of its courses.
	maxCalls = 16
)

// usefulScopes returns those that a token is asked for. Canvas refuses a request that names any which it has not granted.
func usefulScopes(granted []string) (scopes []string) {
	for _, choices := range [][]string{{lti.ScopeLineItem, scopeReadLineItems}, {lti.ScopeScore}} {
		if k := slices.IndexFunc(choices, func(scope string) bool { return slices.Contains(granted, scope) }); k >= 0 {
			scopes = append(scopes, choices[k])
		}
	}
	return scopes
}

// client calls one LMS. Whatever is the LMS's doing it reports as a *failure. It is safe for concurrent use.
type client struct {
	platform lti.Platform
	tool     *lti.Tool
	web      *http.Client
	calls    chan struct{}
	// asked is the LMS's last Retry-After, which holds for all of its courses.
	asked atomic.Pointer[failure]

	mu      sync.Mutex               // guards the fields below, and lets all who need a token share a request
	tokens  map[string]*oauth2.Token // by their scopes
	fetched time.Time
}

// clientFor keeps a platform's tokens for as long as its registration stays the same.
func (q *Queue) clientFor(ctx context.Context, platformID string) (*client, error) {
	platform, err := q.tool.Platform(ctx, platformID)
	if errors.Is(err, lti.ErrNoPlatform) {
		return nil, &failure{Reason: i18n.New("scores.noPlatform"), isGeneral: true}
	} else if err != nil {
		return nil, err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if c := q.clients[platformID]; c == nil || !reflect.DeepEqual(c.platform.Registration, platform.Registration) {
		web := *platform.Client()
		web.CheckRedirect = keepMethod
		q.clients[platformID] = &client{platform: platform, tool: q.tool, web: &web, calls: make(chan struct{}, maxCalls), tokens: map[string]*oauth2.Token{}}
	}
	return q.clients[platformID], nil
}

// keepMethod does not follow a redirect that turns a POST into a GET, since a login page would then pass for success.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	if next.Method != earlier[0].Method || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

// token returns an access token other than the spent one.
func (c *client) token(ctx context.Context, scopes []string, spent string) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if asked := c.asked.Load(); asked != nil && time.Now().Before(asked.Next) {
		return "", &failure{Reason: asked.Reason, isGeneral: true, leastWait: time.Until(asked.Next)}
	}
	key := strings.Join(scopes, " ")
	if token := c.tokens[key]; token.Valid() && token.AccessToken != spent {
		return token.AccessToken, nil
	}
	delete(c.tokens, key)
	token, err := c.fetchToken(ctx, scopes)
	if err != nil {
		return "", err
	}
	c.tokens[key], c.fetched = token, time.Now()
	return token.AccessToken, nil
}

func (c *client) fetchToken(ctx context.Context, scopes []string) (*oauth2.Token, error) {
	assertion, err := c.tool.ClientAssertion(ctx, c.platform)
	if err != nil {
		return nil, err
	}
	config := clientcredentials.Config{TokenURL: c.platform.TokenURL, Scopes: scopes, AuthStyle: oauth2.AuthStyleInParams, EndpointParams: url.Values{
		"client_assertion_type": {"urn:ietf:params:oauth:client-assertion-type:jwt-bearer"}, "client_assertion": {assertion},
	}}
	token, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, c.web))
	if err == nil {
		return token, nil
	}
	f := unanswered(err)
	if answer, isAnswer := errors.AsType[*oauth2.RetrieveError](err); isAnswer {
		f = c.heed(failureOf(answer.Response, answer.Body, ""))
	}
	return nil, &failure{Reason: i18n.New("scores.noToken", "cause", f.Reason), isGeneral: true, leastWait: f.leastWait}
}

func (c *client) heed(f *failure) *failure {
	if f.leastWait > 0 {
		c.asked.Store(&failure{Reason: f.Reason, Next: time.Now().Add(f.leastWait)})
	}
	return f
}

// unanswered words an error from calling the LMS. The error's own text has addresses that mean nothing to a teacher.
func unanswered(err error) *failure {
	if refused, isRefused := errors.AsType[*refusal.Error](err); isRefused {
		return &failure{Reason: i18n.New("scores.notRegistered", "origin", refused.Values["origin"]), isGeneral: true}
	}
	if os.IsTimeout(err) {
		return &failure{Reason: i18n.New("scores.tooSlow")}
	}
	return &failure{Reason: i18n.New("scores.unreachable")}
}

// request is a GET, or with a body a POST.
type request struct {
	address, mediaType string
	scopes             []string
	body               any
	subject            string // whom it is about, if anyone
}

// call asks once more with a new token if the LMS no longer takes the old one.
func (c *client) call(ctx context.Context, r request) (http.Header, []byte, error) {
	for spent := ""; ; {
		token, err := c.token(ctx, r.scopes, spent)
		if err != nil {
			return nil, nil, err
		}
		header, body, f := c.callWith(ctx, r, token)
		if f == nil {
			return header, body, nil
		}
		if spent != "" || !c.blamesToken(f) {
			return nil, nil, c.heed(f)
		}
		spent = token
	}
}

// blamesToken allows for Open edX, which answers a dead token with 403. Others mean one learner by that, so a new token is not blamed.
func (c *client) blamesToken(f *failure) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return f.status == http.StatusUnauthorized || f.status == http.StatusForbidden && time.Since(c.fetched) > time.Minute
}

func (c *client) callWith(ctx context.Context, r request, token string) (http.Header, []byte, *failure) {
	method, typeHeader, content := http.MethodGet, "Accept", []byte(nil)
	if r.body != nil {
		method, typeHeader = http.MethodPost, "Content-Type"
		content, _ = json.Marshal(r.body) // it holds only text, numbers and flags
	}
	outgoing, err := http.NewRequestWithContext(ctx, method, r.address, bytes.NewReader(content))
	if err != nil {
		return nil, nil, badAddress(r.address)
	}
	outgoing.Header.Set(typeHeader, r.mediaType)
	outgoing.Header.Set("Authorization", "Bearer "+token)
	c.calls <- struct{}{}
	defer func() { <-c.calls }()
	response, err := c.web.Do(outgoing)
	if err != nil {
		return nil, nil, unanswered(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode/100 != 2:
		return nil, nil, failureOf(response, body, r.subject)
	case err != nil:
		return nil, nil, unanswered(err)
	case isWebPage(body):
		return nil, nil, &failure{Reason: i18n.New("scores.oddAnswer")}
	}
	return response.Header, body, nil
}

// isWebPage catches a proxy that shows its notice of maintenance with the status 200.
func isWebPage(body []byte) bool {
	start := strings.ToLower(string(bytes.TrimSpace(body[:min(len(body), 100)])))
	return strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html")
}

func badAddress(address string) *failure {
	return &failure{Reason: i18n.New("scores.badAddress", "url", i18n.Clip(address)), IsRefusal: true, isGeneral: true}
}
