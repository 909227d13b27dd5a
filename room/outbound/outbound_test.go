package outbound_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chalknet/chalknet/room/outbound"
)

func TestOnlyHTTPSAndLoopbackMayBeRegistered(t *testing.T) {
	for address, isFine := range map[string]bool{
		"https://lms.example/lti": true, "http://127.0.0.1:8000/a": true, "http://localhost/a": true, "http://[::1]:9/a": true,
		"http://lms.example": false, "http://localhost.example": false, "https://user@lms.example": false, "lms.example": false, "javascript:alert(1)": false, "": false,
	} {
		if err := outbound.CheckURL(address); (err == nil) != isFine {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestAClientCallsOnlyWhatWasRegisteredAndReadsOnlySoMuch(t *testing.T) {
	var strayCalls atomic.Int64
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayCalls.Add(1) }))
	defer other.Close()
	routes := http.NewServeMux()
	routes.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	routes.HandleFunc("/small", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "fine") })
	routes.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, strings.Repeat("x", 5<<20)) })
	registered := httptest.NewServer(routes)
	defer registered.Close()

	client := outbound.Client(registered.URL + "/token")
	for address, isFine := range map[string]bool{registered.URL + "/small": true, registered.URL + "/large": false, registered.URL + "/away": false, other.URL: false} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		response, err := client.Do(request)
		if err == nil {
			_, err = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
		if (err == nil) != isFine {
			t.Errorf("%s: %v", address, err)
		}
	}
	if strayCalls.Load() > 0 {
		t.Error("a server that was not registered was called")
	}
}
