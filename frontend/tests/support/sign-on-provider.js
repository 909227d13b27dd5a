import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

// The library's own pages fetch a font from the internet.
const LOGIN_PAGE = `<!doctype html><title>Provider</title>
  <form><label>User <input name="user"></label><button>Continue</button><button name="cancel">Cancel</button></form>`;

/**
 * A real OpenID provider on loopback, with one client. Like many, it gives all claims but the subject only at its userinfo endpoint.
 * It is called localhost, so that to a browser it is another site than a server at 127.0.0.1.
 */
export async function startProvider(client, people) {
  const web = createServer();
  await once(web.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://localhost:${web.address().port}`;
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const provider = new Provider(issuer, {
    clients: [{ ...client, id_token_signed_response_alg: "ES256" }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a key for tests"] },
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({ clientId: client.client_id, accountId: oidc.session.accountId });
      grant.addOIDCScope(oidc.params.scope);
      await grant.save();
      return grant;
    },
  });
  const handle = provider.callback();
  web.on("request", (request, response) => {
    const { pathname, searchParams: form } = new URL(request.url, issuer);
    if (!pathname.startsWith("/interaction/")) return handle(request, response);
    if (!form.has("user")) return response.setHeader("Content-Type", "text/html").end(LOGIN_PAGE);
    const result = form.has("cancel") ? { error: "access_denied" } : { login: { accountId: form.get("user") } };
    return provider.interactionFinished(request, response, result);
  });
  return { issuer, [Symbol.dispose]: () => web.close().closeAllConnections() };
}
