// Package outbound makes the HTTP clients with which the server calls a sign-on provider or an LMS.
// Each calls only the hosts that it was made for, and gives up in time.
package outbound

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

// Timeout bounds a call from its start to the end of its answer.
const Timeout = 10 * time.Second

const maxAnswerBytes = 4 << 20

// CheckURL refuses an address that is neither HTTPS nor plain HTTP on this computer.
func CheckURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || parsed.Scheme != "https" && (parsed.Scheme != "http" || !isLoopback(parsed.Hostname())) {
		return refusal.New(refusal.Malformed, "outbound.badURL", "url", i18n.Clip(address))
	}
	return nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Client returns a client that calls only the schemes, hosts and ports of the registered URLs, also when it is redirected.
func Client(registered ...string) *http.Client {
	var allowed transport
	for _, address := range registered {
		if parsed, err := url.Parse(address); err == nil && CheckURL(address) == nil {
			allowed = append(allowed, originOf(parsed))
		}
	}
	return &http.Client{Transport: allowed, Timeout: Timeout}
}

// Origin returns a URL's scheme, host and port as a browser writes them, or "" if it has none.
func Origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return originOf(parsed)
}

func originOf(address *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), defaultPort)
}

// transport lists the origins that may be called.
type transport []string

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin := originOf(request.URL); !slices.Contains(t, origin) {
		if request.Body != nil {
			_ = request.Body.Close() // nothing has been read from it
		}
		return nil, refusal.New(refusal.Forbidden, "outbound.notRegistered", "origin", i18n.Clip(origin))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxAnswerBytes)
	}
	return response, err
}
