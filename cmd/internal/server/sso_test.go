package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"html"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"golang.org/x/oauth2"

	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/signon"
)

type idClaims = map[string]any

// mockProvider keeps nothing: a code is the PKCE challenge and the ID token that it stands for.
type mockProvider struct {
	*httptest.Server
	key atomic.Pointer[ecdsa.PrivateKey]
	// elsewhere, once set, is where its token endpoint redirects to.
	elsewhere atomic.Pointer[string]
}

func newProviderKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func newMockProvider(t *testing.T) *mockProvider {
	t.Helper()
	p := &mockProvider{}
	p.key.Store(newProviderKey())
	// As with Google, the endpoints are on another host than the issuer.
	endpoints := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		challenge, token, _ := strings.Cut(r.FormValue("code"), " ")
		id, secret, _ := r.BasicAuth()
		var answer any = idClaims{"access_token": "access", "id_token": token}
		switch {
		case p.elsewhere.Load() != nil:
			http.Redirect(w, r, *p.elsewhere.Load(), http.StatusTemporaryRedirect)
		case r.URL.Path == "/keys":
			answer = jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: p.key.Load().Public()}}}
		case r.URL.Path == "/userinfo":
			answer = idClaims{"sub": "in a group", "name": "From userinfo", "groups": []string{"staff"}}
		case id != "chalknet" || secret != "secret" || challenge != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")):
			answer = idClaims{"error": "invalid_grant"}
		}
		must(0, json.NewEncoder(w).Encode(answer))
	}))
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		must(0, json.NewEncoder(w).Encode(idClaims{
			"issuer": "http://" + r.Host + "/", "authorization_endpoint": endpoints.URL + "/auth", "token_endpoint": endpoints.URL + "/token",
			"jwks_uri": endpoints.URL + "/keys", "userinfo_endpoint": endpoints.URL + "/userinfo",
			"id_token_signing_alg_values_supported": []string{"ES256"}, "scopes_supported": []string{"openid", "groups"},
		}))
	}))
	t.Cleanup(endpoints.Close)
	t.Cleanup(p.Close)
	return p
}

// node starts a server that uses the provider, on the store of another if one is given.
func (p *mockProvider) node(t *testing.T, store document.Store, teachers ...string) (host, *registry.Registry) {
	t.Helper()
	var rooms *registry.Registry
	h := newHost(t, func(config *Config) {
		if store != nil {
			config.Rooms.Close()
			config.Rooms = registry.New(store.(registry.Store), config.Log)
		}
		rooms = config.Rooms
		config.SignOn = signon.New(signon.Config{Issuer: p.URL, ClientID: "chalknet", ClientSecret: "secret", Teachers: must(signon.ParseRules(teachers))}, rooms.Documents(), config.Log)
	})
	h.Client().CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return h, rooms
}

// signOnAttempt is a browser that is at the provider's pages.
type signOnAttempt struct {
	cookie string
	asked  url.Values
}

func (h host) beginSignOn(cookie string) signOnAttempt {
	sent := h.call("GET /sso/login", "", "", "Cookie", cookie)
	cookie, _, _ = strings.Cut(sent.header.Get("Set-Cookie"), ";")
	return signOnAttempt{cookie, must(url.Parse(sent.header.Get("Location"))).Query()}
}

// code stands for a token of a named teacher, with some claims changed.
func (p *mockProvider) code(a signOnAttempt, key *ecdsa.PrivateKey, changes idClaims) string {
	claims := idClaims{
		"iss": p.URL + "/", "aud": "chalknet", "sub": "lecturer", "nonce": a.asked.Get("nonce"), "exp": time.Now().Add(time.Hour).Unix(),
		"name": "Lecturer", "email": "lecturer@example.edu", "email_verified": true,
	}
	maps.Copy(claims, changes)
	signer := must(jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, nil))
	return "code=" + a.asked.Get("code_challenge") + "+" + must(jwt.Signed(signer).Claims(claims).Serialize())
}

func (h host) finishSignOn(a signOnAttempt, answer string) reply {
	return h.call("GET /sso/callback?state="+a.asked.Get("state")+"&"+answer, "", "", "Cookie", a.cookie, "Accept", "text/html")
}

func (h host) signedOn(r reply) (key string, me identity) {
	h.t.Helper()
	_, ticket, _ := strings.Cut(r.header.Get("Location"), "/#ticket=")
	var answer struct{ Token string }
	if json.Unmarshal(h.call("POST /api/sign-ins", ticket, "").body, &answer) != nil || answer.Token == "" {
		h.t.Fatalf("no sign-in came of %d %s", r.status, r.body[max(len(r.body)-500, 0):])
	}
	return answer.Token, decoded[identity](h.t, h.call("GET /api/me", answer.Token, ""))
}

func (r reply) isSignOnPage(t *testing.T, status int, cause string) {
	t.Helper()
	_, page, _ := strings.Cut(html.UnescapeString(string(r.body)), "<main>")
	if r.status != status || !strings.Contains(page, cause) || !strings.Contains(page, "/sso/login") {
		t.Errorf("got %d %s, want %d and %q", r.status, page, status, cause)
	}
}

func TestABadSignOnGetsAPageThatNamesTheCauseAndStoresNothing(t *testing.T) {
	p := newMockProvider(t)
	h, rooms := p.node(t, nil, "lecturer@example.edu")
	a, key := h.beginSignOn(""), p.key.Load()
	stored := len(must(rooms.Documents().Documents(t.Context(), document.Server, "")))
	other, good := h.beginSignOn(""), p.code(a, key, nil)
	for _, each := range []struct {
		answer string
		status int
		cause  string
	}{
		{p.code(a, newProviderKey(), nil), 401, "may be forged"},
		{"code=" + a.asked.Get("code_challenge") + "+eyJhbGciOiJub25lIn0.e30.", 401, "may be forged"},
		{p.code(a, key, idClaims{"exp": time.Now().Add(-time.Minute).Unix()}), 410, "token has expired"},
		{p.code(a, key, idClaims{"nbf": time.Now().Add(time.Hour).Unix()}), 401, "not before"},
		{p.code(a, key, idClaims{"aud": "another"}), 401, "its audience"},
		{p.code(a, key, idClaims{"aud": []string{"chalknet", "another"}, "azp": "another"}), 401, "its audience"},
		{p.code(a, key, idClaims{"iss": "another"}), 401, "issuer is “another”"},
		{p.code(a, key, idClaims{"nonce": other.asked.Get("nonce")}), 401, "its nonce"},
		{p.code(a, key, idClaims{"sub": ""}), 401, "no subject"},
		{p.code(a, key, idClaims{"email_verified": false}), 401, "another person"},
		{p.code(a, key, idClaims{"sub": "in a group", "email_verified": false}), 403, "lecturer@example.edu is verified"},
		{p.code(a, key, idClaims{"sub": "in a group", "email": "stranger@example.edu"}), 403, "stranger@example.edu is not named"},
		{p.code(other, key, nil), 410, "invalid_grant"},
		{"error=access_denied&error_description=No+thanks", 403, "access_denied: No thanks"},
		{"", 400, "without a code"},
	} {
		h.finishSignOn(a, each.answer).isSignOnPage(t, each.status, each.cause)
	}
	h.finishSignOn(signOnAttempt{other.cookie, a.asked}, good).isSignOnPage(t, 401, "another browser")
	h.finishSignOn(signOnAttempt{"", a.asked}, good).isSignOnPage(t, 401, "another browser")
	for _, each := range []struct {
		purpose string
		status  int
		cause   string
	}{{"sign-on", 410, "over 15 minutes ago"}, {"another purpose", 400, "not begun on this server"}} {
		state := must(rooms.Seals.Seal(t.Context(), each.purpose, idClaims{}, -time.Second))
		h.finishSignOn(signOnAttempt{a.cookie, url.Values{"state": {state}}}, good).isSignOnPage(t, each.status, each.cause)
	}

	unregistered := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an unregistered host was called") }))
	defer unregistered.Close()
	p.elsewhere.Store(&unregistered.URL)
	h.finishSignOn(a, good).isSignOnPage(t, 403, unregistered.URL)
	p.Close()
	h.finishSignOn(a, good).isSignOnPage(t, 503, "cannot be reached")
	h.call("GET /sso/login", "", "", "Accept", "text/html").isSignOnPage(t, 503, "cannot be reached")
	if now := len(must(rooms.Documents().Documents(t.Context(), document.Server, ""))); now != stored {
		t.Errorf("the store went from %d documents to %d", stored, now)
	}
}

func TestASignOnEndsOnceOnAnyNodeAndGoesByItsSubject(t *testing.T) {
	p := newMockProvider(t)
	named := []string{"lecturer@example.edu", "new@example.edu", "group:staff", "claim:roles=Teacher"}
	h, rooms := p.node(t, nil, named...)
	second, _ := p.node(t, rooms.Documents(), named...)
	signOn := func(changes idClaims) reply {
		a := h.beginSignOn("")
		return second.finishSignOn(a, p.code(a, p.key.Load(), changes))
	}

	firstTab := h.beginSignOn("")
	secondTab := h.beginSignOn(firstTab.cookie)
	if scope := firstTab.asked.Get("scope"); scope != "openid email profile groups" || secondTab.cookie != firstTab.cookie {
		t.Errorf("asked for %q, with %s and then %s", scope, firstTab.cookie, secondTab.cookie)
	}
	oldKey, answer := p.key.Load(), p.code(firstTab, p.key.Load(), nil)
	_, lecturer := h.signedOn(second.finishSignOn(firstTab, answer))
	h.finishSignOn(firstTab, answer).isSignOnPage(t, 410, "already been used")
	p.key.Store(newProviderKey())
	second.finishSignOn(secondTab, p.code(secondTab, oldKey, nil)).isSignOnPage(t, 401, "may be forged")
	lecturerKey, moved := h.signedOn(second.finishSignOn(secondTab, p.code(secondTab, p.key.Load(), idClaims{"email": "new@example.edu", "name": "Senior lecturer"})))
	heirKey, heir := h.signedOn(signOn(idClaims{"sub": "the next holder of the address"}))
	_, member := h.signedOn(signOn(idClaims{"sub": "in a group", "name": nil, "email": nil}))
	if moved.ID != lecturer.ID || moved.Name != "Senior lecturer" || heir.ID == lecturer.ID || member.Name != "From userinfo" {
		t.Errorf("signed in %+v, %+v, %+v and %+v", lecturer, moved, heir, member)
	}

	h.call("DELETE /api/teachers/"+member.ID, hostKey, "")
	signOn(idClaims{"sub": "in a group"}).isSignOnPage(t, 403, "host has removed")

	class := decoded[links](t, h.call("POST /api/rooms", lecturerKey, "{}"))
	var restarted Config
	restarted.Log = slog.New(slog.DiscardHandler)
	restarted.Rooms, restarted.SignOn = rooms, signon.New(signon.Config{Issuer: p.URL, Teachers: must(signon.ParseRules(named[:1]))}, rooms.Documents(), restarted.Log)
	(&Server{Config: restarted}).signOutDropped(t.Context())
	got := [...]int{
		h.call("GET /api/me", lecturerKey, "").status, h.call("POST /api/rooms/"+class.Code+"/classes", class.TeacherToken, "").status,
		h.call("GET /api/me", heirKey, "").status,
	}
	if got != [...]int{401, 401, 200} {
		t.Errorf("a dropped teacher's sign-in and console, and a named one's sign-in, got %v", got)
	}
}
