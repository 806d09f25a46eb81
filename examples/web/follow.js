/**
 * Calls `onGame` with each of the player's games as it changes, until the token is revoked. A browser's own retry gives
 * up on an expired ticket or a proxy's 502, so this opens each new stream itself, with a fresh ticket.
 * @param {string} server
 * @param {string} token
 * @param {(game: any) => void} onGame
 */
export async function follow(server, token, onGame) {
  let since = new Date(Date.now() - 60_000).toISOString();
  for (;;) {
    const asked = { method: "POST", headers: { Authorization: `Bearer ${token}` } };
    const response = await fetch(`${server}/v1/me/tickets`, asked).catch(() => null);
    if (response?.status === 401) return;
    const { ticket } = (await response?.json().catch(() => null)) ?? {};
    if (ticket) {
      const stream = new EventSource(`${server}/v1/me/events?${new URLSearchParams({ ticket, since })}`);
      stream.onmessage = (message) => {
        since = message.lastEventId;
        onGame(JSON.parse(message.data));
      };
      await new Promise((broken) => (stream.onerror = broken));
      stream.close();
    }
    await new Promise((later) => setTimeout(later, 1000 + 2000 * Math.random()));
  }
}
