package server

// A launch must end in the browser that began it, or anyone could sign a stranger in as themselves. So the browser
// keeps a proof meanwhile: in a cookie where one sticks, and otherwise by way of the launch page.

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

const (
	// maxLoginBytes keeps a login's parameters short enough to pass on in an address.
	maxLoginBytes  = 16 << 10
	maxLaunchBytes = 256 << 10

	// probe names the cookie that tells whether cookies reach a frame, and the parameter that says it has been set.
	probe = "chalknet_probe"
)

func (s *Server) routeLTI() {
	getOrPost := []string{http.MethodGet, http.MethodPost}
	s.echo.Match(getOrPost, "/lti/login", s.ltiLogin, noStore)
	s.echo.Match(getOrPost, "/lti/launch", s.ltiLaunch, noStore)
	s.echo.GET("/lti/jwks", s.ltiKeys)
	s.echo.GET("/lti/register/:secret", s.ltiRegister, noStore)
}

func noStore(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		return next(c)
	}
}

// toolURL returns the address that an LMS knows this server by. On loopback that is whichever was asked for.
func (s *Server) toolURL(c echo.Context) (string, error) {
	if s.PublicURL != "" {
		return s.PublicURL, nil
	}
	if host := c.Request().Host; outbound.CheckURL("http://"+host) == nil {
		if c.IsTLS() {
			return "https://" + host, nil
		}
		return "http://" + host, nil
	}
	return "", refusal.New(refusal.Unavailable, "lti.needsPublicURL")
}

// readForm returns the parameters of a request's address, or of its body if it has one.
func readForm(c echo.Context, limit int64) (url.Values, error) {
	body, err := readBody(c, limit)
	if len(body) == 0 {
		return c.QueryParams(), err
	}
	form, _ := url.ParseQuery(string(body)) // whatever is lost to a bad escape is refused as missing
	return form, nil
}

func (s *Server) ltiLogin(c echo.Context) error {
	address, err := s.toolURL(c)
	if err != nil {
		return err
	}
	request, err := readForm(c, maxLoginBytes)
	if err != nil {
		return err
	}
	isProbed := request.Has(probe)
	request.Del(probe)
	again := lti.EndpointsAt(address).Login + "?" + request.Encode()
	isCookieless := mayBeFramed(c.Request().Header) && launchCookie(c, address, probe) == ""
	// An LMS takes each login only once, so whether cookies work must be known before going there.
	if isCookieless && !isProbed {
		setLaunchCookie(c, address, probe, "1")
		return c.Redirect(http.StatusFound, again+"&"+probe+"=1")
	}
	login, authURL, err := s.LTI.Begin(c.Request().Context(), address, request, isCookieless)
	if err != nil {
		return err
	}
	if isCookieless {
		return s.writeLaunchStep(c, http.StatusOK, frontend.LaunchStep{
			Kind: "keep", Key: proofKey(login), Proof: login.Proof, StorageTarget: login.StorageTarget, StorageOrigin: outbound.Origin(authURL),
			Next: authURL, Again: again,
		})
	}
	setLaunchCookie(c, address, proofKey(login), login.Proof)
	return c.Redirect(http.StatusFound, authURL)
}

// mayBeFramed holds for any browser over plain HTTP, where it does not say. Only a browser asks for an upgrade.
func mayBeFramed(header http.Header) bool {
	destination := header.Get("Sec-Fetch-Dest")
	return slices.Contains([]string{"iframe", "frame", "embed", "object"}, destination) || destination == "" && header.Get("Upgrade-Insecure-Requests") != ""
}

// proofKey differs for each login, so that several tabs can launch at once.
func proofKey(login lti.Login) string { return "chalknet_" + login.Nonce[:10] }

func (s *Server) ltiLaunch(c echo.Context) error {
	if c.Request().Method != http.MethodPost {
		return refusal.New(refusal.Malformed, "lti.openFromCourse")
	}
	form, err := readForm(c, maxLaunchBytes)
	if err != nil {
		return err
	}
	if form.Has("oauth_consumer_key") {
		return refusal.New(refusal.Malformed, "lti.wrongVersion", "version", "1.1")
	}
	pending, err := s.LTI.Check(c.Request().Context(), form)
	if err != nil {
		return err
	}
	key := proofKey(pending.Login)
	if pending.IsCookieless && !form.Has("proof") {
		return s.writeLaunchStep(c, http.StatusOK, frontend.LaunchStep{
			Kind: "recall", Key: key, StorageTarget: pending.StorageTarget, StorageOrigin: pending.StorageOrigin,
			Next: "launch", Fields: map[string]string{"state": form.Get("state"), "id_token": form.Get("id_token"), "proof": ""},
		})
	}
	proof := launchCookie(c, pending.Address, key)
	// Another site's form could carry its owner's proof, so only the launch page's own is believed.
	if pending.IsCookieless && c.Request().Header.Get(echo.HeaderOrigin) == outbound.Origin(pending.Address) {
		proof = form.Get("proof")
	}
	launch, err := s.LTI.Finish(c.Request().Context(), pending, proof)
	if err != nil {
		return err
	}
	setLaunchCookie(c, pending.Address, key, "")
	return s.enter(c, launch)
}

func (s *Server) ltiKeys(c echo.Context) error {
	keys, err := s.LTI.PublicKeys(c.Request().Context())
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "max-age=300")
	return c.JSON(http.StatusOK, keys)
}

func (s *Server) ltiRegister(c echo.Context) error {
	address, err := s.toolURL(c)
	if err != nil {
		return err
	}
	platform, err := s.LTI.RegisterDynamically(c.Request().Context(), lti.Host{Address: address, Key: s.HostKey}, lti.Initiation{
		Secret: c.Param("secret"), ConfigurationURL: c.QueryParam("openid_configuration"), Token: c.QueryParam("registration_token"),
	})
	if err != nil {
		return err
	}
	advice := i18n.New("lti.registered")
	if len(platform.DeploymentIDs) == 0 {
		advice = i18n.New("lti.registeredWithoutDeployment")
	}
	return s.writeLaunchStep(c, http.StatusOK, frontend.LaunchStep{Kind: "registered", Message: advice.English})
}

// wantsLaunchPage holds for whatever an LMS sends a browser to, by GET or POST, unless it asks for JSON.
func wantsLaunchPage(c echo.Context) bool {
	return strings.HasPrefix(c.Request().URL.Path, "/lti/") && !strings.HasPrefix(c.Request().Header.Get(echo.HeaderAccept), echo.MIMEApplicationJSON)
}

func (s *Server) writeLaunchStep(c echo.Context, status int, step frontend.LaunchStep) error {
	page, policy, err := s.Site.Launch(step)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, policy)
	c.Response().Header().Set(echo.HeaderReferrerPolicy, "same-origin") // under no-referrer, its form would have no Origin
	return c.HTMLBlob(status, page)
}
