package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
)

// addressBehind believes X-Forwarded-For from these proxies alone. Echo's own default trusts every private address.
func addressBehind(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		first := proxy.Masked().Addr()
		trust = append(trust, echo.TrustIPRange(&net.IPNet{IP: first.AsSlice(), Mask: net.CIDRMask(proxy.Bits(), first.BitLen())}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// stripBasePath serves the site under the public URL's path, for proxies that pass it on.
func (s *Server) stripBasePath(next echo.HandlerFunc) echo.HandlerFunc {
	public, err := url.Parse(s.PublicURL)
	if err != nil || public.Path == "" {
		return next
	}
	return func(c echo.Context) error {
		asked := c.Request().URL
		if asked.Path == public.Path {
			return c.Redirect(http.StatusFound, s.PublicURL+"/") // pages link relatively
		}
		if rest, found := strings.CutPrefix(asked.Path, public.Path+"/"); found {
			asked.Path, asked.RawPath = "/"+rest, ""
		}
		return next(c)
	}
}
