// The package's functions. They are described in types.d.ts.
import { call } from "./module.js";

export { RefereeError, setAssetsUrl } from "./module.js";

/** @type {typeof import("./types.js").audit} */
export const audit = (game, keys) => call({ audit: { keys } }, [game]);

/** @type {typeof import("./types.js").checkFleet} */
export const checkFleet = (fleet, rules) =>
  call(Array.isArray(fleet) ? { checkShips: { ships: fleet, rules } } : { checkGrid: { grid: fleet, rules } });

/** @type {typeof import("./types.js").checkWord} */
export const checkWord = (language, word, rules) => call({ checkWord: { ...rules, language, word } });

/** @type {typeof import("./types.js").seal} */
export const seal = (game, seat, salt, sheet) => call({ seal: { game, seat, salt, sheet } });

/** @type {typeof import("./types.js").verifyProof} */
export const verifyProof = (proof, keys, log) =>
  call({ verifyProof: { keys: [keys].flat() } }, log === undefined ? [proof] : [proof, log]);
