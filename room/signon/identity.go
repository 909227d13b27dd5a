package signon

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

var errForgedToken = refusal.New(refusal.Unauthorized, "signOn.forgedToken")

// identity is whom the provider vouches for.
type identity struct {
	issuer, subject string
	sources         []claims // the ID token's, and then perhaps the userinfo endpoint's
}

func (who identity) grounds(rules []Rule) (facts []Rule) {
	for _, source := range who.sources {
		facts = append(facts, source.grounds(rules)...)
	}
	return facts
}

// identify exchanges a code for the provider's word on who has signed in.
func (c *Client) identify(ctx context.Context, begun state, code string) (identity, error) {
	p, err := c.discover(ctx)
	if err != nil {
		return identity{}, err
	}
	ctx = oidc.ClientContext(ctx, outbound.Client(p.TokenURL, p.JWKSURL, p.UserInfoURL))
	tokens, err := c.oauthConfig(p, begun.RedirectURL).Exchange(ctx, code, oauth2.VerifierOption(begun.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refused.ErrorCode != "" {
		return identity{}, refusedByProvider(refused.ErrorCode, refused.ErrorDescription)
	} else if err != nil {
		return identity{}, c.failed(p.TokenURL, err)
	}
	raw, _ := tokens.Extra("id_token").(string)
	said, err := c.verify(ctx, p, raw, begun.Nonce)
	if err != nil {
		return identity{}, err
	}
	subject, _ := said["sub"].(string)
	who := identity{p.IssuerURL, subject, []claims{said}}
	isNamed := coversAny(c.Teachers, who.grounds(c.Teachers))
	if p.UserInfoURL == "" || isNamed && said.text("name") != "" {
		return who, nil
	}
	// Shibboleth and others keep all but the subject out of the ID token.
	more, err := c.userInfo(ctx, p, tokens, subject)
	if who.sources = append(who.sources, more); isNamed {
		return who, nil // only their name was missing
	}
	return who, err
}

// verify fetches the provider's keys afresh, so a new key works at once and a withdrawn one never does.
func (c *Client) verify(ctx context.Context, p *provider, raw, nonce string) (said claims, _ error) {
	// The verifier's errors are only text. Checking the signature first tells a forgery from an outage, and lets the claims name the cause.
	keys := oidc.NewRemoteKeySet(ctx, p.JWKSURL)
	payload, err := keys.VerifySignature(ctx, raw)
	if errors.Unwrap(err) != nil {
		return nil, c.failed(p.JWKSURL, err)
	} else if err != nil || json.Unmarshal(payload, &said) != nil {
		return nil, errForgedToken
	}
	token, err := oidc.NewVerifier(p.IssuerURL, keys, &oidc.Config{ClientID: c.ClientID, SupportedSigningAlgs: p.Algorithms}).Verify(ctx, raw)
	_, isExpired := errors.AsType[*oidc.TokenExpiredError](err)
	switch party := said.text("azp"); {
	case isExpired:
		return nil, refusal.New(refusal.Expired, "signOn.expiredToken")
	case !slices.Contains(said.values("aud"), c.ClientID) || party != "" && party != c.ClientID:
		return nil, refusal.New(refusal.Unauthorized, "signOn.wrongAudience")
	case err != nil && said.text("iss") != p.IssuerURL:
		return nil, refusal.New(refusal.Unauthorized, "signOn.wrongIssuer", "issuer", oneLine(said.text("iss"), maxQuote))
	case err != nil:
		return nil, refusal.New(refusal.Unauthorized, "signOn.invalidToken", "reason", oneLine(err.Error(), maxQuote))
	case token.Nonce != nonce:
		return nil, refusal.New(refusal.Unauthorized, "signOn.wrongNonce")
	case said.text("sub") == "":
		return nil, refusal.New(refusal.Unauthorized, "signOn.noSubject")
	}
	return said, nil
}

func (c *Client) userInfo(ctx context.Context, p *provider, tokens *oauth2.Token, subject string) (said claims, _ error) {
	info, err := p.NewProvider(ctx).UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err == nil {
		err = info.Claims(&said)
	}
	if err != nil {
		return nil, c.failed(p.UserInfoURL, err)
	}
	if info.Subject != subject {
		return nil, refusal.New(refusal.Unauthorized, "signOn.otherSubject")
	}
	return said, nil
}
