package ltitest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	toolConfiguration = "https://purl.imsglobal.org/spec/lti-tool-configuration"
	canvasPrefix      = "https://canvas.instructure.com/lti/"
)

// tool is what the platform knows of the tool.
type tool struct {
	LoginURL, TargetURL, KeysURL string
	RedirectURLs, Scopes         []string
	WantsNames                   bool
}

func (p *Platform) installed() tool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tool
}

// Registration is what an administrator copies from the platform to the tool. As JSON it is the body of POST /api/platforms.
type Registration struct {
	Issuer        string   `json:"issuer"`
	ClientID      string   `json:"clientId"`
	DeploymentIDs []string `json:"deploymentIds"`
	AuthURL       string   `json:"authUrl"`
	TokenURL      string   `json:"tokenUrl"`
	JWKSURL       string   `json:"jwksUrl"`
	ServiceURLs   []string `json:"serviceUrls,omitempty"`
}

// Install registers the Chalknet at an address by hand, with names and addresses shared. With no scopes it is given
// those for line items and scores.
func (p *Platform) Install(address string, scopes ...string) Registration {
	if scopes == nil {
		scopes = []string{LineItemScope, ReadLineItemScope, ScoreScope}
	}
	launch := address + "/lti/launch"
	p.locked(func() {
		p.tool = tool{LoginURL: address + "/lti/login", TargetURL: launch, KeysURL: address + "/lti/jwks", RedirectURLs: []string{launch}, Scopes: scopes, WantsNames: true}
	})
	return p.Registration()
}

// Registration returns the platform's ids and addresses.
func (p *Platform) Registration() Registration {
	return Registration{
		Issuer: p.issuer, ClientID: p.clientID, DeploymentIDs: []string{p.deploymentID}, ServiceURLs: byManner(p, nil, []string{p.URL}),
		AuthURL: p.signOnURL + p.path(Authorization), TokenURL: p.signOnURL + p.path(Token), JWKSURL: p.signOnURL + p.path(Keys),
	}
}

// RegistrationURL adds to the tool's link for dynamic registration what the platform adds before it opens it.
func (p *Platform) RegistrationURL(link string) string {
	token := rand.Text()
	p.locked(func() { p.oneUse[token] = true })
	query := url.Values{
		"openid_configuration": {p.issuer + p.path(Configuration) + byManner(p, "", "?registration_token="+token)},
		"registration_token":   {token},
	}
	if strings.Contains(link, "?") {
		return link + "&" + query.Encode()
	}
	return link + "?" + query.Encode()
}

func (p *Platform) publishConfiguration(w http.ResponseWriter, r *http.Request) error {
	if p.manner == Canvas && r.FormValue("registration_token") == "" {
		return statusError{http.StatusUnauthorized, "the address has lost its registration_token"}
	}
	placements := byManner(p, []string{"ContentArea"}, []string{canvasPrefix + "assignment_selection", canvasPrefix + "link_selection", "ContentArea"})
	product := object{
		"product_family_code": p.manner,
		"messages_supported":  []object{{"type": "LtiResourceLinkRequest"}, {"type": "LtiDeepLinkingRequest", "placements": placements}},
	}
	own := p.Registration()
	configuration := object{
		"issuer": own.Issuer, "authorization_endpoint": own.AuthURL, "token_endpoint": own.TokenURL, "jwks_uri": own.JWKSURL,
		"registration_endpoint": p.signOnURL + p.path(Registering), "token_endpoint_auth_methods_supported": []string{"private_key_jwt"},
		"scopes_supported": []string{"openid", LineItemScope, ReadLineItemScope, ScoreScope}, "id_token_signing_alg_values_supported": []string{"RS256"},
		"https://purl.imsglobal.org/spec/lti-platform-configuration": product,
	}
	if p.manner == Canvas {
		product[canvasPrefix+"account_name"] = "Test LMS"
		product[canvasPrefix+"account_domain"] = strings.TrimPrefix(p.URL, "http://")
		configuration["authorization_server"] = strings.TrimPrefix(p.signOnURL, "http://")
	}
	writeJSON(w, http.StatusOK, "application/json", configuration)
	return nil
}

type application struct {
	Type          string   `json:"application_type"`
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
	RedirectURLs  []string `json:"redirect_uris"`
	LoginURL      string   `json:"initiate_login_uri"`
	Name          string   `json:"client_name"`
	KeysURL       string   `json:"jwks_uri"`
	AuthMethod    string   `json:"token_endpoint_auth_method"`
	Scope         string   `json:"scope"`
	Tool          struct {
		Domain       string   `json:"domain"`
		TargetURL    string   `json:"target_link_uri"`
		Claims       []string `json:"claims"`
		PrivacyLevel string   `json:"https://canvas.instructure.com/lti/privacy_level"`
		Messages     []struct {
			Type       string   `json:"type"`
			Placements []string `json:"placements"`
		} `json:"messages"`
	} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
}

// WithholdDeployment makes dynamic registration name no deployment, as Canvas does where one is made only when the app is installed.
func (p *Platform) WithholdDeployment() { p.locked(func() { p.withholdsDeployment = true }) }

func (p *Platform) register(w http.ResponseWriter, r *http.Request) error {
	var raw json.RawMessage
	var sent application
	var answer object
	if err := readBody(r, "application/json", &raw); err != nil {
		return err
	}
	if err := cmp.Or(json.Unmarshal(raw, &sent), json.Unmarshal(raw, &answer), sent.check(), byManner(p, sent.checkForMoodle, sent.checkForCanvas)()); err != nil {
		return statusError{byManner(p, http.StatusBadRequest, http.StatusUnprocessableEntity), err.Error()}
	}
	if !p.spend(bearerOf(r)) {
		return statusError{http.StatusUnauthorized, "the registration token is unknown or has been used"}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tool = tool{
		LoginURL: sent.LoginURL, TargetURL: sent.Tool.TargetURL, KeysURL: sent.KeysURL, RedirectURLs: sent.RedirectURLs,
		Scopes:     slices.DeleteFunc(strings.Fields(sent.Scope), func(scope string) bool { return !strings.Contains(scope, "/lti-ags/") }),
		WantsNames: byManner(p, slices.Contains(sent.Tool.Claims, "name"), slices.Contains([]string{"public", "name_only"}, sent.Tool.PrivacyLevel)),
	}
	answer["client_id"] = p.clientID
	if !p.withholdsDeployment {
		byManner(p, answer[toolConfiguration].(object), answer)["deployment_id"] = p.deploymentID
	}
	writeJSON(w, http.StatusOK, "application/json", answer)
	return nil
}

func (a *application) check() error {
	switch {
	case a.LoginURL == "" || a.Name == "" || a.KeysURL == "" || len(a.RedirectURLs) == 0 || a.Tool.Domain == "" || a.Tool.TargetURL == "":
		return errors.New("initiate_login_uri, client_name, jwks_uri, redirect_uris, domain and target_link_uri are required")
	case !slices.Contains(a.ResponseTypes, "id_token") || a.AuthMethod != "private_key_jwt" || cmp.Or(a.Type, "web") != "web":
		return errors.New("response_types, token_endpoint_auth_method or application_type is wrong")
	}
	return nil
}

func (a *application) checkForMoodle() error {
	if target, err := url.Parse(a.Tool.TargetURL); err != nil || target.Host != a.Tool.Domain {
		return errors.New("domain_targetlinkuri_mismatch")
	}
	return nil
}

func (a *application) checkForCanvas() error {
	switch {
	case a.Type == "" || !slices.Contains(a.GrantTypes, "implicit") || !slices.Contains(a.GrantTypes, "client_credentials"):
		return errors.New("application_type and both grant types are required")
	case a.Tool.Claims == nil || a.Tool.Messages == nil || strings.Contains(a.Tool.Domain, "/"):
		return errors.New("claims, messages and a domain with no scheme are required")
	}
	known := []string{"ContentArea", "RichTextEditor", "assignment_selection", "link_selection", "course_navigation", "editor_button", "course_assignments_menu", "module_menu_modal", "module_index_menu_modal"}
	for _, message := range a.Tool.Messages {
		for _, placement := range message.Placements {
			if !slices.Contains(known, strings.TrimPrefix(placement, canvasPrefix)) {
				return fmt.Errorf("%q is not a placement", placement)
			}
		}
	}
	return nil
}
