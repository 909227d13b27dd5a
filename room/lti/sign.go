package lti

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	// backdating allows for a platform whose clock is behind, since Moodle refuses a token from the future.
	backdating    = 30 * time.Second
	assertionLife = 5 * time.Minute
)

// ClientAssertion returns the JWT that a platform exchanges for an access token.
func (t *Tool) ClientAssertion(ctx context.Context, p Platform) (string, error) {
	issued := time.Now().Add(-backdating)
	return t.Sign(ctx, jwt.Claims{
		Issuer: p.ClientID, Subject: p.ClientID, Audience: jwt.Audience{cmp.Or(p.TokenAudience, p.TokenURL)}, ID: rand.Text(),
		IssuedAt: jwt.NewNumericDate(issued), Expiry: jwt.NewNumericDate(issued.Add(assertionLife)),
	})
}

// Sign returns a JWT of the claims, which are a struct or a map, signed by RS256 with the tool's present key.
func (t *Tool) Sign(ctx context.Context, claims any) (string, error) {
	ring, err := t.ring(ctx)
	if err != nil {
		return "", err
	}
	key := jose.SigningKey{Algorithm: jose.RS256, Key: ring.signing(time.Now()).Key}
	signer, err := jose.NewSigner(key, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	payload, err := json.Marshal(claims)
	if err != nil {
		return "", err
	}
	signed, err := signer.Sign(payload)
	if err != nil {
		return "", err
	}
	return signed.CompactSerialize()
}
