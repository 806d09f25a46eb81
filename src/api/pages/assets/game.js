// Follows a running game, and steps through one without reloading. The server draws everything: this only fetches
// the page again and swaps the game in.

const PAUSE_MS = 250;
const RETRY_MS = 3000;
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

const game = () => document.getElementById("game");
const last = () => Number(game().dataset.last);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const seqIn = (address) => Number(new URL(address).searchParams.get("seq")) || null;

/** The event to show, or null to keep up with the game. */
let wanted = seqIn(location.href);
let stale = false;
let loading = false;
/** The link of a finding whose ring is to be brought into view, once its event is shown. */
let followed = null;

function addressOf(seq) {
  const lang = new URLSearchParams(location.search).get("lang");
  const query = String(new URLSearchParams({ ...(seq && { seq }), ...(lang && { lang }) }));
  return location.pathname + (query && `?${query}`);
}

function swap(fresh) {
  const focused = document.activeElement?.id;
  for (const details of game().querySelectorAll("details[open]")) {
    fresh.querySelector(`#${details.id}`)?.setAttribute("open", "");
  }
  game().replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.getElementById("announcer").textContent = document.getElementById("told").textContent;
}

/** On a phone the sheets stand one above the other, and a low screen holds only a part of one. */
function scrollToRing(link) {
  const sheet = document.querySelector(link.hash);
  const ring = sheet?.querySelector(`[data-ring="${link.dataset.ring}"]`);
  const fits = sheet?.offsetHeight <= window.innerHeight;
  (fits || !ring ? sheet : ring)?.scrollIntoView({ block: "center" });
}

/** One request at a time, however fast events or keys come. */
async function refresh() {
  stale = true;
  if (loading) return;
  loading = true;
  while (stale) {
    stale = false;
    const address = addressOf(wanted);
    try {
      const response = await fetch(address);
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("game");
      if (!fresh) throw new Error(`The server answered ${response.status}.`);
      swap(fresh);
      if (followed && !stale) {
        scrollToRing(followed);
        followed = null;
      }
      if (address !== location.pathname + location.search) history.replaceState(null, "", address);
      if (wanted === null) await sleep(PAUSE_MS);
    } catch {
      stale = true;
      await sleep(RETRY_MS);
    }
  }
  loading = false;
}

function show(seq, findingLink = null) {
  followed = findingLink;
  wanted = seq === null || seq >= last() ? null : Math.max(seq, 1);
  refresh();
}

function follow() {
  if (!("live" in game().dataset)) return;
  const stream = new EventSource(`/v1/games/${game().dataset.id}/events?after=${last()}`);
  stream.onmessage = ({ data }) => {
    if (["finished", "aborted"].includes(JSON.parse(data).type)) stream.close();
    refresh();
  };
  // A browser connects again after a cut, but gives up after a refusal.
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) setTimeout(follow, RETRY_MS);
  };
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || isModified(event)) return;
  event.preventDefault();
  show((wanted ?? last()) + KEYS[event.key]);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href$="#board"], a[href*="#sheet-"]');
  if (!link || isModified(event)) return;
  event.preventDefault();
  // Some browsers do not focus a link that is tapped.
  link.focus({ preventScroll: true });
  if (link.hash !== "#board") {
    scrollToRing(link);
    show(seqIn(link.href), link);
    return;
  }
  const step = { prev: -1, next: 1 }[link.rel];
  show(step ? (wanted ?? last()) + step : seqIn(link.href));
  document.getElementById("board").scrollIntoView({ block: "nearest" });
});

follow();
