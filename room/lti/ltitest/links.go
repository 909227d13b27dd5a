package ltitest

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/google/uuid"
)

// Link is an activity of a course that opens the tool.
type Link struct {
	ID     int               `json:"id"`
	Course int               `json:"course"`
	Title  string            `json:"title"`
	URL    string            `json:"url"`
	Custom map[string]string `json:"custom"`
	// LineItem, if there is one, gives the link a column in the gradebook.
	LineItem *LineItem `json:"lineItem"`
}

// AddLink adds a link to a course, as deep linking does, and returns its id. The course is 1 if it is left out.
func (p *Platform) AddLink(link Link) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastID++
	link.ID, link.Course = p.lastID, cmp.Or(link.Course, 1)
	p.links = append(p.links, link)
	if link.LineItem != nil {
		item := *link.LineItem
		item.Label, item.ResourceLinkID = cmp.Or(item.Label, link.Title), p.resourceLinkID(link.ID)
		p.addColumn(link.Course, item)
	}
	return link.ID
}

// Links lists the links of all courses, oldest first.
func (p *Platform) Links() []Link {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.links)
}

func (p *Platform) link(id int) Link {
	for _, link := range p.Links() {
		if link.ID == id {
			return link
		}
	}
	return Link{}
}

func (p *Platform) resourceLinkID(link int) string {
	return byManner(p, strconv.Itoa(link+100), uuid.NewSHA1(uuid.NameSpaceURL, []byte(strconv.Itoa(link))).String())
}

// returnSecret names the part of the return address's query that ties an answer to its request.
func (p *Platform) returnSecret() string { return byManner(p, "sesskey", "data") }

func (p *Platform) deepLinkingSettings(course int) object {
	secret := rand.Text()
	p.locked(func() { p.oneUse[secret] = true })
	settings := object{
		"deep_link_return_url": fmt.Sprintf("%s%s?course=%d&%s=%s", p.URL, p.path(DeepLinkReturn), course, p.returnSecret(), secret),
		"accept_types":         []string{"ltiResourceLink"}, "accept_presentation_document_targets": []string{"iframe", "window"},
		"accept_multiple": p.manner == Moodle, "auto_create": false,
	}
	if p.manner == Canvas {
		settings["accept_media_types"] = "application/vnd.ims.lti.v1.ltilink"
	}
	return settings
}

// spend reports whether a secret was given out and is still unused, and uses it.
func (p *Platform) spend(secret string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer delete(p.oneUse, secret)
	return p.oneUse[secret]
}

type deepLinkingAnswer struct {
	Nonce        string `json:"nonce"`
	MessageType  string `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
	Version      string `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
	DeploymentID string `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
	Items        []struct {
		Link
		Type string `json:"type"`
	} `json:"https://purl.imsglobal.org/spec/lti-dl/claim/content_items"`
}

func (p *Platform) acceptLinks(w http.ResponseWriter, r *http.Request) error {
	var claims jwt.Claims
	var answer deepLinkingAnswer
	if err := p.verify(r.PostFormValue("JWT"), &claims, &answer); err != nil {
		return err
	}
	claims.ID = answer.Nonce // Canvas checks the nonce where an assertion has its jti.
	if err := cmp.Or(p.checkClaims(claims, p.issuer), p.checkAnswer(claims, answer)); err != nil {
		return err
	}
	if !p.spend(r.URL.Query().Get(p.returnSecret())) {
		return errors.New("the return address has lost its query, or has been used")
	}
	course, _ := strconv.Atoi(r.URL.Query().Get("course"))
	var titles []string
	for _, item := range answer.Items {
		item.Course = course
		p.AddLink(item.Link)
		titles = append(titles, item.Title)
	}
	return render(w, "added", titles)
}

func (p *Platform) checkAnswer(claims jwt.Claims, answer deepLinkingAnswer) error {
	switch {
	case claims.Issuer != p.clientID:
		return errors.New("iss must be the client id")
	case answer.MessageType != "LtiDeepLinkingResponse" || answer.Version != "1.3.0" || answer.DeploymentID != p.deploymentID:
		return errors.New("the message type, version or deployment is wrong")
	case p.manner == Canvas && len(answer.Items) > 1:
		return errors.New("an assignment takes one item")
	}
	for _, item := range answer.Items {
		if item.Type != "ltiResourceLink" {
			return fmt.Errorf("an item of type %q is not accepted", item.Type)
		}
		if item.LineItem != nil && item.LineItem.ScoreMaximum <= 0 {
			return errors.New("a line item needs a scoreMaximum")
		}
	}
	return nil
}
