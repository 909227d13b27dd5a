package lti

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/seal"
)

// linkLife leaves time to send the link to the LMS's administrator.
const linkLife = 7 * 24 * time.Hour

var errLinkUsed = refusal.New(refusal.Expired, "lti.linkUsed")

// RegistrationLink lets an LMS register itself, once.
type RegistrationLink struct {
	URL     string    `json:"url"`
	Expires time.Time `json:"expires"`
}

// Host is who makes links, and where. A link works only while the host's key is the same, so replacing that ends them all.
type Host struct{ Address, Key string }

func (h Host) linkPurpose() string { return "lti-link-" + account.IDFor(account.LMS, h.Key) }

// permit is sealed in a link. Its origins are all that the server may call.
type permit struct {
	Nonce   string   `json:"n"`
	Origins []string `json:"o"`
}

// NewLink returns a link for the LMS at some addresses, the first of which is its own.
func (t *Tool) NewLink(ctx context.Context, host Host, lms []string) (RegistrationLink, error) {
	if lms = tidyList(lms); len(lms) == 0 {
		return RegistrationLink{}, refusal.New(refusal.Malformed, "lti.fieldMissing", "field", "urls")
	}
	if err := checkURLs("urls", maxServiceURLs, lms...); err != nil {
		return RegistrationLink{}, err
	}
	for k, each := range lms {
		lms[k] = outbound.Origin(each)
	}
	secret, err := t.seals.Seal(ctx, host.linkPurpose(), permit{rand.Text(), tidyList(lms)}, linkLife)
	return RegistrationLink{host.Address + "/lti/register/" + secret, time.Now().Add(linkLife).UTC().Truncate(time.Second)}, err
}

// Initiation is what an LMS brings to a link.
type Initiation struct{ Secret, ConfigurationURL, Token string }

// openIDConfiguration is what a platform says of itself.
type openIDConfiguration struct {
	Issuer          string `json:"issuer"`
	AuthURL         string `json:"authorization_endpoint"`
	TokenURL        string `json:"token_endpoint"`
	JWKSURL         string `json:"jwks_uri"`
	RegistrationURL string `json:"registration_endpoint"`
	TokenAudience   string `json:"authorization_server"`
	Product         struct {
		Family       string `json:"product_family_code"`
		CanvasDomain string `json:"https://canvas.instructure.com/lti/account_domain"`
	} `json:"https://purl.imsglobal.org/spec/lti-platform-configuration"`
}

// RegisterDynamically registers the tool with an LMS, and the LMS with the tool. A failure leaves the link unused.
func (t *Tool) RegisterDynamically(ctx context.Context, host Host, given Initiation) (Platform, error) {
	allowed, err := t.openLink(ctx, host, given.Secret)
	if err != nil {
		return Platform{}, err
	}
	configuration, err := allowed.discover(ctx, given)
	if err != nil {
		return Platform{}, err
	}
	// Once the LMS may have registered the tool, a closed window must not leave that half done.
	ctx = context.WithoutCancel(ctx)
	registration, err := allowed.register(ctx, host.Address, configuration, given.Token)
	if err != nil {
		return Platform{}, err
	}
	if err := t.seals.Spend(ctx, host.linkPurpose(), allowed.Nonce, time.Now().Add(linkLife)); errors.Is(err, seal.ErrSpent) {
		return Platform{}, errLinkUsed
	} else if err != nil {
		return Platform{}, err
	}
	return t.Register(ctx, registration)
}

func (t *Tool) openLink(ctx context.Context, host Host, secret string) (allowed permit, _ error) {
	switch err := t.seals.Open(ctx, host.linkPurpose(), secret, &allowed); {
	case errors.Is(err, seal.ErrForged):
		return allowed, refusal.New(refusal.NotFound, "lti.linkUnknown")
	case errors.Is(err, seal.ErrExpired):
		return allowed, refusal.New(refusal.Expired, "lti.linkExpired")
	case err != nil:
		return allowed, err
	}
	isSpent, err := t.seals.IsSpent(ctx, host.linkPurpose(), allowed.Nonce)
	if isSpent {
		err = errLinkUsed
	}
	return allowed, err
}

func (p permit) check(addresses ...string) error {
	for _, address := range addresses {
		if origin := outbound.Origin(address); !slices.Contains(p.Origins, origin) {
			return refusal.New(refusal.Forbidden, "lti.linkForOther", "origin", clip(cmp.Or(origin, address)), "expected", strings.Join(p.Origins, ", "))
		}
	}
	return nil
}

func (p permit) discover(ctx context.Context, given Initiation) (c openIDConfiguration, _ error) {
	if given.ConfigurationURL == "" {
		return c, refusal.New(refusal.Malformed, "lti.linkOpenedByHand")
	}
	if err := p.check(given.ConfigurationURL); err != nil {
		return c, err
	}
	if err := callJSON(ctx, outbound.Client(p.Origins...), call{http.MethodGet, given.ConfigurationURL, given.Token, nil}, &c); err != nil {
		return c, err
	}
	// Otherwise one LMS could register under the name of another.
	if !isUnder(given.ConfigurationURL, c.Issuer) {
		return c, refusal.New(refusal.Forbidden, "lti.issuerElsewhere", "issuer", clip(c.Issuer), "origin", outbound.Origin(given.ConfigurationURL))
	}
	needed := []string{c.RegistrationURL, c.AuthURL, c.TokenURL, c.JWKSURL}
	if slices.Contains(needed, "") {
		return c, refusal.New(refusal.Unavailable, "lti.callUnreadable", "origin", outbound.Origin(given.ConfigurationURL))
	}
	if domain := c.Product.CanvasDomain; domain != "" { // scores go there
		scheme, _, _ := strings.Cut(c.Issuer, "://")
		needed = append(needed, scheme+"://"+domain)
	}
	return c, p.check(needed...)
}

func (p permit) register(ctx context.Context, address string, c openIDConfiguration, token string) (Registration, error) {
	isCanvas := c.Product.Family == "canvas"
	metadata, err := json.Marshal(clientMetadata(address, isCanvas))
	if err != nil {
		return Registration{}, err
	}
	// Moodle gives the deployment's id where the specification says. Canvas gives it at the top, or not yet.
	var answer struct {
		ClientID     string `json:"client_id"`
		DeploymentID string `json:"deployment_id"`
		Tool         struct {
			DeploymentID string `json:"deployment_id"`
		} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
	}
	if err := callJSON(ctx, outbound.Client(p.Origins...), call{http.MethodPost, c.RegistrationURL, token, metadata}, &answer); err != nil {
		return Registration{}, err
	}
	registration := Registration{
		Name: domainOf(p.Origins[0]), Issuer: c.Issuer, ClientID: answer.ClientID, DeploymentIDs: []string{answer.Tool.DeploymentID, answer.DeploymentID},
		AuthURL: c.AuthURL, TokenURL: c.TokenURL, JWKSURL: c.JWKSURL,
		ServiceURLs: slices.DeleteFunc(slices.Clone(p.Origins), func(origin string) bool {
			return origin == outbound.Origin(c.Issuer) || origin == outbound.Origin(c.TokenURL)
		}),
	}
	if !isCanvas { // every Canvas takes its token endpoint as the audience
		registration.TokenAudience = c.TokenAudience
	}
	return registration.tidied()
}
