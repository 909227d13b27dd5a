// Package balancer is a plain load balancer, for tests and for trying a cluster out.
package balancer

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"sync/atomic"
)

// New gives each request to the next node that takes its connection, and remembers nothing.
func New(nodes []string) http.Handler {
	var turns atomic.Int64
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", "any"
			r.SetXForwarded()
		},
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
			first := int(turns.Add(1))
			for k := range nodes {
				if conn, err = new(net.Dialer).DialContext(ctx, network, nodes[(first+k)%len(nodes)]); err == nil {
					break
				}
			}
			return conn, err
		}},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
}
