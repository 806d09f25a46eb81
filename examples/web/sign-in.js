// OAuth 2 with PKCE. The page needs no registration and no secret, and never sees the password.

const CLIENT_ID = "hangman-on-paper";
const HERE = location.origin + location.pathname;

/** @param {Uint8Array} bytes */
const base64url = (bytes) => btoa(String.fromCharCode(...bytes)).replace(/=+$/, "").replaceAll("+", "-").replaceAll("/", "_");
const random = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

/**
 * Leaves for the server's sign-in page, which sends the browser back here.
 * @param {string} server
 */
export async function startSignIn(server) {
  const [verifier, state] = [random(), random()];
  sessionStorage.setItem("sign-in", JSON.stringify({ verifier, state }));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  const request = new URLSearchParams({
    response_type: "code",
    client_id: CLIENT_ID,
    redirect_uri: HERE,
    scope: "read play",
    state,
    code_challenge: base64url(new Uint8Array(digest)),
    code_challenge_method: "S256",
  });
  location.assign(`${server}/oauth/authorize?${request}`);
}

/**
 * @param {string} server
 * @returns {Promise<string | null>} The token, if this tab has signed in.
 */
export async function finishSignIn(server) {
  const answer = new URLSearchParams(location.search);
  const { verifier, state } = JSON.parse(sessionStorage.getItem("sign-in") ?? "{}");
  const code = answer.get("code");
  history.replaceState(null, "", HERE);
  // Without this check of `state`, a stranger's link could sign the visitor in to the stranger's account.
  if (code && state && answer.get("state") === state) {
    sessionStorage.removeItem("sign-in");
    const fields = { grant_type: "authorization_code", client_id: CLIENT_ID, redirect_uri: HERE, code };
    const body = new URLSearchParams({ ...fields, code_verifier: verifier });
    const issued = await (await fetch(`${server}/oauth/token`, { method: "POST", body })).json();
    if (issued.error) throw new Error(issued.error_description);
    sessionStorage.setItem("token", issued.access_token);
  }
  return sessionStorage.getItem("token");
}
