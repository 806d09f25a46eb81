// The committed document must not break a client of the released one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { apiCompare } from "api-smart-diff";

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** Without links and examples, which promise nothing. */
function read(name: string): Tree {
  const text = readFileSync(new URL(`../../../../openapi/${name}`, import.meta.url), "utf8");
  return JSON.parse(text, (key, value: unknown) => (/^(links|examples?)$/.test(key) ? undefined : value)) as Tree;
}

function at(tree: unknown, path: string): Tree {
  const found = path.split(" ").reduce((inner, key) => (isTree(inner) ? inner[key] : undefined), tree);
  assert.ok(isTree(found), `the document has no ${path}`);
  return found;
}

/** What generated code is named after, and the values of open sets. The library weighs neither. */
function names(tree: unknown, path = ""): string[] {
  return Object.entries(isTree(tree) ? tree : {}).flatMap(([key, value]) => {
    if (["operationId", "tags", "x-extensible-enum"].includes(key) && path) {
      return [value].flat().map((name) => `${path} ${key} ${String(name)}`);
    }
    const isNamed = /^ components schemas( \w+ properties)?$/.test(path);
    return [...(isNamed ? [`${path} ${key}`] : []), ...names(value, `${path} ${key}`)];
  });
}

/** The schemas that a client sends: those that a body or a parameter refers to, however indirectly. */
function sentSchemas(document: Tree): Set<string> {
  const referred = (tree: unknown): string[] => JSON.stringify(tree).match(/(?<=#\/components\/schemas\/)\w+/g) ?? [];
  const requests: unknown = JSON.parse(JSON.stringify(document.paths), (key, value: unknown) =>
    key === "responses" ? undefined : value,
  );
  const sent = new Set(referred(requests));
  for (const name of sent) {
    referred(at(document, `components schemas ${name}`)).forEach((inner) => sent.add(inner));
  }
  return sent;
}

function breakingChanges(before: Tree, after: Tree): string[] {
  const kept = new Set(names(after));
  const lost = names(before).filter((name) => !kept.has(name));
  // On its own, the library takes every schema for a request's. A new field breaks only a request that needs it.
  const sent = sentSchemas(after);
  const isHarmlessAddition = (path: string): boolean =>
    /^components schemas \w+ properties \w+$/.test(path) ||
    (/^components schemas .* (properties \w+|required \d+)$/.test(path) && !sent.has(path.split(" ")[2] ?? ""));
  const breaking = apiCompare(before, after).diffs.filter(
    ({ type, action, path }) => type === "breaking" && !(action === "add" && isHarmlessAddition(path.join(" "))),
  );
  return [...lost.map((name) => `remove${name}`), ...breaking.map((diff) => `${diff.action} ${diff.path.join(" ")}`)];
}

function changesAfter(edits: Record<string, Tree>): string[] {
  const document = read("released.json");
  for (const [path, fields] of Object.entries(edits)) {
    Object.assign(at(document, path), fields);
  }
  // A field that was set to `undefined` is dropped.
  return breakingChanges(read("released.json"), JSON.parse(JSON.stringify(document)) as Tree);
}

test("the document has no breaking change since the release", () => {
  assert.deepEqual(breakingChanges(read("released.json"), read("openapi.json")), []);
});

const BREAKING: Record<string, Record<string, Tree>> = {
  "a removed route": { paths: { "/v1/games/{id}/resign": undefined } },
  "a renamed operation": { "paths /v1/games post": { operationId: "new_game" } },
  "a removed answer": { "paths /v1/games post responses": { 201: undefined } },
  "a removed field": { "components schemas Game properties": { deadline: undefined } },
  "a field of another type": { "components schemas Game properties seq": { type: "string" } },
  "a field that an answer may now lack": { "components schemas ShotResult": { required: ["cell"] } },
  "a field that a request now needs": { "components schemas NewGame": { required: ["kind", "mode"] } },
  "a new field that a request needs": {
    "components schemas NewGame properties": { title: { type: "string" } },
    "components schemas NewGame": { required: ["kind", "title"] },
  },
  "a parameter that is now needed": { "paths /v1/games get parameters 0": { required: true } },
  "a tighter limit": { "components schemas NewGame properties move_seconds": { maximum: 60 } },
  "a value gone from an open set": { "components schemas Mode": { "x-extensible-enum": ["paper"] } },
};

for (const [change, edits] of Object.entries(BREAKING)) {
  test(`${change} is found to be breaking`, () => {
    assert.notDeepEqual(changesAfter(edits), []);
  });
}

test("a new route, optional field, value or wording is not", () => {
  const edits = {
    paths: { "/v1/news": { get: { operationId: "get_news", responses: { 204: { description: "None" } } } } },
    "paths /v1/games post": { summary: "Start a game" },
    "components schemas Game properties": { title: { type: "string" } },
    "components schemas NewGame properties": { title: { type: "string" } },
    "components schemas Mode": { "x-extensible-enum": ["refereed", "paper", "postal"] },
  };
  assert.deepEqual(changesAfter(edits), []);
});
