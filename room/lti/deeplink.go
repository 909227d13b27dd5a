package lti

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"
)

// The parameters by which a link names what it leads to. Each holds an id.
const (
	CustomCourse     = "chalknet_course"
	CustomAssignment = "chalknet_assignment"
	CustomReplay     = "chalknet_replay"
)

const (
	resourceLinkType = "ltiResourceLink"
	// answerLife allows for a platform whose clock is ahead.
	answerLife = 10 * time.Minute
)

// Link is what an instructor has chosen to put in their course.
type Link struct {
	Title  string            `json:"title"`
	URL    string            `json:"url"`
	Custom map[string]string `json:"custom"`
	// LineItem asks for a column in the gradebook, unless it is nil.
	LineItem any `json:"lineItem,omitempty"`
}

// TakesLinks reports whether the platform will take a link that launches the tool, which is all that the tool offers.
func (s DeepLinkingSettings) TakesLinks() bool {
	return len(s.AcceptTypes) == 0 || slices.Contains(s.AcceptTypes, resourceLinkType)
}

// TakesLineItems is true unless the platform says that it would ignore them.
func (s DeepLinkingSettings) TakesLineItems() bool {
	return s.AcceptLineItem == nil || bool(*s.AcceptLineItem)
}

// DeepLinkingAnswer returns the token that a browser posts to the request's return URL. With no links, it cancels.
func (t *Tool) DeepLinkingAnswer(ctx context.Context, platform Platform, deploymentID string, data json.RawMessage, links []Link) (string, error) {
	type contentItem struct {
		Type string `json:"type"`
		Link
	}
	items := make([]contentItem, len(links))
	for k, link := range links {
		items[k] = contentItem{resourceLinkType, link}
	}
	const core, deepLinking = "https://purl.imsglobal.org/spec/lti/claim/", "https://purl.imsglobal.org/spec/lti-dl/claim/"
	now := time.Now()
	claims := map[string]any{
		"iss": platform.ClientID, "aud": platform.Issuer, "nonce": rand.Text(), "jti": rand.Text(),
		"iat": now.Add(-backdating).Unix(), "exp": now.Add(answerLife).Unix(),
		core + "message_type": "LtiDeepLinkingResponse", core + "version": Version, core + "deployment_id": deploymentID,
		deepLinking + "content_items": items,
	}
	if len(data) > 0 {
		claims[deepLinking+"data"] = data
	}
	return t.Sign(ctx, claims)
}
