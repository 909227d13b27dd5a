package ltitest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The scopes of Assignment and Grade Services.
const (
	LineItemScope     = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
	ReadLineItemScope = LineItemScope + ".readonly"
	ScoreScope        = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
)

const (
	lineItemType  = "application/vnd.ims.lis.v2.lineitem+json"
	lineItemsType = "application/vnd.ims.lis.v2.lineitemcontainer+json"
	scoreType     = "application/vnd.ims.lis.v1.score+json"
)

// LineItem is a gradebook's column as the protocol describes it.
type LineItem struct {
	URL            string  `json:"id,omitempty"`
	Label          string  `json:"label"`
	ScoreMaximum   float64 `json:"scoreMaximum"`
	ResourceID     string  `json:"resourceId,omitempty"`
	Tag            string  `json:"tag,omitempty"`
	ResourceLinkID string  `json:"resourceLinkId,omitempty"`
}

// Column is a line item with its grades.
type Column struct {
	LineItem
	Course int `json:"course"`
	// Grades holds the grade of each learner for whom a score has been accepted.
	Grades map[User]Grade `json:"grades"`

	number int
}

// Grade is what the gradebook shows for one learner.
type Grade struct {
	// Points are scaled to the column's maximum. They are nil if the last score left the cell blank.
	Points    *float64  `json:"points"`
	Progress  string    `json:"progress"`
	Timestamp time.Time `json:"timestamp"`
	// Attempts counts the submissions that Canvas would have made of the scores.
	Attempts int `json:"attempts"`
}

// Gradebook lists the columns of all courses, oldest first.
func (p *Platform) Gradebook() []Column {
	p.mu.Lock()
	defer p.mu.Unlock()
	columns := make([]Column, len(p.columns))
	for i, column := range p.columns {
		columns[i] = *column
		columns[i].Grades = maps.Clone(column.Grades)
	}
	return columns
}

// DeleteColumn deletes the columns with a label, as an instructor might.
func (p *Platform) DeleteColumn(label string) {
	p.locked(func() { p.columns = slices.DeleteFunc(p.columns, func(c *Column) bool { return c.Label == label }) })
}

// addColumn needs the lock held.
func (p *Platform) addColumn(course int, item LineItem) LineItem {
	p.lastID++
	item.URL = p.serviceURL(course, fmt.Sprintf(byManner(p, "/%d/lineitem", "/%d"), p.lastID))
	p.columns = append(p.columns, &Column{LineItem: item, Course: course, Grades: map[User]Grade{}, number: p.lastID})
	return item
}

func (p *Platform) serviceURL(course int, rest string) string {
	return p.URL + strings.Replace(p.path(LineItems), "{course}", strconv.Itoa(course), 1) + rest + byManner(p, "?type_id=1", "")
}

func (p *Platform) gradesClaim(launch Launch, scopes []string) object {
	claim := object{"scope": scopes, "lineitems": p.serviceURL(launch.Course, "")}
	for _, column := range p.Gradebook() {
		if column.ResourceLinkID == p.resourceLinkID(launch.Link) {
			claim["lineitem"] = column.URL
			break
		}
	}
	return claim
}

// admit checks that a request to the gradebook has a token with one of the scopes, and returns its course.
func (p *Platform) admit(r *http.Request, scopes ...string) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.ContainsFunc(p.accessTokens[bearerOf(r)], func(scope string) bool { return slices.Contains(scopes, scope) }) {
		return 0, statusError{http.StatusUnauthorized, "the access token is unknown, has expired or lacks the scope"}
	}
	if p.manner == Moodle && r.URL.Query().Get("type_id") != "1" {
		return 0, statusError{http.StatusUnauthorized, "the address has lost its query"}
	}
	return strconv.Atoi(r.PathValue("course"))
}

func (p *Platform) listLineItems(w http.ResponseWriter, r *http.Request) error {
	course, err := p.admit(r, LineItemScope, ReadLineItemScope)
	if err != nil {
		return err
	}
	if accept := r.Header.Get("Accept"); p.manner == Moodle && accept != "" && accept != lineItemsType {
		return errors.New("the Accept header must be " + lineItemsType)
	}
	query, items := r.URL.Query(), []LineItem{}
	matches := func(filter, value string) bool { return !query.Has(filter) || query.Get(filter) == value }
	for _, c := range p.Gradebook() {
		if c.Course == course && matches("tag", c.Tag) && matches("resource_id", c.ResourceID) && matches("resource_link_id", c.ResourceLinkID) {
			items = append(items, c.LineItem)
		}
	}
	writeJSON(w, http.StatusOK, lineItemsType, p.pageOf(items, w, r))
	return nil
}

// pageOf cuts out the page that was asked for, and links to the next. Canvas always pages, and Moodle only if it is given a limit.
func (p *Platform) pageOf(items []LineItem, w http.ResponseWriter, r *http.Request) []LineItem {
	query := r.URL.Query()
	limit, _ := strconv.ParseUint(query.Get("limit"), 10, 16)
	page, _ := strconv.ParseUint(query.Get("page"), 10, 16)
	size, number := cmp.Or(int(limit), byManner(p, len(items), 10)), max(int(page), 1)
	if number*size < len(items) {
		query.Set("page", strconv.Itoa(number+1))
		// Moodle's header really has curly quotes.
		format := byManner(p, "<%[1]s%[2]s>; rel=“canonical”, <%[1]s%[3]s?%[4]s>; rel=“next”", `<%[1]s%[2]s>; rel="current",<%[1]s%[3]s?%[4]s>; rel="next"`)
		w.Header().Set("Link", fmt.Sprintf(format, p.URL, r.URL.RequestURI(), r.URL.Path, query.Encode()))
	}
	return items[min((number-1)*size, len(items)):min(number*size, len(items))]
}

// columnAt needs the lock held.
func (p *Platform) columnAt(course int, r *http.Request) (*Column, error) {
	for _, column := range p.columns {
		if column.Course == course && strconv.Itoa(column.number) == r.PathValue("item") {
			return column, nil
		}
	}
	return nil, statusError{http.StatusNotFound, "the line item does not exist"}
}

func (p *Platform) showLineItem(w http.ResponseWriter, r *http.Request) error {
	course, err := p.admit(r, LineItemScope, ReadLineItemScope)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	column, err := p.columnAt(course, r)
	if err == nil {
		writeJSON(w, http.StatusOK, lineItemType, column.LineItem)
	}
	return err
}

func readBody(r *http.Request, mediaType string, target any) error {
	if mediaTypeOf(r) != mediaType {
		return errors.New("the Content-Type header must be " + mediaType)
	}
	return json.NewDecoder(r.Body).Decode(target)
}

// createLineItem makes a new column each time, since neither LMS looks for one that is there already.
func (p *Platform) createLineItem(w http.ResponseWriter, r *http.Request) error {
	course, err := p.admit(r, LineItemScope)
	var item LineItem
	if err = cmp.Or(err, readBody(r, lineItemType, &item)); err != nil {
		return err
	}
	if item.Label == "" || item.ScoreMaximum <= 0 {
		return errors.New("a line item needs a label and a scoreMaximum")
	}
	if item.ResourceLinkID != "" && !p.canOwnColumn(course, item.ResourceLinkID) {
		return statusError{byManner(p, http.StatusForbidden, http.StatusNotFound), "resourceLinkId names no link that can have a line item"}
	}
	p.locked(func() { item = p.addColumn(course, item) })
	writeJSON(w, http.StatusCreated, lineItemType, item)
	return nil
}

// canOwnColumn reports whether a link of the course has the id. In Canvas it must also be an assignment.
func (p *Platform) canOwnColumn(course int, resourceLinkID string) bool {
	return slices.ContainsFunc(p.Links(), func(link Link) bool {
		return link.Course == course && p.resourceLinkID(link.ID) == resourceLinkID && (p.manner == Moodle || link.LineItem != nil)
	})
}

type score struct {
	UserID           string    `json:"userId"`
	Given            *float64  `json:"scoreGiven"`
	Maximum          float64   `json:"scoreMaximum"`
	Timestamp        time.Time `json:"timestamp"`
	ActivityProgress string    `json:"activityProgress"`
	GradingProgress  string    `json:"gradingProgress"`
	Submission       struct {
		SubmittedAt time.Time `json:"submittedAt"`
	} `json:"submission"`
	CanvasSubmission struct {
		IsNew *bool `json:"new_submission"`
	} `json:"https://canvas.instructure.com/lti/submission"`
}

func (p *Platform) acceptScore(w http.ResponseWriter, r *http.Request) error {
	course, err := p.admit(r, ScoreScope)
	var sent score
	if err = cmp.Or(err, readBody(r, scoreType, &sent)); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	column, err := p.columnAt(course, r)
	if err != nil {
		return err
	}
	user := p.graded[sent.UserID]
	if err := p.checkScore(sent, user, column.Grades[user].Timestamp); err != nil {
		return err
	}
	column.Grades[user] = p.gradeAfter(column.Grades[user], sent, column.ScoreMaximum)
	if p.manner == Canvas {
		writeJSON(w, http.StatusOK, scoreType, object{"resultUrl": column.URL + "/results/1"})
	}
	return nil
}

func (p *Platform) checkScore(sent score, user User, last time.Time) error {
	unprocessable := byManner(p, http.StatusBadRequest, http.StatusUnprocessableEntity)
	switch {
	case sent.Timestamp.IsZero() || !slices.Contains([]string{"Initialized", "Started", "InProgress", "Submitted", "Completed"}, sent.ActivityProgress) ||
		!slices.Contains([]string{"NotReady", "Failed", "Pending", "PendingManual", "FullyGraded"}, sent.GradingProgress):
		return errors.New("a score needs a timestamp, an activityProgress and a gradingProgress")
	case user == "":
		// Moodle's reason repeats the request, with the user's id.
		return statusError{unprocessable, byManner(p, fmt.Sprintf(`Incorrect score received{"userId":%q}`, sent.UserID), "User not found in course or is not a student")}
	case sent.Given != nil && (*sent.Given < 0 || sent.Maximum <= 0):
		return statusError{unprocessable, "scoreGiven must not be negative, and needs a scoreMaximum"}
	case p.manner == Moodle && sent.Timestamp.Unix() <= last.Unix():
		return statusError{http.StatusConflict, "the timestamp is not a whole second later than the last"}
	case sent.Timestamp.Before(last):
		return errors.New("the timestamp is before the last updated timestamp")
	case p.manner == Canvas && time.Until(sent.Submission.SubmittedAt) > time.Minute:
		return errors.New("submittedAt is in the future")
	}
	return nil
}

func (p *Platform) gradeAfter(last Grade, sent score, maximum float64) Grade {
	grade := Grade{Progress: sent.ActivityProgress, Timestamp: sent.Timestamp, Attempts: last.Attempts}
	if sent.Given != nil && (sent.GradingProgress == "FullyGraded" || p.manner == Canvas && sent.GradingProgress == "PendingManual") {
		grade.Points = new(*sent.Given * maximum / sent.Maximum)
	}
	if isNew := sent.CanvasSubmission.IsNew; p.manner == Canvas && (isNew == nil || *isNew) && sent.ActivityProgress != "Initialized" {
		grade.Attempts++
	}
	return grade
}
