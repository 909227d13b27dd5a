// Package signon signs teachers in through an OpenID Connect provider, by the authorisation code flow with PKCE.
//
// An attempt travels sealed in its own state parameter, so it can end on any node, and nothing
// is stored until the provider has vouched for someone who may teach.
package signon

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/url"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

const (
	// AttemptLife is how long someone may take at the provider's pages.
	AttemptLife = 15 * time.Minute
	// SignInLife bounds how long someone who has left a group at the provider goes on teaching.
	SignInLife = 12 * time.Hour

	purpose  = "sign-on"
	maxName  = 80
	maxQuote = 300
)

// Config is what the administrator says of the provider.
type Config struct {
	Issuer, ClientID string
	// ClientSecret is empty for a public client.
	ClientSecret string
	Teachers     []Rule
}

// Client signs teachers in. It is safe for concurrent use.
type Client struct {
	Config
	seals       *seal.Box
	accounts    *account.List
	admissions  document.Folder[admission]
	log         *slog.Logger
	discovering singleflight.Group
}

// New calls nothing, so that a provider which is down cannot delay the start.
func New(config Config, store document.Store, log *slog.Logger) *Client {
	return &Client{
		Config: config, seals: seal.New(store), accounts: account.NewList(store), log: log,
		admissions: document.Folder[admission]{Store: store, Owner: document.Server, Kind: "admission"},
	}
}

// Attempt is what a browser begins a sign-in with.
type Attempt struct {
	// Browser is a secret that the browser holds, and must show again at the end.
	Browser     string `json:"browser"`
	RedirectURL string `json:"redirect"`
	// IsSwitch makes the provider ask who is there, though it remembers somebody.
	IsSwitch bool `json:"-"`
}

type state struct {
	Attempt
	Nonce    string `json:"nonce"`
	Verifier string `json:"verifier"`
}

// Begin returns the provider's page to send the browser to.
func (c *Client) Begin(ctx context.Context, attempt Attempt) (string, error) {
	p, err := c.discover(ctx)
	if err != nil {
		return "", err
	}
	begun := state{attempt, rand.Text(), oauth2.GenerateVerifier()}
	sealed, err := c.seals.Seal(ctx, purpose, begun, AttemptLife)
	options := []oauth2.AuthCodeOption{oidc.Nonce(begun.Nonce), oauth2.S256ChallengeOption(begun.Verifier)}
	if attempt.IsSwitch {
		options = append(options, oauth2.SetAuthURLParam("prompt", p.promptToSwitch()))
	}
	return c.oauthConfig(p, attempt.RedirectURL).AuthCodeURL(sealed, options...), err
}

// Finish takes the query with which the provider sent a browser back, and returns the id of the teacher's account.
func (c *Client) Finish(ctx context.Context, browser string, answer url.Values) (teacherID string, _ error) {
	begun, err := c.openState(ctx, answer.Get("state"), browser)
	if err != nil {
		return "", err
	}
	if answer.Has("error") || answer.Get("code") == "" {
		return "", refusedByProvider(answer.Get("error"), answer.Get("error_description"))
	}
	who, err := c.identify(ctx, begun, answer.Get("code"))
	if err != nil {
		return "", err
	}
	if !coversAny(c.Teachers, who.grounds(c.Teachers)) {
		return "", whyNot(c.Teachers, who.sources)
	}
	if err := c.seals.Spend(ctx, purpose, begun.Nonce, time.Now().Add(AttemptLife)); errors.Is(err, seal.ErrSpent) {
		return "", refusal.New(refusal.Expired, "signOn.replayed")
	} else if err != nil {
		return "", err
	}
	return c.admit(ctx, who)
}

func (c *Client) openState(ctx context.Context, sealed, browser string) (begun state, _ error) {
	switch err := c.seals.Open(ctx, purpose, sealed, &begun); {
	case errors.Is(err, seal.ErrForged):
		return begun, refusal.New(refusal.Malformed, "signOn.forgedState")
	case errors.Is(err, seal.ErrExpired):
		return begun, refusal.New(refusal.Expired, "signOn.tooSlow", "minutes", int(AttemptLife.Minutes()))
	case err != nil:
		return begun, err
	case browser == "" || subtle.ConstantTimeCompare([]byte(browser), []byte(begun.Browser)) != 1:
		return begun, refusal.New(refusal.Unauthorized, "signOn.otherBrowser")
	}
	return begun, nil
}

func refusedByProvider(code, description string) error {
	reason := oneLine(code, maxName)
	if description != "" {
		reason += ": " + oneLine(description, maxQuote)
	}
	switch code {
	case "":
		return refusal.New(refusal.Malformed, "signOn.noCode")
	case "access_denied":
		return refusal.New(refusal.Forbidden, "signOn.denied", "reason", reason)
	case "invalid_grant":
		return refusal.New(refusal.Expired, "signOn.usedCode", "reason", reason)
	case "invalid_client", "unauthorized_client":
		return refusal.New(refusal.Unavailable, "signOn.badClient", "reason", reason)
	}
	return refusal.New(refusal.Unavailable, "signOn.providerError", "reason", reason)
}
