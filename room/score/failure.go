package score

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
)

const (
	// An outage is tried again within seconds, then each minute, and after about a day less often.
	firstOutageWait, outageWait, longOutageWait = time.Second, time.Minute, 15 * time.Minute
	longOutageTries                             = 1500
	// A refusal may mend itself too, as when an assignment is published. Each wait is four times the last.
	firstRefusalWait, longestRefusalWait = time.Minute, 24 * time.Hour
	triesInADay                          = 6

	longestRetryAfter = time.Hour
	maxReasonLength   = 200
)

// failure is why the LMS lacks a score, and when it will be tried again.
type failure struct {
	Reason *i18n.Message `json:"reason"`
	// IsRefusal says that the LMS has answered no. Anything else is an outage.
	IsRefusal bool `json:"refusal,omitempty"`
	// IsGone says that the LMS has no such column.
	IsGone bool      `json:"gone,omitempty"`
	Tries  int       `json:"tries"`
	Next   time.Time `json:"next"`
	Round  int       `json:"round,omitempty"`

	status int // of the answer, if there was one
	// isGeneral says that any other score would fare the same.
	isGeneral bool
	leastWait time.Duration
}

func (f *failure) Error() string { return f.Reason.English }

// after returns the failure as it is stored, given the one before it, which may be nil.
func (f failure) after(last *failure, now time.Time, round int) *failure {
	if f.Tries, f.Round = 1, round; last != nil && last.IsRefusal == f.IsRefusal {
		f.Tries = last.Tries + 1
	}
	doublings := min(f.Tries-1, 10)
	wait := min(firstOutageWait<<doublings, outageWait)
	if f.IsRefusal {
		wait = min(firstRefusalWait<<(2*doublings), longestRefusalWait)
	} else if f.Tries > longOutageTries {
		wait = longOutageWait
	}
	f.Next = now.Add(max(wait, f.leastWait)).UTC()
	return &f
}

// waitsUntil returns the zero time if nothing need wait, as for no failure at all.
func (f *failure) waitsUntil(round int, isEager bool) time.Time {
	if f == nil || f.Round != round || isEager && !f.IsRefusal {
		return time.Time{}
	}
	return f.Next
}

// failureOf reads an answer that is no success. What it keeps never holds the subject, which an LMS may repeat.
func failureOf(response *http.Response, body []byte, subject string) *failure {
	status, said := response.StatusCode, reasonIn(body, subject)
	f := &failure{Reason: i18n.New("scores.answered", "status", strconv.Itoa(status)), status: status, leastWait: retryAfter(response.Header)}
	if said != "" {
		f.Reason = i18n.New("scores.answeredWith", "status", strconv.Itoa(status), "reason", said)
	}
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusUnauthorized, f.leastWait > 0,
		status == http.StatusForbidden && strings.Contains(said, "Rate Limit"): // which is how Canvas says 429
		f.isGeneral = true
	case status == http.StatusRequestTimeout:
	case status == http.StatusConflict: // Moodle has a later time for this grade, and the next try has a later one still
	default:
		f.IsRefusal = status/100 == 4
	}
	return f
}

// retryAfter measures a date by the LMS's own clock.
func retryAfter(header http.Header) time.Duration {
	asked := header.Get("Retry-After")
	seconds, _ := strconv.ParseFloat(asked, 64)
	if until, err := http.ParseTime(asked); err == nil {
		now, err := http.ParseTime(header.Get("Date"))
		if err != nil {
			now = time.Now()
		}
		seconds = until.Sub(now).Seconds()
	}
	if seconds > 0 {
		return time.Duration(min(seconds, longestRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}

// reasonIn returns an answer's own words as one short line, and nothing for a whole page.
func reasonIn(body []byte, subject string) string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(body), ""))
	var parsed any
	if json.Unmarshal(body, &parsed) == nil {
		text = wordsIn(parsed)
	} else if strings.HasPrefix(text, "<") {
		return ""
	}
	text, _, _ = strings.Cut(text, `{"`) // Moodle repeats the request
	if subject != "" {
		whole := regexp.MustCompile(`(^|[^\pL\pN])` + regexp.QuoteMeta(strings.ToValidUTF8(subject, "")) + `($|[^\pL\pN])`)
		text = whole.ReplaceAllString(text, "$1…$2")
	}
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > maxReasonLength {
		line = append(line[:maxReasonLength], '…')
	}
	return string(line)
}

// wordsIn knows the shapes of Moodle's errors, Canvas's and OAuth's.
func wordsIn(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		if len(value) > 0 {
			return wordsIn(value[0])
		}
	case map[string]any:
		for _, key := range []string{"reason", "message", "error_description", "detail", "errors", "error"} {
			if words := wordsIn(value[key]); words != "" {
				return words
			}
		}
	}
	return ""
}
