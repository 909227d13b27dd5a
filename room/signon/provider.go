package signon

import (
	"context"
	"crypto/tls"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

const googleIssuer = "https://accounts.google.com"

// provider is the issuer's discovery document.
type provider struct {
	oidc.ProviderConfig
	Scopes      []string `json:"scopes_supported"`
	AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
}

// discover asks the issuer each time, with one request in flight at most. Sign-ins are rare, and
// a teacher is then told that the provider is down instead of being sent to it.
func (c *Client) discover(ctx context.Context) (*provider, error) {
	answered := c.discovering.DoChan("", func() (any, error) {
		ctx := oidc.ClientContext(context.WithoutCancel(ctx), outbound.Client(c.Issuer)) // it serves all who wait
		discovered, err := oidc.NewProvider(ctx, c.Issuer)
		if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
			if !sameIssuer(mismatch.Discovered, c.Issuer) {
				return nil, refusal.New(refusal.Unavailable, "signOn.otherIssuer", "given", c.Issuer, "found", oneLine(mismatch.Discovered, maxQuote))
			}
			discovered, err = oidc.NewProvider(ctx, mismatch.Discovered)
		}
		var p provider
		if err == nil {
			err = discovered.Claims(&p)
		}
		if err != nil {
			return nil, c.failed(c.Issuer, err)
		}
		return &p, p.checkEndpoints()
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case answer := <-answered:
		found, _ := answer.Val.(*provider)
		return found, answer.Err
	}
}

// sameIssuer forgives a final slash, which some providers have and most people leave out.
func sameIssuer(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }

// checkEndpoints trusts the hosts that the issuer names, since Google's and Entra ID's differ from the issuer's own.
// It never lets an issuer elsewhere point the server at itself.
func (p *provider) checkEndpoints() error {
	endpoints := []string{p.AuthURL, p.TokenURL, p.JWKSURL}
	if p.UserInfoURL != "" {
		endpoints = append(endpoints, p.UserInfoURL)
	}
	for _, endpoint := range endpoints {
		if outbound.CheckURL(endpoint) != nil || isThisComputer(endpoint) && !isThisComputer(p.IssuerURL) {
			return refusal.New(refusal.Unavailable, "signOn.badEndpoint", "url", oneLine(endpoint, maxQuote))
		}
	}
	return nil
}

func isThisComputer(address string) bool {
	host := strings.TrimSuffix(strings.ToLower(hostOf(address)), ".")
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || ip.Unmap().IsUnspecified() || strings.HasSuffix("."+host, ".localhost")
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

func (c *Client) oauthConfig(p *provider, redirectURL string) *oauth2.Config {
	// The library's own guess would send a refused code twice, and report the second refusal.
	style := oauth2.AuthStyleInHeader
	if c.ClientSecret == "" || len(p.AuthMethods) > 0 && !slices.Contains(p.AuthMethods, "client_secret_basic") {
		style = oauth2.AuthStyleInParams
	}
	scopes := []string{oidc.ScopeOpenID, oidc.ScopeEmail, oidc.ScopeProfile}
	for _, rule := range c.Teachers {
		// Some providers release a claim only for the scope of its name, and others refuse a scope that they do not list.
		if !slices.Contains(scopes, rule.Claim) && (len(p.Scopes) == 0 || slices.Contains(p.Scopes, rule.Claim)) {
			scopes = append(scopes, rule.Claim)
		}
	}
	return &oauth2.Config{
		ClientID: c.ClientID, ClientSecret: c.ClientSecret, RedirectURL: redirectURL, Scopes: scopes,
		Endpoint: oauth2.Endpoint{AuthURL: p.AuthURL, TokenURL: p.TokenURL, AuthStyle: style},
	}
}

// promptToSwitch makes the provider ask who is there, though it remembers somebody. Keycloak ignores
// select_account, Entra ID takes only one value, and Google documents no login.
func (p *provider) promptToSwitch() string {
	if p.IssuerURL == googleIssuer {
		return "select_account"
	}
	return "login"
}

// failed words a call that got no usable answer, and logs the detail for the administrator.
func (c *Client) failed(address string, err error) error {
	c.log.Warn("a call to the sign-on provider failed", "url", address, "error", oneLine(err.Error(), maxQuote))
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused // it was redirected to a host that is not registered
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return refusal.New(refusal.Unavailable, "signOn.badCertificate", "host", hostOf(address))
	}
	if _, ok := errors.AsType[*url.Error](err); ok || errors.Is(err, context.DeadlineExceeded) {
		return refusal.New(refusal.Unavailable, "signOn.down", "host", hostOf(address))
	}
	return refusal.New(refusal.Unavailable, "signOn.badAnswer", "host", hostOf(address))
}
