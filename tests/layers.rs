//! Holds the source to its layers, by reading it.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the top. A layer may use those after it.
const LAYERS: [&str; 13] = [
    "cli",
    "mirror",
    "app",
    "config",
    "api",
    "service",
    "store",
    "postgres",
    "referee",
    "games",
    "tournament",
    "rating",
    "base",
];
/// The folders of `service`, from the top. A component may use those after it.
const COMPONENTS: [&str; 16] = [
    "operator",
    "jobs",
    "webhooks",
    "streams",
    "leagues",
    "matchmaking",
    "transparency",
    "archive",
    "ratings",
    "groups",
    "moderation",
    "engine",
    "heartbeat",
    "accounts",
    "events",
    "common",
];
const PURE: [&str; 5] = ["referee", "games", "tournament", "rating", "base"];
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

    /// The names of the modules down to this file's own.
    fn module(&self) -> Vec<&str> {
        let names = self.path.iter().map(|name| name.to_str().unwrap().trim_end_matches(".rs"));
        names.filter(|name| *name != "mod").collect()
    }

    /// Every path that starts with `crate` or `super`, as it is named from the root of the crate.
    fn imports(&self) -> Vec<Vec<String>> {
        let starts = ["crate::", "super::"].into_iter().flat_map(|start| self.code.match_indices(start));
        let starts = starts.filter(|&(at, _)| !self.code[..at].ends_with("::") && !self.code[..at].ends_with("(in "));
        let resolve = |path: String| {
            let mut module = self.module();
            for name in path.split("::") {
                match name {
                    "crate" => module.clear(),
                    "super" => drop(module.pop()),
                    name => module.push(name),
                }
            }
            module.into_iter().map(str::to_owned).collect()
        };
        starts.flat_map(|(at, _)| read_paths(&mut &self.code[at..])).map(resolve).collect()
    }

    fn has_word(&self, word: &str) -> bool {
        let in_name = |character: char| character.is_alphanumeric() || character == '_';
        let stands_alone =
            |at: usize| !self.code[..at].ends_with(in_name) && !self.code[at + word.len()..].starts_with(in_name);
        self.code.match_indices(word).any(|(at, _)| stands_alone(at))
    }
}

/// Reads one path from the start of `code`, or several if it ends in a group like `a::{b, c::d}`.
fn read_paths(code: &mut &str) -> Vec<String> {
    let end = code.find(|character: char| !character.is_alphanumeric() && !"_:*".contains(character));
    let (start, rest) = code.split_at(end.unwrap_or(code.len()));
    *code = rest;
    if !start.ends_with("::") || !rest.starts_with('{') {
        return vec![start.to_owned()];
    }
    let mut paths = Vec::new();
    while !code.starts_with('}') {
        *code = code[1..].trim_start();
        paths.extend(read_paths(code).into_iter().map(|path| format!("{start}{path}")));
        *code = &code[code.find([',', '}']).unwrap()..];
    }
    *code = &code[1..];
    paths
}

/// The edges that are left when folders that import no other, or that no other imports, are taken away in turn.
fn circles(mut edges: BTreeMap<(String, String), PathBuf>) -> BTreeMap<(String, String), PathBuf> {
    loop {
        let (importers, imported): (BTreeSet<String>, BTreeSet<String>) = edges.keys().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to), _| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            return edges;
        }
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
        for import in source.imports() {
            let used = import[0].as_str();
            assert!(depth(used) >= own, "{path:?} uses crate::{used}");
            assert!(source.layer() != "api" || !["store", "postgres"].contains(&used), "{path:?} reaches {used}");
        }
    }
}

#[test]
fn a_component_uses_only_those_below_it_and_no_handler_gets_them_all() {
    let depth = |component: &str| COMPONENTS.iter().position(|known| *known == component);
    for source in sources() {
        let used = source.imports().into_iter().filter(|import| import[0] == "service" && import.len() > 1);
        let (path, mut used) = (&source.path, used.map(|import| depth(&import[1])));
        match source.module()[..] {
            ["service"] | ["app"] | ["api"] => {}
            ["service", own, ..] => {
                assert!(depth(own).is_some(), "{path:?} is in no component");
                assert!(used.all(|used| used >= depth(own)), "{path:?} uses a component above it, or the wiring");
            }
            _ => assert!(used.all(|used| used.is_some()), "{path:?} uses the wiring"),
        }
    }
}

#[test]
fn no_folders_import_each_other_in_a_circle() {
    let is_folder = |module: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module).is_dir();
    let mut edges = BTreeMap::new();
    for source in sources() {
        let own = source.module();
        for import in source.imports() {
            // An import is an edge between the two folders at which the paths part.
            let Some(depth) = own.iter().zip(&import).position(|(own, used)| own != used) else { continue };
            let (from, to) = (own[..=depth].join("/"), import[..=depth].join("/"));
            if is_folder(&from) && is_folder(&to) {
                edges.insert((from, to), source.path.clone());
            }
        }
    }
    assert!(edges.contains_key(&("service/engine".to_owned(), "service/events".to_owned())));
    assert_eq!(circles(edges), BTreeMap::new());
}

#[test]
fn only_the_clock_reads_the_time_of_day() {
    let reads_it = |source: &Source| ["Utc::now", "SystemTime", "now_v7"].iter().any(|word| source.has_word(word));
    let serving = sources().into_iter().filter(|source| ["api", "service", "store"].contains(&source.layer()));
    let readers: Vec<PathBuf> = serving.filter(reads_it).map(|source| source.path).collect();
    assert_eq!(readers, [Path::new("service/common/clock.rs")]);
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

#[test]
fn few_files_outside_the_folders_of_the_games_name_a_game() {
    const GAMES: [&str; 2] = ["battleship", "hangman"];
    // A new game adds a module, a variant or a field to each of these.
    let to_extend = [
        "api/games/log_schema.rs",
        "api/games/mod.rs",
        "api/games/requests.rs",
        "api/games/responses.rs",
        "games/mod.rs",
        "games/sketch.rs",
        "rating/glicko.rs",
        "referee/kinds.rs",
    ];
    // These name a game only in an example of the OpenAPI document.
    let with_examples =
        ["api/routes/audits.rs", "api/routes/games.rs", "api/routes/seeks.rs", "api/routes/tournaments.rs"];

    let is_shared = |source: &Source| !GAMES.iter().any(|game| source.module().contains(game));
    let names_a_game = |source: &Source| GAMES.iter().any(|game| source.code.to_lowercase().contains(game));
    let naming: BTreeSet<PathBuf> =
        sources().into_iter().filter(is_shared).filter(names_a_game).map(|source| source.path).collect();
    assert_eq!(naming, to_extend.into_iter().chain(with_examples).map(PathBuf::from).collect());
}
