package ltitest

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// The prefixes of the names of LTI's claims.
const (
	Claim            = "https://purl.imsglobal.org/spec/lti/claim/"
	DeepLinkingClaim = "https://purl.imsglobal.org/spec/lti-dl/claim/"
	GradesClaim      = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
)

const storageFrame = "post_message_forwarding"

// Fault is something wrong with a launch's token.
type Fault string

// The faults. To replay a token, submit the form that Authorize returns twice.
const (
	Forged          Fault = "forged"      // signed by another key under the published key's id
	UnknownKey      Fault = "unknown-key" // signed by a key that is not published
	Unsigned        Fault = "unsigned"    // its algorithm is "none"
	Expired         Fault = "expired"
	WrongIssuer     Fault = "wrong-issuer"
	WrongAudience   Fault = "wrong-audience"
	WrongDeployment Fault = "wrong-deployment"
	WrongNonce      Fault = "wrong-nonce"
)

// Launch says who opens what.
type Launch struct {
	User User
	// Course is the course's number, and 1 if it is left out.
	Course int
	// Link is the id of a link of that course. With none, the tool is opened with no content chosen.
	Link int
	// DeepLinking asks the tool to offer content.
	DeepLinking bool
	// Storage offers platform storage, which only Canvas has, and which only a real browser can use.
	Storage bool
	Fault   Fault
	// Claims replace the token's claims of the same names. A nil value removes one.
	Claims map[string]any
}

// Login returns the form with which the platform begins a launch. Its hint is good for one authorization request.
func (p *Platform) Login(launch Launch) Form {
	launch.Course = cmp.Or(launch.Course, 1)
	launch.Storage = launch.Storage && p.manner == Canvas
	hint := fmt.Sprintf(byManner(p, `{"cmid":%d,"launchid":"ltilaunch_%s"}`, "%d.%s"), launch.Link, rand.Text())
	p.locked(func() { p.hints[hint] = launch })
	p.Enrol(launch.User)
	fields := url.Values{
		"iss": {p.issuer}, "client_id": {p.clientID}, "lti_deployment_id": {p.deploymentID},
		"login_hint": {p.loginHint(launch.User)}, "lti_message_hint": {hint}, "target_link_uri": {p.targetOf(launch)},
	}
	if p.manner == Canvas {
		fields.Set("canvas_environment", "prod")
	}
	if launch.Storage {
		fields.Set("lti_storage_target", storageFrame)
	}
	return Form{Action: p.installed().LoginURL, Fields: fields}
}

func (p *Platform) targetOf(launch Launch) string {
	return cmp.Or(p.link(launch.Link).URL, p.installed().TargetURL)
}

func (p *Platform) authorize(w http.ResponseWriter, r *http.Request) error {
	hint := r.FormValue("lti_message_hint")
	p.mu.Lock()
	launch, isPending := p.hints[hint]
	delete(p.hints, hint)
	p.mu.Unlock()
	answer := Form{Action: r.FormValue("redirect_uri"), Fields: url.Values{"state": {r.FormValue("state")}}}
	if !slices.Contains(p.installed().RedirectURLs, answer.Action) {
		return fmt.Errorf("redirect_uri %q is not registered", answer.Action)
	}
	code, description := p.checkAuthorization(r, launch)
	if !isPending {
		code, description = "launch_no_longer_valid", "the launch has expired or has been used"
		if p.manner == Moodle {
			return errors.New(description)
		}
	}
	if code != "" {
		p.noteRefusal(r, errors.New(description))
		answer.Fields.Set("error", code)
		answer.Fields.Set("error_description", description)
		return render(w, "form", answer)
	}
	token, err := p.sign(p.claims(launch, r.FormValue("nonce")), launch.Fault)
	if err != nil {
		return err
	}
	answer.Fields.Set("id_token", token)
	if launch.Storage {
		answer.Fields.Set("lti_storage_target", storageFrame)
	}
	return render(w, "form", answer)
}

func (p *Platform) checkAuthorization(r *http.Request, launch Launch) (code, description string) {
	switch prompt := r.FormValue("prompt"); {
	case r.FormValue("scope") != "openid":
		return "invalid_scope", "scope must be openid."
	case r.FormValue("response_type") != "id_token":
		return "unsupported_response_type", "response_type must be id_token."
	case r.FormValue("response_mode") != "form_post" || r.FormValue("nonce") == "":
		return "invalid_request", "A nonce and response_mode=form_post are required."
	case prompt != "none" && (prompt != "" || p.manner == Canvas):
		return "invalid_request", "prompt must be none."
	case r.FormValue("client_id") != p.clientID:
		return "unauthorized_client", "client_id is not the tool's."
	case r.FormValue("login_hint") != p.loginHint(launch.User):
		return byManner(p, "access_denied", "login_required"), "login_hint is not the user's."
	}
	return "", ""
}

func (p *Platform) claims(launch Launch, nonce string) object {
	now, course := time.Now(), strconv.Itoa(launch.Course)
	claims := object{
		"iss": p.issuer, "aud": p.clientID, "nonce": nonce, "iat": now.Unix(), "exp": now.Add(byManner(p, time.Minute, time.Hour)).Unix(),
		Claim + "version": "1.3.0", Claim + "deployment_id": p.deploymentID, Claim + "target_link_uri": p.targetOf(launch),
		Claim + "roles":         p.roles(launch.User),
		Claim + "tool_platform": object{"product_family_code": p.manner, "name": "Test LMS"},
		Claim + "context": object{
			"id": byManner(p, course, opaque("course "+course)), "label": "C" + course, "title": "Course " + course,
			"type": []string{byManner(p, "CourseSection", "http://purl.imsglobal.org/vocab/lis/v2/course#CourseOffering")},
		},
		Claim + "launch_presentation": object{"locale": "en", "document_target": "iframe", "return_url": p.CourseURL(launch.User, launch.Course)},
	}
	if subject := p.Subject(launch.User); subject != "" {
		claims["sub"] = subject
		if p.installed().WantsNames {
			maps.Copy(claims, personalClaims(launch.User))
		}
	}
	if p.manner == Canvas {
		maps.Copy(claims, object{"azp": p.clientID, "locale": "en", "https://www.instructure.com/placement": nil})
	}
	maps.Copy(claims, p.messageClaims(launch))
	maps.Copy(claims, map[Fault]object{
		Expired:         {"iat": now.Add(-2 * time.Hour).Unix(), "exp": now.Add(-time.Hour).Unix()},
		WrongIssuer:     {"iss": p.issuer + "/another"},
		WrongAudience:   {"aud": "another-tool"},
		WrongDeployment: {Claim + "deployment_id": "another-deployment"},
		WrongNonce:      {"nonce": rand.Text()},
	}[launch.Fault])
	for name, value := range launch.Claims {
		if claims[name] = value; value == nil {
			delete(claims, name)
		}
	}
	return claims
}

func (p *Platform) messageClaims(launch Launch) object {
	claims := object{}
	if scopes := p.installed().Scopes; len(scopes) > 0 {
		claims[GradesClaim] = p.gradesClaim(launch, scopes)
	}
	if launch.DeepLinking {
		claims[Claim+"message_type"] = "LtiDeepLinkingRequest"
		claims[DeepLinkingClaim+"deep_linking_settings"] = p.deepLinkingSettings(launch.Course)
		return claims
	}
	link := p.link(launch.Link)
	claims[Claim+"message_type"] = "LtiResourceLinkRequest"
	claims[Claim+"resource_link"] = object{"id": p.resourceLinkID(launch.Link), "title": cmp.Or(link.Title, "Tool"), "description": byManner[any](p, "", nil)}
	if len(link.Custom) > 0 {
		claims[Claim+"custom"] = link.Custom
	}
	return claims
}

func (p *Platform) sign(claims object, fault Fault) (string, error) {
	payload, err := json.Marshal(claims)
	if err != nil {
		return "", err
	}
	number := p.presentKeyNumber()
	key := keyNumbered(number)
	switch fault {
	case Unsigned:
		encode := base64.RawURLEncoding.EncodeToString
		return encode(fmt.Appendf(nil, `{"alg":"none","kid":%q}`, key.KeyID)) + "." + encode(payload) + ".", nil
	case Forged:
		key.Key = keyNumbered(number + 1).Key
	case UnknownKey:
		key.Key, key.KeyID = keyNumbered(number+1).Key, rand.Text()
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	signed, err := signer.Sign(payload)
	if err != nil {
		return "", err
	}
	return signed.CompactSerialize()
}
