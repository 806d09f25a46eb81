// Loads the WebAssembly module and its lexicons when they are first needed, and calls it.

/**
 * @typedef {{ memory: WebAssembly.Memory, argument(length: number): number, call(): number, answer_start(): number }} Exports
 * @typedef {{ language: string, files: string[] }} Lexicon
 * @typedef {{ result?: unknown, refusal?: { code: string, detail: string }, needs?: Lexicon }} Answer
 */

export class RefereeError extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   */
  constructor(code, detail) {
    super(detail);
    this.name = "RefereeError";
    this.code = code;
  }
}

/** @type {URL | undefined} */
let assets;
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {string | URL} url */
export function setAssetsUrl(url) {
  assets = new URL(String(url).replace(/\/?$/, "/"), globalThis.location?.href);
}

/**
 * Runs `load` once for all callers, and again only if it has failed.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
function once(name, load) {
  const started = /** @type {Promise<T> | undefined} */ (loading.get(name)) ?? load();
  loading.set(name, started);
  started.catch(() => loading.delete(name));
  return started;
}

/**
 * @param {string} path
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(path) {
  const url = assets ? new URL(path, assets) : new URL("dist/" + path, import.meta.url);
  if (url.protocol === "file:") {
    // Unlike an import, this is not seen by bundlers for the browser.
    return new Uint8Array(await globalThis.process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new RefereeError("unavailable", `${url.href} answers ${response.status}. Serve the package's dist folder.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** @returns {Promise<Exports>} */
async function instantiate() {
  const { instance } = await WebAssembly.instantiate(await read("referee.wasm"));
  return /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
}

/**
 * @param {Exports} module
 * @param {Uint8Array[]} parts
 * @returns {Answer}
 */
function exchange(module, parts) {
  for (const part of parts) {
    const start = module.argument(part.length);
    new Uint8Array(module.memory.buffer, start).set(part);
  }
  const length = module.call();
  return JSON.parse(new TextDecoder().decode(new Uint8Array(module.memory.buffer, module.answer_start(), length)));
}

/**
 * @param {unknown} file
 * @returns {Uint8Array}
 */
function toBytes(file) {
  if (file instanceof Uint8Array || file instanceof ArrayBuffer) {
    return new Uint8Array(file);
  }
  return new TextEncoder().encode(typeof file === "string" ? file : JSON.stringify(file));
}

/** @param {Lexicon} lexicon */
async function provide({ language, files }) {
  const contents = await Promise.all(files.map((file) => read(`lexicon/${language}/${file}`)));
  if (!(await call({ lexicon: { language } }, contents))) {
    throw new RefereeError("unavailable", `The files under lexicon/${language} are not this package's own.`);
  }
}

/**
 * @template T
 * @param {object} request
 * @param {unknown[]} files
 * @returns {Promise<T>}
 */
export async function call(request, files = []) {
  const { result, refusal, needs } = exchange(await once("module", instantiate), [request, ...files].map(toBytes));
  if (needs) {
    await once(needs.language, () => provide(needs));
    return call(request, files);
  }
  if (refusal) {
    throw new RefereeError(refusal.code, refusal.detail);
  }
  return /** @type {T} */ (result);
}
