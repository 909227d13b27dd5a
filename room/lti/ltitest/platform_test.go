package ltitest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// bareTool publishes a key and makes whatever request a test spells out, right or wrong.
type bareTool struct {
	*Platform
	t     *testing.T
	token string
}

func startBareTool(t *testing.T, manner Manner) *bareTool {
	t.Helper()
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		key := keyNumbered(0)
		writeJSON(w, http.StatusOK, "application/json", jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}})
	}))
	tool := &bareTool{Platform: Start(manner), t: t}
	t.Cleanup(keys.Close)
	t.Cleanup(tool.Close)
	tool.Install(keys.URL, LineItemScope, ScoreScope)
	return tool
}

func (b *bareTool) post(address, mediaType, body string) int {
	request, _ := http.NewRequest(http.MethodPost, address, strings.NewReader(body))
	request.Header = http.Header{"Content-Type": {mediaType}, "Authorization": {"Bearer " + b.token}}
	response, err := toolClient.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct {
		Token string `json:"access_token"`
	}
	_ = json.NewDecoder(response.Body).Decode(&answer) // only a grant has a token
	b.token = cmp.Or(answer.Token, b.token)
	return response.StatusCode
}

func (b *bareTool) askForToken(scope string, key jose.JSONWebKey, changed object) int {
	own, now := b.Registration(), time.Now().Unix()
	signer, _ := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, nil)
	claims := object{"iss": own.ClientID, "sub": own.ClientID, "aud": own.TokenURL, "jti": "one", "iat": now - 30, "exp": now + 60}
	assertion, _ := jwt.Signed(signer).Claims(claims).Claims(changed).Serialize()
	return b.post(own.TokenURL, "application/x-www-form-urlencoded", url.Values{
		"grant_type": {"client_credentials"}, "scope": {scope},
		"client_assertion_type": {"urn:ietf:params:oauth:client-assertion-type:jwt-bearer"}, "client_assertion": {assertion},
	}.Encode())
}

// Other tests conclude that the tool is right because the platform took its requests, so the platform must refuse wrong ones.
func TestEachMannerRefusesWhatItsLMSDoes(t *testing.T) {
	for _, manner := range []Manner{Moodle, Canvas} {
		tool := startBareTool(t, manner)
		expect := func(what string, status, moodle, canvas int) {
			t.Helper()
			if want := byManner(tool.Platform, moodle, canvas); status != want {
				t.Errorf("%s answered %s with %d, want %d; it has refused %q", manner, what, status, want, tool.Refusals())
			}
		}
		key, now := keyNumbered(0), time.Now().Truncate(time.Second)
		expect("a forged assertion", tool.askForToken(ScoreScope, jose.JSONWebKey{Key: privateKeys[1](), KeyID: key.KeyID}, nil), 400, 400)
		expect("no kid", tool.askForToken(ScoreScope, jose.JSONWebKey{Key: key.Key}, nil), 400, 400)
		expect("another audience", tool.askForToken(ScoreScope, key, object{"aud": "another"}), 200, 400)
		expect("no jti", tool.askForToken(ScoreScope, key, object{"jti": ""}), 200, 400)
		expect("a fast clock", tool.askForToken(ScoreScope, key, object{"iat": now.Unix() + 25}), 400, 200)
		expect("a scope too many", tool.askForToken(ScoreScope+" "+ReadLineItemScope, key, nil), 200, 400)

		tool.Enrol(Learner(1))
		tool.AddLink(Link{Title: "Homework", LineItem: &LineItem{ScoreMaximum: 10}})
		column := tool.Gradebook()[0].URL
		address, _ := url.Parse(column)
		scores := address.JoinPath("scores").String()
		send := func(address string, after time.Duration, changed object) int {
			score := object{
				"userId": tool.Subject(Learner(1)), "scoreGiven": 1, "scoreMaximum": 2,
				"timestamp": now.Add(after), "activityProgress": "Completed", "gradingProgress": "FullyGraded",
			}
			maps.Copy(score, changed)
			body, _ := json.Marshal(score)
			return tool.post(address, scoreType, string(body))
		}
		expect("a score", send(scores, 0, nil), 200, 200)
		expect("a score in the same second", send(scores, time.Millisecond, nil), 409, 200)
		expect("an older score", send(scores, -time.Second, nil), 409, 400)
		expect("/scores after the query", send(column+"/scores", time.Second, nil), 405, 200)
		expect("no maximum", send(scores, time.Minute, object{"scoreMaximum": nil}), 400, 422)
		expect("an instructor's score", send(scores, time.Minute, object{"userId": tool.Subject(Instructor(1))}), 400, 422)
		expect("a line item without its scope", tool.post(tool.serviceURL(1, ""), lineItemType, `{"label":"More","scoreMaximum":1}`), 401, 401)
		tool.ExpireTokens()
		expect("an expired token", send(scores, time.Minute, nil), 401, 401)
		if points := tool.Gradebook()[0].Grades[Learner(1)].Points; points == nil || *points != 5 {
			t.Errorf("%s shows %v for half marks out of 10", manner, points)
		}
	}
}
