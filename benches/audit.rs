//! How long an audit and the search behind a claim take. All but the times are the same on every run.
//!
//! `cargo bench --bench audit`

#[path = "server/played.rs"]
mod played;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use paper_referee::internal::GameId;
use paper_referee::internal::games::battleship::{Battleship, BattleshipRules, Cell, Cells, Fleet, ShotAnswer};
use paper_referee::internal::games::hangman::{Guess, GuessAnswer, Hangman, HangmanRules, Language};
use paper_referee::internal::games::{BySeat, Game, Ruleset, Search, Seat};
use paper_referee::internal::referee::receipt::{Head, Jwk};
use paper_referee::internal::referee::{Mode, SEARCH_STEPS, Table};
use paper_referee::{Jwks, Signature};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};
use serde_json::{Value, json};
use uuid::Uuid;

type Fallible<T> = Result<T, Box<dyn Error>>;

const AUDITS: usize = 1000;
/// For each way of answering, under each of the eight variants.
const GAMES: u64 = 25;
const OWNER: Seat = Seat::One;

fn main() -> Fallible<()> {
    audits()?;
    fleet_searches("Battleship answers", variant)?;
    fleet_searches("Answers under `classic`", |_| BattleshipRules::CLASSIC)?;
    word_searches()
}

fn millis(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}

/// The median, the 99th percentile and the worst, as cells of a table.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    [50, 99, 100].map(|percent| millis(times[(times.len() - 1) * percent / 100])).join(" | ")
}

fn audits() -> Fallible<()> {
    let pair = Ed25519KeyPair::from_seed_unchecked(&[7; 32])?;
    let public = Jwk::new("bench".to_owned(), BASE64_URL_SAFE_NO_PAD.encode(pair.public_key()));
    let keys: Jwks = serde_json::from_value(json!({"keys": [public]}))?;
    let key = EncodingKey::from_ed_der(pair.to_pkcs8v1()?.as_ref());

    println!("| Signed log | Moves | Events | Bytes | Median | 99% | Worst |\n|---|---|---|---|---|---|---|");
    for mode in [Mode::Refereed, Mode::Paper] {
        let table = played::game(GameId(Uuid::from_u128(1)), mode, usize::MAX)?;
        let file = export(&table, &key)?;
        let mut times = Vec::new();
        for _ in 0..AUDITS {
            let start = Instant::now();
            let audit = paper_referee::audit(black_box(&file), Some(&keys))?;
            times.push(start.elapsed());
            if !(audit.intact && audit.is_final && audit.signature == Signature::Valid && audit.findings.is_empty()) {
                return Err(format!("an honest game did not pass:\n{audit}").into());
            }
        }
        let moves = table.state.play.as_ref().map_or(0, |play| play.turns.len());
        println!("| {mode} | {moves} | {} | {} | {} |", table.state.lifecycle.seq, file.len(), spread(times));
    }
    Ok(())
}

fn export(table: &Table<Battleship>, key: &EncodingKey) -> Fallible<Vec<u8>> {
    let lifecycle = &table.state.lifecycle;
    let head =
        Head { game_id: lifecycle.id, seq: lifecycle.seq, hash: lifecycle.hash.clone(), is_final: lifecycle.is_over() };
    let header = Header { kid: Some("bench".to_owned()), ..Header::new(Algorithm::EdDSA) };
    let events: Result<Vec<Value>, _> = table.changes.events.iter().map(|text| serde_json::from_str(text)).collect();
    let sheets: Vec<Value> =
        table.open_sheets().into_iter().map(|(seat, sheet)| json!({"seat": seat, "sheet": sheet})).collect();
    let receipt = jsonwebtoken::encode(&header, &head, key)?;
    let log = json!({"format": 1, "game_id": lifecycle.id, "events": events?, "sheets": sheets, "receipt": receipt});
    Ok(serde_json::to_vec(&log)?)
}

/// How the owner of a fleet answers shots that come in random order.
#[derive(Clone, Copy, PartialEq)]
enum Answering {
    Honestly,
    /// One answer in twenty is picked at random.
    Carelessly,
    /// The fleet is squeezed into ever less room, which is the hardest case for the search.
    AlwaysMiss,
    /// `hit` in place of every `sunk`.
    NeverSunk,
}

impl Answering {
    const ALL: [(Self, &str); 4] = [
        (Self::Honestly, "honest"),
        (Self::Carelessly, "one in twenty at random"),
        (Self::AlwaysMiss, "always `miss`"),
        (Self::NeverSunk, "never `sunk`"),
    ];

    fn answer(self, truth: ShotAnswer, dice: &mut Dice) -> ShotAnswer {
        match self {
            Self::Carelessly if dice.random_bool(0.05) => ShotAnswer::ALL.choose(dice).copied().unwrap_or(truth),
            Self::AlwaysMiss => ShotAnswer::Miss,
            Self::NeverSunk if truth == ShotAnswer::Sunk => ShotAnswer::Hit,
            _ => truth,
        }
    }
}

#[derive(Default)]
struct Tally {
    times: Vec<Duration>,
    impossible: usize,
    undecided: usize,
}

impl Tally {
    const HEADER: &str =
        "Positions | Proven impossible | Undecided | Median | 99% | Worst |\n|---|---|---|---|---|---|---|";

    fn search<G: Game>(&mut self, rules: G::Rules, board: &G::Board) -> Search {
        let start = Instant::now();
        let found = G::refute(&Ruleset::newest(rules), black_box(board), OWNER, SEARCH_STEPS);
        self.times.push(start.elapsed());
        self.impossible += usize::from(found == Search::Impossible);
        self.undecided += usize::from(found == Search::Undecided);
        found
    }

    fn print(self, name: &str) {
        let (count, Self { times, impossible, undecided }) = (self.times.len(), self);
        let share = 100.0 * undecided as f64 / count as f64;
        println!("| {name} | {count} | {impossible} | {undecided} ({share:.2}%) | {} |", spread(times));
    }
}

fn variant(bits: u64) -> BattleshipRules {
    let mut rules = BattleshipRules::default();
    (rules.corner_touch, rules.square_ships, rules.bent_ships) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
    rules
}

/// A claim after every answer, until one is proven or the game ends.
fn fleet_searches(title: &str, rules: fn(u64) -> BattleshipRules) -> Fallible<()> {
    println!("\n| {title} | {}", Tally::HEADER);
    for (answering, name) in Answering::ALL {
        let mut tally = Tally::default();
        for seed in 0..8 * GAMES {
            let (rules, mut dice) = (rules(seed), Dice::seed_from_u64(seed));
            let fleet = Fleet::random(&rules, &mut dice);
            let mut board = Battleship::start(&rules, &BySeat::default(), OWNER.other())?;
            let mut cells: Vec<Cell> = Cells::FIELD.iter().collect();
            cells.shuffle(&mut dice);
            for cell in cells {
                let field = &mut board.fields[OWNER];
                field.mark(cell, answering.answer(field.truth(&fleet, cell), &mut dice));
                if field.afloat() == 0 || tally.search::<Battleship>(rules, &board) == Search::Impossible {
                    break;
                }
            }
        }
        if answering == Answering::Honestly && tally.impossible > 0 {
            return Err("honest answers were proven impossible".into());
        }
        tally.print(name);
    }
    Ok(())
}

/// A setter who denies every letter, so that the whole lexicon is read in the end.
fn word_searches() -> Fallible<()> {
    println!("\n| Hangman, every letter denied | {}", Tally::HEADER);
    let vowels =
        [(Language::Ukrainian, "аоиіеуяюєї"), (Language::Russian, "аоиеуяыюэь"), (Language::English, "aeiouy")];
    for (language, letters) in vowels {
        let rules = HangmanRules { language, show_ends: false, ..HangmanRules::default() };
        let mut tally = Tally::default();
        for length in 3..=16 {
            let patterns = BySeat::from_fn(|seat| (seat == OWNER).then(|| "_".repeat(length)));
            let mut board = Hangman::start(&rules, &patterns, OWNER.other())?;
            for letter in letters.chars() {
                Hangman::mark(&mut board, OWNER.other(), &Guess::Letter(letter), &GuessAnswer::Positions(Vec::new()))?;
                tally.search::<Hangman>(rules, &board);
            }
        }
        tally.print(language.as_str());
    }
    Ok(())
}
