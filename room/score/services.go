package score

// These are the calls of Assignment and Grade Services 2.0.

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lti"
)

const (
	scoreType     = "application/vnd.ims.lis.v1.score+json"
	lineItemType  = "application/vnd.ims.lis.v2.lineitem+json"
	lineItemsType = "application/vnd.ims.lis.v2.lineitemcontainer+json"
	maxPages      = 100
)

var nextPage = regexp.MustCompile(`<([^>]+)>[^<]*;\s*rel="?next\b`)

func canRead(scopes []string) bool {
	return slices.Contains(scopes, lti.ScopeLineItem) || slices.Contains(scopes, scopeReadLineItems)
}

// postScore sends work in progress as fully graded too, since Moodle blanks a grade that is anything else, and Canvas ignores it.
func (c *client) postScore(ctx context.Context, scopes []string, lineItem, subject string, m mark, stamp time.Time) error {
	address, err := url.Parse(lineItem)
	if err != nil {
		return badAddress(lineItem)
	}
	progress := "InProgress"
	if m.IsComplete {
		progress = "Completed"
	}
	_, _, err = c.call(ctx, request{address.JoinPath("scores").String(), scoreType, scopes, map[string]any{
		"userId": subject, "scoreGiven": m.Given, "scoreMaximum": m.Maximum, "timestamp": stamp.UTC().Format("2006-01-02T15:04:05.000-07:00"),
		"activityProgress": progress, "gradingProgress": "FullyGraded",
		// Canvas would otherwise count each score as an attempt, and mark as late one that an outage had held up.
		"https://canvas.instructure.com/lti/submission": map[string]bool{"new_submission": false},
	}, subject})
	if isMissing(err) && c.lacks(ctx, scopes, lineItem) {
		return &failure{Reason: i18n.New("scores.columnGone"), IsRefusal: true, IsGone: true, isGeneral: true}
	}
	return err
}

func isMissing(err error) bool {
	f, isFailure := errors.AsType[*failure](err)
	return isFailure && (f.status == http.StatusNotFound || f.status == http.StatusGone)
}

// lacks tells a missing column from a missing learner. Where it may not ask, it goes by Moodle and Canvas, whose 404 means the column.
func (c *client) lacks(ctx context.Context, scopes []string, lineItem string) bool {
	if !canRead(scopes) {
		return true
	}
	_, _, err := c.call(ctx, request{address: lineItem, mediaType: lineItemType, scopes: scopes})
	return isMissing(err)
}

// storedLineItem is a column as the LMS describes it.
type storedLineItem struct {
	URL        string `json:"id"`
	ResourceID string `json:"resourceId"`
}

// findLineItems checks each that it is sent, since an LMS may ignore the filter.
func (c *client) findLineItems(ctx context.Context, book gradebook, resourceID string) (found []string, _ error) {
	address, err := url.Parse(book.LineItems)
	if err != nil {
		return nil, badAddress(book.LineItems)
	}
	address.RawQuery = strings.TrimPrefix(address.RawQuery+"&resource_id="+url.QueryEscape(resourceID), "&")
	for range maxPages {
		header, body, err := c.call(ctx, request{address: address.String(), mediaType: lineItemsType, scopes: book.Scopes})
		if err != nil {
			return nil, err
		}
		var page []storedLineItem
		if json.Unmarshal(body, &page) != nil {
			break
		}
		for _, item := range page {
			if item.ResourceID == resourceID && item.URL != "" && len(item.URL) <= maxURLBytes {
				found = append(found, item.URL)
			}
		}
		next := nextPage.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
		if next == nil {
			return found, nil
		}
		if address, err = address.Parse(next[1]); err != nil {
			break
		}
	}
	return nil, &failure{Reason: i18n.New("scores.oddAnswer")}
}

func (c *client) makeLineItem(ctx context.Context, book gradebook, item LineItem) (string, error) {
	_, body, err := c.call(ctx, request{address: book.LineItems, mediaType: lineItemType, scopes: book.Scopes, body: item})
	switch f, isFailure := errors.AsType[*failure](err); {
	case isFailure && f.IsRefusal && item.ResourceLinkID != "": // Canvas lets only an assignment's link have a column
		item.ResourceLinkID = ""
		return c.makeLineItem(ctx, book, item)
	case isFailure && (f.status == 0 && !f.isGeneral || f.status == http.StatusGatewayTimeout):
		f.leastWait = max(f.leastWait, outageWait) // it may still be making the column, which the next try must find
	}
	if err != nil {
		return "", err
	}
	var made storedLineItem
	if json.Unmarshal(body, &made) != nil || made.URL == "" || len(made.URL) > maxURLBytes {
		return "", &failure{Reason: i18n.New("scores.oddAnswer"), IsRefusal: true}
	}
	return made.URL, nil
}
