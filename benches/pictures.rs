//! Times the drawing of a picture in both formats, without HTTP or the database: `cargo bench --bench pictures`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use paper_referee::internal::Message;
use paper_referee::internal::games::battleship::{Cells, Fleet, Notation};
use paper_referee::internal::games::hangman::{HangmanRules, Scoring};
use paper_referee::internal::games::{FieldSketch, Sketch, WordSketch};
use paper_referee::internal::pictures::{Highlights, Panel, Scene};
use paper_referee::{BattleshipRules, Locale, Refusal, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;

const RUNS: usize = 200;

fn scene(seats: &[Seat], sketch: &Sketch, hint: Option<&str>) -> Scene {
    let panel = |&seat| Panel {
        seat,
        title: Message::verbatim("капитан_Врунгель"),
        sketch: sketch.clone().into(),
        marks: Highlights { hint: hint.map(str::to_owned), ..Highlights::default() },
    };
    Scene {
        panels: seats.iter().map(panel).collect(),
        caption: Message::verbatim("Waiting for капитан_Врунгель to move."),
    }
}

fn scenes() -> [(&'static str, Scene); 3] {
    let rules = BattleshipRules::default();
    let fleet = Fleet::random(&rules, &mut StdRng::seed_from_u64(1));
    let (notation, hits, sunk) =
        (Notation { alphabet: rules.alphabet, size: rules.size }, fleet.decks(), fleet.ships().to_vec());
    let field = Sketch::Field(FieldSketch { notation, misses: Cells::FIELD - hits, hits, sunk, fleet: Some(fleet) });

    let rules = HangmanRules::default();
    let hanged = WordSketch {
        rules,
        mask: "ши__ни_я".to_owned(),
        opening_mask: "ш______я".to_owned(),
        misses: "аорзтл".chars().map(String::from).collect(),
        parts: rules.parts.order().to_vec(),
        word: Some("шибениця".to_owned()),
    };
    let long = ["ш"; 32].join("-");
    let longest = WordSketch {
        rules: HangmanRules { scoring: Scoring::Attempts, ..rules },
        mask: long.clone(),
        opening_mask: long.clone(),
        misses: vec![long.clone(); 100],
        parts: Vec::new(),
        word: Some(long),
    };
    [
        ("Battleship, every cell fired at", scene(&Seat::BOTH, &field, None)),
        ("Hangman, hanged", scene(&[Seat::Zero], &Sketch::Word(hanged), Some("споруда"))),
        ("Hangman, the longest texts", scene(&Seat::BOTH, &Sketch::Word(longest), Some(&"щука ".repeat(100)))),
    ]
}

fn time(name: &str, format: &str, draw: impl Fn() -> Result<Vec<u8>, Refusal>) -> Result<(), Refusal> {
    let bytes = draw()?.len();
    let run = |_| {
        let started = Instant::now();
        black_box(draw()).map(|_| started.elapsed())
    };
    let mut times = (0..RUNS).map(run).collect::<Result<Vec<Duration>, _>>()?;
    times.sort();
    let [median, p99] = [RUNS / 2, RUNS * 99 / 100 - 1].map(|rank| times[rank].as_secs_f64() * 1000.0);
    println!("| {name} | {format} | {median:.2} | {p99:.2} | {} |", bytes / 1024);
    Ok(())
}

fn main() -> Result<(), Refusal> {
    println!("| Picture | Format | Median, ms | 99th percentile, ms | KiB |\n|---|---|---|---|---|");
    for (name, scene) in scenes() {
        time(name, "SVG", || Ok(scene.svg(Locale::English).into_bytes()))?;
        time(name, "PNG", || scene.png(Locale::English))?;
    }
    Ok(())
}
