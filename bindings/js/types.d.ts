// Codes are typed as strings, since a later release may add more. The server's OpenAPI document lists them.

/** The values in a message, by name. */
export type Params = Record<string, unknown>;
export type Seat = 0 | 1;
export type Language = "uk" | "ru" | "en";
/** `unchecked`: there is no signature, or its key was not given. */
export type Signature = "valid" | "invalid" | "unchecked";
/** Parsed JSON, its text, or the bytes of a file in UTF-8 or UTF-16. */
export type Input = object | string | Uint8Array | ArrayBuffer;

/** Something that is wrong with a sheet or an answer. */
export interface Flaw {
  code: string;
  cells: string[];
  positions?: number[];
  message: string;
  params: Params;
}

/** A proven violation by a player. `seq` is its event in a log, and `move` its move in a record. */
export interface Finding extends Flaw {
  seat: Seat;
  seq?: number;
  move?: number;
}

/** Something that the server did wrong, or that was changed afterwards. */
export interface Fault {
  code: string;
  seq: number;
  message: string;
  params: Params;
}

export interface Audit {
  /** There is no fault. */
  intact: boolean;
  signature: Signature;
  /** The game has ended, so this is the last word. */
  final: boolean;
  faults: Fault[];
  seats: { seat: Seat; verdict: "clean" | "violated" | "unverified" }[];
  findings: Finding[];
  /** How the result follows, and notes. */
  steps: { code: string; message: string; params: Params; rule?: number; seat?: Seat }[];
  /** Absent until play has ended. */
  result?: { outcome: "win" | "draw" | "void"; reason: string; winner?: Seat };
}

export interface BattleshipRules {
  alphabet?: "cyrillic" | "latin";
  corner_touch?: boolean;
  square_ships?: boolean;
  bent_ships?: boolean;
  size?: number;
  fleet?: number[];
  side_touch?: boolean;
  extra_shot?: boolean;
  preset?: "classic";
}

export interface FleetCheck {
  legal: boolean;
  violations: Flaw[];
  /** The canonical form, the one to seal. Absent if the fleet cannot be read. */
  grid?: string;
}

export interface WordRules {
  dictionary?: boolean;
  alphabet?: string;
  phrases?: boolean;
}

export interface WordCheck {
  legal: boolean;
  /** The canonical spelling, the one to seal. */
  word: string;
  reason?: string;
  message?: string;
}

export interface ProofCheck {
  /** There is no fault, and one of the given keys has signed the checkpoint. */
  valid: boolean;
  signature: Signature;
  faults: Fault[];
  origin: string;
  size: number;
  index: number;
  entry: { game_id: string; seq: number; hash: string } | { game_id: string; redacted: Seat };
}

/** Input that cannot be used. `code` is the one that the server would answer, such as `invalid_cell`. */
export class RefereeError extends Error {
  constructor(code: string, detail: string);
  code: string;
}

/**
 * Judges an exported log, or the record of a game played elsewhere, as `POST /v1/audits` does.
 * `keys` is the server's `/.well-known/jwks.json`. Without it the log's signature is not checked.
 */
export function audit(game: Input, keys?: { keys: object[] }): Promise<Audit>;

/** Checks a fleet that is drawn as a grid, or listed as ships such as `["А1-А4", "В6"]`. */
export function checkFleet(fleet: string | string[], rules?: BattleshipRules): Promise<FleetCheck>;

/** An `alphabet` replaces the language's. With it or `phrases`, the dictionary is off. */
export function checkWord(language: Language, word: string, rules?: WordRules): Promise<WordCheck>;

/** The seal of a sheet, which a paper game takes in its place. `salt` is random hex, and secret until the reveal. */
export function seal(gameId: string, seat: Seat, salt: string, sheet: string): Promise<string>;

/**
 * Checks the answer of `GET /v1/games/{id}/proof` against the `keys` of `GET /v1/archive`.
 * With `log`, it also checks that this log is intact, and is the one in the archive.
 */
export function verifyProof(proof: string | Uint8Array, keys: string | string[], log?: Input): Promise<ProofCheck>;

/** Says where the package's `dist` folder is served, if that is not beside its scripts. Call it before anything else. */
export function setAssetsUrl(url: string | URL): void;
