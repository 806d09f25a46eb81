// Sets a word behind a seal, answers the guesses, opens the seal, and checks the verdict without trusting the server.
import { audit, checkWord, seal } from "paper-referee";
import { follow } from "./follow.js";
import { finishSignIn, startSignIn } from "./sign-in.js";

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const SERVER = find("meta[name=referee-server]").content;
/** @param {Error} error */
const complain = (error) => void (find("#problem").textContent = error.message);

const token = await finishSignIn(SERVER).catch(complain);
/**
 * The game's id, its word and its salt. They must outlive a reload, as a sheet that cannot be opened loses the game.
 * @type {{ id: string, word: string, salt: string } | null}
 */
let own = JSON.parse(localStorage.getItem("game") ?? "null");
/** @type {string} */
let pending;

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function call(method, path, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(SERVER + path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

/** @param {string} typed */
async function start(typed) {
  const { legal, word, message } = await checkWord("en", typed);
  if (!legal) throw new Error(message);
  const hangman = { language: "en", show_ends: false };
  const { id } = await call("POST", "/v1/games", { kind: "hangman", mode: "paper", hangman });
  own = { id, word, salt: crypto.randomUUID().replaceAll("-", "") };
  localStorage.setItem("game", JSON.stringify(own));
  await show(await call("GET", `/v1/games/${id}`));
}

/** @param {any} game */
async function show(game) {
  if (!own || game.id !== own.id) return;
  const { word, salt } = own;
  const path = `/v1/games/${game.id}`;
  const action = game.awaiting.find((/** @type {any} */ wait) => wait.seat === game.you)?.action;
  pending = game.hangman.pending;
  find("#answer").hidden = action !== "answer";
  find("#new-game").hidden = !game.ended_at;
  find("#state").textContent = pending ? `Is it “${pending}”?` : `Game ${game.id} is ${game.status}.`;

  if (action === "word") {
    const pattern = word.replace(/[^-']/g, "_");
    await call("PUT", `${path}/word`, { seal: await seal(game.id, game.you, salt, word), pattern });
  } else if (action === "reveal") {
    await call("POST", `${path}/reveal`, { sheet: word, salt });
  } else if (action === "claim") {
    await call("POST", `${path}/accept`);
  } else if (game.status === "finished") {
    await showVerdict(path);
  }
}

/** @param {string} path */
async function showVerdict(path) {
  const verdict = await audit(await call("GET", `${path}/log`), await call("GET", "/.well-known/jwks.json"));
  const lines = [
    `Checked in this browser: the log is ${verdict.intact ? "intact" : "faulty"}, and its signature is ${verdict.signature}.`,
    ...[...verdict.faults, ...verdict.findings, ...verdict.steps].map(({ message }) => message),
  ];
  find("#verdict").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

/** @param {string} typed */
function answer(typed) {
  const positions = typed.match(/\d+/g)?.map(Number) ?? [];
  const body = pending.length === 1 ? { letter: pending, positions } : { word: pending, correct: typed.trim() !== "" };
  return call("POST", `/v1/games/${own?.id}/answers`, body);
}

/**
 * @param {string} selector
 * @param {(typed: string) => Promise<unknown>} act
 */
function onSubmit(selector, act) {
  find(selector).onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    find("#problem").textContent = "";
    act(find(`${selector} input`).value).catch(complain);
    find(selector).reset();
  };
}

onSubmit("#new-game", start);
onSubmit("#answer", answer);
find("#sign-in").onclick = () => startSignIn(SERVER);
if (token) {
  find("#new-game").hidden = false;
  // This returns only if the token is revoked.
  await follow(SERVER, token, (game) => show(game).catch(complain));
}
find("#sign-in").hidden = false;
