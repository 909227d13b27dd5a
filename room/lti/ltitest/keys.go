package ltitest

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// privateKeys are shared by all the platforms of a process, because making one is slow.
var privateKeys = [2]func() *rsa.PrivateKey{sync.OnceValue(newKey), sync.OnceValue(newKey)}

func newKey() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
}

func keyNumbered(number int) jose.JSONWebKey {
	return jose.JSONWebKey{Key: privateKeys[number%2](), KeyID: "key-" + strconv.Itoa(number), Algorithm: "RS256", Use: "sig"}
}

// RotateKey signs with a new key from now on, and stops publishing the old one.
func (p *Platform) RotateKey() { p.locked(func() { p.keyNumber++ }) }

func (p *Platform) presentKeyNumber() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.keyNumber
}

func (p *Platform) publishKeys(w http.ResponseWriter, _ *http.Request) error {
	key := keyNumbered(p.presentKeyNumber())
	writeJSON(w, http.StatusOK, "application/json", jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}})
	return nil
}

var toolClient = &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{}}

// verify checks a token's signature against the tool's published keys, and reads its claims into each target.
func (p *Platform) verify(token string, targets ...any) error {
	parsed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return err
	}
	if parsed.Headers[0].KeyID == "" {
		return errors.New("the token's header has no kid")
	}
	response, err := toolClient.Get(p.installed().KeysURL)
	if err != nil {
		return fmt.Errorf("the tool's keys cannot be fetched: %w", err)
	}
	defer response.Body.Close()
	var keys jose.JSONWebKeySet
	if err := json.NewDecoder(response.Body).Decode(&keys); err != nil {
		return fmt.Errorf("the tool's keys cannot be read: %w", err)
	}
	return parsed.Claims(keys, targets...)
}

// checkClaims applies each LMS's rules for a token from the tool. Moodle allows no leeway but demands few claims.
// Canvas demands them all, and a token that is under five minutes old. The clock here is slow, since no two servers' agree.
func (p *Platform) checkClaims(claims jwt.Claims, audience string) error {
	now := time.Now().Add(-2 * time.Second)
	if claims.Expiry != nil && claims.Expiry.Time().Before(now) {
		return errors.New("the token has expired")
	}
	if claims.IssuedAt.Time().After(now.Add(byManner(p, 0, 30*time.Second))) {
		return errors.New("iat is in the future")
	}
	switch {
	case p.manner == Moodle:
		return nil
	case claims.Issuer == "" || claims.ID == "" || claims.Expiry == nil:
		return errors.New("iss, exp, and jti or nonce are required")
	case !claims.Audience.Contains(audience):
		return fmt.Errorf("aud is %q, and must hold %q", claims.Audience, audience)
	case now.Sub(claims.IssuedAt.Time()) > 5*time.Minute:
		return errors.New("iat is missing or over five minutes old")
	}
	return nil
}

func (p *Platform) grantToken(w http.ResponseWriter, r *http.Request) error {
	if r.PostFormValue("grant_type") != "client_credentials" || r.PostFormValue("client_assertion_type") != "urn:ietf:params:oauth:client-assertion-type:jwt-bearer" {
		return errors.New("unsupported_grant_type")
	}
	var claims jwt.Claims
	if err := p.verify(r.PostFormValue("client_assertion"), &claims); err != nil {
		return err
	}
	if claims.Subject != p.clientID {
		return errors.New("invalid_client")
	}
	if err := p.checkClaims(claims, p.signOnURL+p.path(Token)); err != nil {
		return err
	}
	asked, allowed := strings.Fields(r.PostFormValue("scope")), p.installed().Scopes
	granted := slices.DeleteFunc(slices.Clone(asked), func(scope string) bool { return !slices.Contains(allowed, scope) })
	if len(granted) == 0 || p.manner == Canvas && len(granted) < len(asked) {
		return errors.New("invalid_scope")
	}
	token := rand.Text()
	p.locked(func() { p.accessTokens[token] = granted })
	writeJSON(w, http.StatusOK, "application/json", object{"access_token": token, "token_type": "Bearer", "expires_in": 3600, "scope": strings.Join(granted, " ")})
	return nil
}

// ExpireTokens ends every access token that has been granted.
func (p *Platform) ExpireTokens() { p.locked(func() { clear(p.accessTokens) }) }

func bearerOf(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	return ""
}
