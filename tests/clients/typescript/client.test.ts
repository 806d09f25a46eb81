// The types that openapi-typescript generates, with openapi-fetch, against the server in REFEREE_URL.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";

import createClient from "openapi-fetch";

import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const baseUrl = process.env.REFEREE_URL;
const ships = ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"];
const onlooker = createClient<paths>({ baseUrl });

async function ok<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  assert.ok(data, error?.detail);
  return data;
}

async function register() {
  const body = { username: `ts-${randomBytes(6).toString("hex")}`, password: "a long secret" };
  const session = await ok(onlooker.POST("/v1/accounts", { body }));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${session.access_token}` } });
}

async function start(body: Schemas["NewGame"]) {
  const [first, second] = [await register(), await register()];
  const { id } = await ok(first.POST("/v1/games", { body }));
  const params = { path: { id } };
  await ok(second.POST("/v1/games/{id}/join", { params }));
  return { first, second, params };
}

async function auditBothWays(params: { path: { id: string } }) {
  const log = await ok(onlooker.GET("/v1/games/{id}/log", { params }));
  const audit = await ok(onlooker.POST("/v1/audits", { body: { log } }));
  assert.deepEqual([audit.intact, audit.signature, audit.final], [true, "valid", true]);
  assert.deepEqual(audit, await ok(onlooker.GET("/v1/games/{id}/audit", { params })));
  return audit;
}

// These two name one rule each, so they compile only while the other rules stay optional.
test("it plays Battleship", async () => {
  const { first, second, params } = await start({
    kind: "battleship",
    first_move: "creator",
    battleship: { bent_ships: true },
  });
  await ok(first.PUT("/v1/games/{id}/fleet", { params, body: { random: true } }));
  const game = await ok(second.PUT("/v1/games/{id}/fleet", { params, body: { ships } }));

  const answers = [];
  for (const deck of game.battleship?.boards[1]?.rows.join("").matchAll(/#/g) ?? []) {
    const body = { column: (deck.index % 10) + 1, row: Math.floor(deck.index / 10) + 1 };
    answers.push((await ok(first.POST("/v1/games/{id}/shots", { params, body }))).answer);
  }

  assert.equal(answers.filter((answer) => answer === "sunk").length, 10);
  assert.deepEqual((await auditBothWays(params)).result, { outcome: "win", winner: 0, reason: "fleet_sunk" });
});

test("it plays Hangman", async () => {
  const { first, second, params } = await start({ kind: "hangman", hangman: { language: "en" } });
  const { error } = await first.PUT("/v1/games/{id}/word", { params, body: { word: "kittens" } });
  assert.deepEqual([error?.code, error?.reason], ["illegal_word", "plural"]);
  await ok(first.PUT("/v1/games/{id}/word", { params, body: { word: "kitten" } }));

  const guess = await ok(second.POST("/v1/games/{id}/guesses", { params, body: { letter: "t" } }));
  await ok(second.POST("/v1/games/{id}/guesses", { params, body: { word: "kitten" } }));

  assert.deepEqual(guess.positions, [3, 4]);
  assert.deepEqual((await auditBothWays(params)).result, { outcome: "win", winner: 1, reason: "word_guessed" });
});

test("it wins a dispute over a sealed word", async () => {
  const { first: liar, second: victim, params } = await start({ kind: "hangman", mode: "paper" });
  const [sheet, salt] = ["шибениця", randomBytes(16).toString("hex")];
  const seal = createHash("sha256").update(`${params.path.id}:0:${salt}:${sheet}`).digest("hex");
  await ok(liar.PUT("/v1/games/{id}/word", { params, body: { seal, pattern: "ш______я" } }));

  for (const letter of "аорзтн") {
    await ok(victim.POST("/v1/games/{id}/guesses", { params, body: { letter } }));
    await ok(liar.POST("/v1/games/{id}/answers", { params, body: { letter, positions: [] } }));
  }
  const disputed = await ok(victim.POST("/v1/games/{id}/claims", { params, body: { type: "violation" } }));
  assert.deepEqual(disputed.awaiting, [{ seat: 0, action: "reveal" }]);
  await ok(liar.POST("/v1/games/{id}/reveal", { params, body: { sheet, salt } }));

  const audit = await auditBothWays(params);
  assert.deepEqual(
    audit.findings.map(({ seat, code }) => [seat, code]),
    [[0, "false_answer"]],
  );
  assert.deepEqual(audit.result, { outcome: "win", winner: 1, reason: "violation" });
});

test("it survives unknown codes, statuses and event types", async () => {
  const { first, params } = await start({ kind: "battleship" });
  // This compiles only while all three are open sets.
  const novel = "novel";
  const expected: [Schemas["Status"], Schemas["LogEvent"]["type"], Schemas["Code"]] = [novel, novel, novel];
  first.use({
    async onResponse({ response }) {
      const text = (await response.text()).replaceAll(/"(code|status|type)":"[^"]*"/g, `"$1":"${novel}","added":1`);
      return new Response(text, { status: response.status });
    },
  });

  const game = await ok(first.GET("/v1/games/{id}", { params }));
  const log = await ok(first.GET("/v1/games/{id}/log", { params }));
  const { error } = await first.POST("/v1/games/{id}/shots", { params, body: { cell: "А1" } });

  assert.deepEqual([game.status, log.events[0]?.type, error?.code], expected);
});
