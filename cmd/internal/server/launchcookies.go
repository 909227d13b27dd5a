package server

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/lti"
)

// launchCookies returns the forms that a cookie takes. It must come back with a POST from another site, also in a frame.
func launchCookies(address, name string) []http.Cookie {
	partitioned := http.Cookie{Name: name, Path: "/", HttpOnly: true, Secure: true, SameSite: http.SameSiteNoneMode, Partitioned: true}
	if strings.HasPrefix(address, "https:") {
		partitioned.Name = "__Host-" + name // which no other host in the university's domain can set
		return []http.Cookie{partitioned}
	}
	// Over plain HTTP only some clients keep a Secure cookie, and only on loopback.
	return []http.Cookie{partitioned, {Name: name + "_plain", Path: "/", HttpOnly: true}}
}

// setLaunchCookie deletes the cookie if the value is empty.
func setLaunchCookie(c echo.Context, address, name, value string) {
	for _, cookie := range launchCookies(address, name) {
		cookie.Value, cookie.MaxAge = value, int(lti.LoginLife.Seconds())
		if value == "" {
			cookie.MaxAge = -1
		}
		c.SetCookie(&cookie)
	}
}

func launchCookie(c echo.Context, address, name string) string {
	for _, form := range launchCookies(address, name) {
		if cookie, err := c.Cookie(form.Name); err == nil {
			return cookie.Value
		}
	}
	return ""
}
