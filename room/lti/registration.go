package lti

import (
	"cmp"
	"strings"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

// Registration is what the host says of an LMS.
type Registration struct {
	Name          string   `json:"name,omitempty"`
	Issuer        string   `json:"issuer"`
	ClientID      string   `json:"clientId"`
	DeploymentIDs []string `json:"deploymentIds"`
	AuthURL       string   `json:"authUrl"`
	TokenURL      string   `json:"tokenUrl"`
	JWKSURL       string   `json:"jwksUrl"`
	// TokenAudience is whom a request for an access token is addressed to, where that is not TokenURL.
	TokenAudience string `json:"tokenAudience,omitempty"`
	// ServiceURLs name further hosts that take scores. Canvas's cloud takes them at each institution's own address.
	ServiceURLs []string `json:"serviceUrls,omitempty"`
}

// tidied drops the spaces that come with pasting, and repeats, and refuses what could not work.
func (r Registration) tidied() (Registration, error) {
	for _, text := range []*string{&r.Name, &r.Issuer, &r.ClientID, &r.AuthURL, &r.TokenURL, &r.JWKSURL, &r.TokenAudience} {
		*text = strings.TrimSpace(*text)
	}
	r.DeploymentIDs, r.ServiceURLs = tidyList(r.DeploymentIDs), tidyList(r.ServiceURLs)
	return r, cmp.Or(
		checkURLs("issuer", 1, r.Issuer), checkTexts("clientId", 1, maxIDBytes, r.ClientID),
		checkTexts("deploymentIds", maxDeployments, maxIDBytes, r.DeploymentIDs...),
		checkURLs("authUrl", 1, r.AuthURL), checkURLs("tokenUrl", 1, r.TokenURL), checkURLs("jwksUrl", 1, r.JWKSURL),
		checkURLs("serviceUrls", maxServiceURLs, r.ServiceURLs...),
		checkLength("name", maxIDBytes, r.Name), checkLength("tokenAudience", maxURLBytes, r.TokenAudience),
	)
}

// tidyList never returns nil, so that a list is always a list in JSON.
func tidyList(given []string) []string {
	list, seen := []string{}, map[string]bool{"": true}
	for _, text := range given {
		if text = strings.TrimSpace(text); !seen[text] {
			list, seen[text] = append(list, text), true
		}
	}
	return list
}

func checkLength(field string, most int, text string) error {
	if len(text) > most {
		return refusal.New(refusal.OutOfRange, "lti.fieldTooLong", "field", field, "most", most)
	}
	return nil
}

func checkTexts(field string, mostTexts, mostBytes int, texts ...string) (err error) {
	if len(texts) > mostTexts {
		return refusal.New(refusal.OutOfRange, "lti.listTooLong", "field", field, "most", mostTexts)
	}
	for _, text := range texts {
		if text == "" {
			return refusal.New(refusal.Malformed, "lti.fieldMissing", "field", field)
		}
		err = cmp.Or(err, checkLength(field, mostBytes, text))
	}
	return err
}

func checkURLs(field string, most int, addresses ...string) error {
	if err := checkTexts(field, most, maxURLBytes, addresses...); err != nil {
		return err
	}
	for _, address := range addresses {
		if err := outbound.CheckURL(address); err != nil {
			return refusal.New(refusal.Malformed, "lti.badField", "field", field, "cause", err)
		}
	}
	return nil
}
