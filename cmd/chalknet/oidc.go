package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/signon"
)

type oidcFlags struct {
	OIDCIssuer       string   `group:"Single sign-on" name:"oidc-issuer" env:"CHALKNET_OIDC_ISSUER" placeholder:"URL" help:"An OpenID Connect provider through which teachers sign in. Register PUBLIC-URL/sso/callback with it."`
	OIDCClientID     string   `group:"Single sign-on" name:"oidc-client-id" env:"CHALKNET_OIDC_CLIENT_ID" placeholder:"ID" help:"This server's id at the provider."`
	OIDCClientSecret string   `group:"Single sign-on" name:"oidc-client-secret" env:"CHALKNET_OIDC_CLIENT_SECRET" placeholder:"SECRET" help:"Its secret, unless it is a public client."`
	OIDCTeachers     []string `group:"Single sign-on" name:"oidc-teachers" env:"CHALKNET_OIDC_TEACHERS" placeholder:"WHO" help:"Who may teach: verified addresses, group:NAME or claim:NAME=VALUE. By default, nobody."`
}

// signOnConfig returns nil if single sign-on is off. It trims each value, since a secret from a file ends in a line break.
func (f oidcFlags) signOnConfig() (*signon.Config, error) {
	teachers, err := signon.ParseRules(f.OIDCTeachers)
	if err != nil {
		return nil, fmt.Errorf("--oidc-teachers: %w", err)
	}
	config := &signon.Config{
		Issuer:   strings.TrimSuffix(strings.TrimSpace(f.OIDCIssuer), "/.well-known/openid-configuration"),
		ClientID: strings.TrimSpace(f.OIDCClientID), ClientSecret: strings.TrimSpace(f.OIDCClientSecret), Teachers: teachers,
	}
	switch {
	case config.Issuer+config.ClientID+config.ClientSecret == "" && len(teachers) == 0:
		return nil, nil
	case config.Issuer == "":
		return nil, errors.New("single sign-on also needs --oidc-issuer, the provider's URL")
	case outbound.CheckURL(config.Issuer) != nil || strings.ContainsAny(config.Issuer, "?#"):
		return nil, fmt.Errorf("--oidc-issuer must look like https://host or https://host/path (plain HTTP is for this computer only), not %q", config.Issuer)
	case config.ClientID == "":
		return nil, errors.New("single sign-on also needs --oidc-client-id, which the provider gives when you register this server")
	}
	return config, nil
}

// signOnClient returns nil if single sign-on is off.
func (p *program) signOnClient() *signon.Client {
	if p.signOn == nil {
		return nil
	}
	if len(p.signOn.Teachers) == 0 {
		p.log.Warn("nobody can sign in through the provider until --oidc-teachers names them")
	}
	return signon.New(*p.signOn, p.store, p.log)
}
