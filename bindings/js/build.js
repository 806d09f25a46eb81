// Fills dist/. It needs Rust with the target wasm32-unknown-unknown.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const TARGET = "wasm32-unknown-unknown";
const LANGUAGES = ["uk", "ru", "en"];
const LEXICON_FILES = ["nouns.txt", "forms.fst", "v2/added.txt", "v2/forms.fst", "NOTICE"];

process.chdir(import.meta.dirname);
execFileSync("cargo", ["build", "--release", "--locked", "--target", TARGET], { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
const built = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, "release/paper_referee_wasm.wasm");
cpSync(built, "dist/referee.wasm");
cpSync("../../LICENSE", "dist/LICENSE");
for (const language of LANGUAGES) {
  for (const file of LEXICON_FILES) {
    cpSync(`../../data/lexicon/${language}/${file}`, `dist/lexicon/${language}/${file}`);
  }
}
