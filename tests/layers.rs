//! Holds the source to its layers, by reading it.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

/// From the top. A layer may use those after it.
const LAYERS: [&str; 11] =
    ["cli", "app", "config", "api", "service", "store", "postgres", "referee", "games", "rating", "base"];
const PURE: [&str; 4] = ["referee", "games", "rating", "base"];
const IMPURE: [&str; 24] = [
    "async",
    "await",
    "tokio",
    "actix_web",
    "diesel",
    "tracing",
    "fs",
    "io",
    "net",
    "env",
    "process",
    "thread",
    "println",
    "eprintln",
    "Instant",
    "SystemTime",
    "Utc::now",
    "Local::now",
    "rand::rng",
    "rand::random",
    "SysRng",
    "ThreadRng",
    "new_v4",
    "now_v7",
];

struct Source {
    /// Under `src`.
    path: PathBuf,
    /// Without its comments and its unit tests.
    code: String,
}

impl Source {
    fn layer(&self) -> &str {
        self.path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
    }

    fn has_word(&self, word: &str) -> bool {
        let in_name = |character: char| character.is_alphanumeric() || character == '_';
        let stands_alone =
            |at: usize| !self.code[..at].ends_with(in_name) && !self.code[at + word.len()..].starts_with(in_name);
        self.code.match_indices(word).any(|(at, _)| stands_alone(at))
    }
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut paths) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        if path.file_stem().unwrap().to_str().unwrap().ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            found.push(Source { path: path.strip_prefix(&root).unwrap().to_owned(), code });
        }
    }
    found.retain(|source| !["lib", "main"].contains(&source.layer()));
    assert!(LAYERS.iter().all(|layer| found.iter().any(|source| source.layer() == *layer)));
    found
}

#[test]
fn imports_point_down_and_the_api_never_reaches_the_store() {
    let depth = |layer: &str| LAYERS.iter().position(|known| *known == layer);
    for source in sources() {
        let (path, own) = (&source.path, depth(source.layer()));
        assert!(own.is_some(), "{path:?} is in no layer");
        // The command line is a user of the library, and may call what its root exports.
        if source.layer() == "cli" {
            continue;
        }
        // A path must name its layer: not through a group, a re-export of the root, or `super` from the top.
        for rest in source.code.split("crate::").skip(1) {
            let used = rest.split(|character: char| !character.is_alphanumeric()).next().unwrap();
            assert!(depth(used) >= own, "{path:?} uses crate::{used}");
            assert!((source.layer(), used) != ("api", "store"), "{path:?} reaches the store");
        }
        let levels = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(!source.code.contains(&"super::".repeat(levels)), "{path:?} leaves its layer through `super`");
    }
}

#[test]
fn the_pure_layers_have_no_input_or_output_async_clock_or_ambient_randomness() {
    for source in sources().iter().filter(|source| PURE.contains(&source.layer())) {
        let used: Vec<_> = IMPURE.iter().filter(|word| source.has_word(word)).collect();
        assert!(used.is_empty(), "{:?} uses {used:?}", source.path);
    }
}

#[test]
fn one_file_of_the_referee_names_the_games() {
    let names_a_game =
        |source: &Source| ["battleship", "hangman"].iter().any(|game| source.code.to_lowercase().contains(game));
    let naming = sources().into_iter().filter(|source| source.layer() == "referee" && names_a_game(source));
    assert_eq!(naming.map(|source| source.path).collect::<Vec<_>>(), [Path::new("referee/kinds.rs")]);
}
