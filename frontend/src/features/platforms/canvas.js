/** Every Canvas that Instructure hosts has these addresses, whatever its institution's own. */
export const CANVAS_CLOUD = {
  issuer: "https://canvas.instructure.com",
  authUrl: "https://sso.canvaslms.com/api/lti/authorize_redirect",
  tokenUrl: "https://sso.canvaslms.com/login/oauth2/token",
  jwksUrl: "https://sso.canvaslms.com/api/lti/security/jwks",
};
