package lti

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

// These allow for a platform whose clock is behind or ahead. The second can be generous, since the nonce proves a token new.
const (
	expirySkew = 30 * time.Second
	issueSkew  = 5 * time.Minute
)

// claims are those of a launch's token that the tool reads. An email address is not among them.
type claims struct {
	jwt.Claims
	AuthorizedParty string `json:"azp"`
	Nonce           string `json:"nonce"`
	Name            string `json:"name"`
	GivenName       string `json:"given_name"`
	FamilyName      string `json:"family_name"`

	Version      string       `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
	MessageType  string       `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
	DeploymentID string       `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
	Target       string       `json:"https://purl.imsglobal.org/spec/lti/claim/target_link_uri"`
	Roles        []string     `json:"https://purl.imsglobal.org/spec/lti/claim/roles"`
	Context      Context      `json:"https://purl.imsglobal.org/spec/lti/claim/context"`
	ResourceLink ResourceLink `json:"https://purl.imsglobal.org/spec/lti/claim/resource_link"`
	Custom       parameters   `json:"https://purl.imsglobal.org/spec/lti/claim/custom"`
	Site         struct {
		Name string `json:"name"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/tool_platform"`
	Extensions  parameters           `json:"https://purl.imsglobal.org/spec/lti/claim/ext"`
	Grades      GradeService         `json:"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"`
	DeepLinking *DeepLinkingSettings `json:"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"`
}

// parameters should all be strings, but Canvas also sends numbers, booleans and null.
type parameters map[string]string

func (p *parameters) UnmarshalJSON(data []byte) error {
	var values map[string]json.RawMessage
	if string(data) == "[]" { // PHP writes an empty object so
		return nil
	}
	err := json.Unmarshal(data, &values)
	*p = make(parameters, len(values))
	for name, value := range values {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		(*p)[name] = text
	}
	return err
}

// readToken returns the launch in a token that the platform signed for this login.
func (t *Tool) readToken(ctx context.Context, p Platform, login Login, token string) (Launch, error) {
	signed, err := jose.ParseSignedCompact(token, []jose.SignatureAlgorithm{jose.RS256})
	if other, isOther := errors.AsType[*jose.ErrUnexpectedSignatureAlgorithm](err); isOther {
		return Launch{}, refusal.New(refusal.Unauthorized, "lti.wrongAlgorithm", "algorithm", clip(string(other.Got)))
	} else if err != nil {
		return Launch{}, refusal.New(refusal.Malformed, "lti.noToken")
	}
	payload, err := t.verify(ctx, p, signed)
	if err != nil {
		return Launch{}, err
	}
	var c claims
	if err := json.Unmarshal(payload, &c); err != nil {
		return Launch{}, unreadableClaims(err)
	}
	if err := cmp.Or(c.checkParties(p), c.checkFresh(login, time.Now()), c.checkMessage(login.Address)); err != nil {
		return Launch{}, err
	}
	if !slices.Contains(p.DeploymentIDs, c.DeploymentID) {
		return Launch{}, t.refuseDeployment(ctx, p, Deployment{c.DeploymentID, clip(c.Site.Name), clip(c.Context.Title), time.Now().UTC()})
	}
	return c.launch(p), nil
}

func unreadableClaims(err error) error {
	if mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err); isMistyped && mistyped.Field != "" {
		return badClaim(clip(mistyped.Field))
	}
	return refusal.New(refusal.Malformed, "lti.noToken")
}

func badClaim(name string) error {
	return refusal.New(refusal.Malformed, "lti.badClaim", "claim", name)
}

func (c claims) checkParties(p Platform) error {
	switch {
	case c.Issuer != p.Issuer:
		return refusal.New(refusal.Unauthorized, "lti.wrongIssuer", "issuer", clip(c.Issuer), "expected", p.Issuer)
	case !c.Audience.Contains(p.ClientID):
		return refusal.New(refusal.Unauthorized, "lti.wrongAudience", "audience", clip(strings.Join(c.Audience, ", ")), "expected", p.ClientID)
	case c.AuthorizedParty != p.ClientID && (c.AuthorizedParty != "" || len(c.Audience) > 1):
		return refusal.New(refusal.Unauthorized, "lti.wrongParty", "expected", p.ClientID)
	}
	return nil
}

func (c claims) checkFresh(login Login, now time.Time) error {
	switch {
	case c.Expiry == nil:
		return badClaim("exp")
	case now.Sub(c.Expiry.Time()) > expirySkew:
		return refusal.New(refusal.Unauthorized, "lti.expired")
	case c.IssuedAt == nil:
		return badClaim("iat")
	case c.IssuedAt.Time().Sub(now) > issueSkew || c.NotBefore.Time().Sub(now) > issueSkew:
		return refusal.New(refusal.Unauthorized, "lti.notYetValid")
	case c.Nonce != login.Nonce:
		return refusal.New(refusal.Unauthorized, "lti.wrongNonce")
	}
	return nil
}

func (c claims) checkMessage(address string) error {
	switch {
	case c.Version != Version:
		return refusal.New(refusal.Malformed, "lti.wrongVersion", "version", clip(c.Version))
	case c.DeploymentID == "":
		return badClaim("deployment_id")
	case c.Subject == "":
		return refusal.New(refusal.Forbidden, "lti.noSubject")
	case len(c.Subject) > maxIDBytes:
		return badClaim("sub")
	case c.MessageType == ResourceLinkRequest:
		return c.checkResourceLink(address)
	case c.MessageType != DeepLinkingRequest:
		return refusal.New(refusal.Malformed, "lti.wrongMessageType", "type", clip(c.MessageType))
	case c.DeepLinking == nil || outbound.CheckURL(c.DeepLinking.ReturnURL) != nil:
		return badClaim("deep_link_return_url")
	}
	return checkTarget(cmp.Or(c.Target, address), address) // a request for a deep link need not have one
}

func (c claims) checkResourceLink(address string) error {
	switch {
	case c.ResourceLink.ID == "":
		return badClaim("resource_link")
	case c.Target == "":
		return badClaim("target_link_uri")
	case c.Roles == nil: // an empty list is allowed
		return badClaim("roles")
	}
	return checkTarget(c.Target, address)
}

func (c claims) launch(p Platform) Launch {
	launch := Launch{
		Platform: p, DeploymentID: c.DeploymentID, Subject: c.Subject, Roles: c.Roles,
		Context: c.Context, ResourceLink: c.ResourceLink, Custom: c.Custom, Grades: c.Grades,
	}
	// Moodle calls its guest account a learner, so everyone who is not signed in there would share one seat.
	if strings.HasPrefix(c.Extensions["lms"], "moodle") && c.Extensions["user_username"] == "guest" {
		launch.Roles = nil
	}
	if c.MessageType == DeepLinkingRequest {
		launch.DeepLinking = c.DeepLinking
	}
	if launch.IsInstructor() {
		launch.Name = clip(strings.TrimSpace(cmp.Or(c.Name, c.GivenName+" "+c.FamilyName)))
	}
	return launch
}
