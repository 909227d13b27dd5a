package lti

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

// LoginLife is how long a browser has to come back from the platform.
const LoginLife = 10 * time.Minute

const loginPurpose = "lti-login"

var errReplayed = refusal.New(refusal.Unauthorized, "lti.replayed")

// Login is a launch that has begun. It travels sealed, as the state, so it needs no row in the store and can end on any node.
type Login struct {
	PlatformID string `json:"p"`
	// Address is the tool's own.
	Address string `json:"a"`
	// Nonce also names the place where the browser keeps Proof.
	Nonce string `json:"n"`
	// Proof is a secret of the browser that began, which it must show to end the launch.
	Proof string `json:"b"`
	// IsCookieless says that a page keeps the proof, since cookies do not reach its frame.
	IsCookieless bool `json:"c,omitempty"`
	// StorageTarget names the platform's frame that stores values for tools, if it has one.
	StorageTarget string `json:"s,omitempty"`
}

// Begin answers a platform's request for a login with the address that the browser must go to next.
func (t *Tool) Begin(ctx context.Context, address string, request url.Values, isCookieless bool) (_ Login, authURL string, _ error) {
	p, err := t.platformFor(ctx, request)
	if err != nil {
		return Login{}, "", err
	}
	if request.Get("login_hint") == "" {
		return Login{}, "", t.noteRefusal(ctx, p, refusal.New(refusal.Malformed, "lti.loginLacks", "name", "login_hint"))
	}
	if err := checkTarget(cmp.Or(request.Get("target_link_uri"), address), address); err != nil {
		return Login{}, "", t.noteRefusal(ctx, p, err)
	}
	login := Login{p.ID, address, rand.Text(), rand.Text(), isCookieless, clip(request.Get("lti_storage_target"))}
	state, sealErr := t.seals.Seal(ctx, loginPurpose, login, LoginLife)
	next, urlErr := url.Parse(p.AuthURL)
	if err := errors.Join(sealErr, urlErr); err != nil {
		return Login{}, "", err
	}
	query := next.Query()
	for name, value := range map[string]string{
		"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none",
		"client_id": p.ClientID, "redirect_uri": EndpointsAt(address).Launch, "state": state, "nonce": login.Nonce,
		"login_hint": request.Get("login_hint"), "lti_message_hint": request.Get("lti_message_hint"),
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	next.RawQuery = query.Encode()
	return login, next.String(), nil
}

// platformFor finds who asks. The client id is optional, so the deployment may have to tell an issuer's registrations apart.
func (t *Tool) platformFor(ctx context.Context, request url.Values) (Platform, error) {
	issuer, clientID := request.Get("iss"), request.Get("client_id")
	if issuer == "" {
		return Platform{}, refusal.New(refusal.Malformed, "lti.loginLacks", "name", "iss")
	}
	if clientID != "" {
		p, err := t.Platform(ctx, platformID(issuer, clientID))
		if errors.Is(err, ErrNoPlatform) {
			err = refusal.New(refusal.Forbidden, "lti.unknownClient", "issuer", clip(issuer), "client", clip(clientID))
		}
		return p, err
	}
	all, err := t.Platforms(ctx)
	if err != nil {
		return Platform{}, err
	}
	all = slices.DeleteFunc(all, func(p Platform) bool { return p.Issuer != issuer })
	if len(all) == 0 {
		return Platform{}, refusal.New(refusal.Forbidden, "lti.unknownIssuer", "issuer", clip(issuer))
	}
	if len(all) > 1 {
		all = slices.DeleteFunc(all, func(p Platform) bool { return !slices.Contains(p.DeploymentIDs, request.Get("lti_deployment_id")) })
	}
	if len(all) != 1 {
		return Platform{}, refusal.New(refusal.Malformed, "lti.whichClient", "issuer", clip(issuer))
	}
	return all[0], nil
}

func checkTarget(target, address string) error {
	if !isUnder(target, address) {
		return refusal.New(refusal.Malformed, "lti.wrongTarget", "target", clip(target), "expected", EndpointsAt(address).Launch)
	}
	return nil
}

// Pending is a launch that is sound in every way but one: nobody has yet shown that it is in the browser that began it.
type Pending struct {
	Login
	// StorageOrigin is the only one that may be asked for the proof.
	StorageOrigin string
	launch        Launch
}

// Check verifies what a platform has posted to the launch's address.
func (t *Tool) Check(ctx context.Context, form url.Values) (Pending, error) {
	var login Login
	err := t.seals.Open(ctx, loginPurpose, form.Get("state"), &login)
	switch {
	case errors.Is(err, seal.ErrForged):
		return Pending{}, cmp.Or(platformsError(form), error(refusal.New(refusal.Unauthorized, "lti.badState")))
	case errors.Is(err, seal.ErrExpired):
		return Pending{}, refusal.New(refusal.Unauthorized, "lti.loginExpired")
	case err != nil:
		return Pending{}, err
	}
	p, err := t.Platform(ctx, login.PlatformID)
	if err != nil {
		return Pending{}, err
	}
	if err := platformsError(form); err != nil {
		return Pending{}, t.noteRefusal(ctx, p, err)
	}
	if isSpent, err := t.seals.IsSpent(ctx, loginPurpose, login.Nonce); isSpent || err != nil {
		return Pending{}, cmp.Or(err, error(errReplayed))
	}
	launch, err := t.readToken(ctx, p, login, form.Get("id_token"))
	return Pending{login, outbound.Origin(p.AuthURL), launch}, t.noteRefusal(ctx, p, err)
}

// platformsError returns the error that a platform has sent in place of a token, if it has.
func platformsError(form url.Values) error {
	code, description := clip(form.Get("error")), clip(form.Get("error_description"))
	switch {
	case code == "":
		return nil
	case description == "":
		return refusal.New(refusal.Unauthorized, "lti.platformError", "error", code)
	}
	return refusal.New(refusal.Unauthorized, "lti.platformErrorDescribed", "error", code, "description", description)
}

// Finish returns the launch, once only, to the browser that shows its proof.
func (t *Tool) Finish(ctx context.Context, pending Pending, proof string) (Launch, error) {
	if proof == "" || subtle.ConstantTimeCompare([]byte(proof), []byte(pending.Proof)) != 1 {
		return Launch{}, t.noteRefusal(ctx, pending.launch.Platform, refusal.New(refusal.Unauthorized, "lti.otherBrowser"))
	}
	err := t.seals.Spend(ctx, loginPurpose, pending.Nonce, time.Now().Add(LoginLife))
	if errors.Is(err, seal.ErrSpent) {
		err = errReplayed
	}
	if err != nil {
		return Launch{}, err
	}
	return pending.launch, nil
}
