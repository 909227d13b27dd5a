package main

import (
	"strings"
	"testing"
)

func TestHalfASingleSignOnNamesWhatIsMissing(t *testing.T) {
	const issuer = "https://login.example.edu"
	for cause, flags := range map[string]oidcFlags{
		"needs --oidc-issuer":         {OIDCTeachers: []string{"lecturer@example.edu"}},
		"needs --oidc-client-id":      {OIDCIssuer: issuer, OIDCClientSecret: "secret"},
		"--oidc-issuer must look":     {OIDCIssuer: "http://login.example.edu", OIDCClientID: "id"},
		`--oidc-teachers: "@example"`: {OIDCIssuer: issuer, OIDCClientID: "id", OIDCTeachers: []string{"@example"}},
	} {
		if _, err := flags.signOnConfig(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	pasted := must(oidcFlags{OIDCIssuer: issuer + "/.well-known/openid-configuration", OIDCClientID: "id\n"}.signOnConfig())
	if pasted.Issuer != issuer || pasted.ClientID != "id" || must(oidcFlags{}.signOnConfig()) != nil {
		t.Errorf("got %+v", pasted)
	}
}
