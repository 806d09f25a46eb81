//! The figures in docs/built-in-players.md and docs/luck.md. All but the times are the same on every run.
//!
//! `cargo bench --bench players` prints them all; add `-- battleship`, `-- hangman` or `-- luck` for one part.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use paper_referee::internal::games::battleship::{
    Battleship, BattleshipBoard, BattleshipRules, Cell, Cells, Fleet, LUCK_THRESHOLD, SeatLuck, luck,
};
use paper_referee::internal::games::hangman::{Hangman, HangmanRules, Language, Scoring, Word};
use paper_referee::internal::games::{Bot, BySeat, Game, Level, Next, Seat};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

const PLAYER: Seat = Seat::Zero;
const OWNER: Seat = Seat::One;

fn main() -> Fallible<()> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| asked.is_empty() || asked.iter().any(|name| name == part);
    if wanted("battleship") {
        shooters()?;
    }
    if wanted("hangman") {
        guessers()?;
        setters()?;
    }
    if wanted("luck") {
        luck_rates()?;
    }
    Ok(())
}

/// Plays on two threads. Each game has its own seed, so every level meets the same sheets.
fn simulate<T: Send>(games: u64, play: impl Fn(&mut Dice) -> Fallible<T> + Sync) -> Fallible<Vec<T>> {
    let run = |seeds: std::ops::Range<u64>| -> Fallible<Vec<T>> {
        seeds.map(|seed| play(&mut Dice::seed_from_u64(seed))).collect()
    };
    std::thread::scope(|scope| {
        let second_half = scope.spawn(|| run(games / 2..games));
        let mut results = run(0..games / 2)?;
        results.extend(second_half.join().map_err(|_| "a game panicked")??);
        Ok(results)
    })
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(value).sum::<f64>() / items.len() as f64
}

fn percent<T>(items: &[T], counts: impl Fn(&T) -> bool) -> String {
    format!("{:.1}%", 100.0 * mean(items, |item| f64::from(counts(item))))
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

/// The mean and the 99th percentile, in milliseconds.
fn timing(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let milliseconds = |time: &Duration| time.as_secs_f64() * 1000.0;
    format!("{:.3} | {:.3}", mean(&times, milliseconds), milliseconds(&times[times.len() * 99 / 100]))
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn variant(name: &str) -> BattleshipRules {
    let mut rules = BattleshipRules::default();
    rules.corner_touch = matches!(name, "corner_touch" | "all three");
    rules.square_ships = matches!(name, "square_ships" | "all three");
    rules.bent_ships = matches!(name, "bent_ships" | "all three");
    rules
}

/// Fires until the whole fleet is sunk.
fn sink(
    rules: BattleshipRules,
    fleet: Fleet,
    mut aim: impl FnMut(&BattleshipBoard) -> Option<Cell>,
) -> Fallible<BattleshipBoard> {
    let mut board = BattleshipBoard { rules, fields: BySeat::default(), turn: PLAYER };
    while board.fields[OWNER].afloat() > 0 {
        let cell = aim(&board).ok_or("no shot is left")?;
        let answer = board.fields[OWNER].truth(fleet, cell);
        board.fields[OWNER].mark(cell, answer);
    }
    Ok(board)
}

fn aim(board: &BattleshipBoard, level: Level, dice: &mut Dice) -> Option<Cell> {
    Battleship::choose_move(board, PLAYER, level, dice).map(|shot| shot.cell.cell)
}

fn shooters() -> Fallible<()> {
    heading(
        "Battleship: shots to sink a uniform fleet",
        &[
            "Rules",
            "Fleets",
            "Level",
            "Shots",
            "Standard error",
            "Beats the level below",
            "ms a move",
            "99th percentile",
        ],
    );
    let variants = ["corner_touch", "square_ships", "bent_ships", "all three"].map(|name| (name, 200));
    for (name, fleets) in [("default", 5000)].into_iter().chain(variants) {
        let (rules, mut below) = (variant(name), Vec::new());
        for &level in Level::ALL {
            let games = simulate(fleets, |dice| {
                let mut times = Vec::new();
                sink(rules, Fleet::random(&rules, dice), |board| timed(&mut times, || aim(board, level, dice)))?;
                Ok(times)
            })?;
            let shots: Vec<f64> = games.iter().map(|times| times.len() as f64).collect();
            let average = mean(&shots, |&shots| shots);
            let error = (mean(&shots, |shots| (shots - average).powi(2)) / fleets as f64).sqrt();
            // Only a miss passes the turn, so the fewer shots win, and a tie goes to whoever began.
            let duel = |own: &f64| mean(&below, |other: &f64| f64::from(own < other) + f64::from(own == other) / 2.0);
            let wins = if below.is_empty() { String::new() } else { format!("{:.0}%", 100.0 * mean(&shots, duel)) };
            println!(
                "| {name} | {fleets} | {level} | {average:.2} | {error:.2} | {wins} | {} |",
                timing(games.concat())
            );
            below = shots;
        }
    }
    Ok(())
}

struct Round {
    won: bool,
    times: Vec<Duration>,
}

/// One word, guessed to the end. Under `attempts` nobody guesses back.
fn guess(rules: &HangmanRules, word: &Word, level: Level, dice: &mut Dice) -> Fallible<Round> {
    let pattern = Hangman::pattern(rules, word);
    let patterns = BySeat([pattern.clone().filter(|_| rules.scoring == Scoring::Attempts), pattern]);
    let mut board = Hangman::start(rules, &patterns, PLAYER)?;
    let mut times = Vec::new();
    loop {
        let won = board.puzzles[OWNER].as_ref().is_some_and(|puzzle| puzzle.is_open());
        if won || matches!(Hangman::next(&board), Next::Over(_)) {
            return Ok(Round { won, times });
        }
        let guess =
            timed(&mut times, || Hangman::choose_move(&board, PLAYER, level, dice)).ok_or("no guess is left")?;
        Hangman::mark(&mut board, PLAYER, &guess, &guess.truth(&word.0))?;
    }
}

fn hangman_rules() -> impl Iterator<Item = (String, HangmanRules)> {
    Language::ALL.iter().flat_map(|&language| {
        [(true, "shown"), (false, "hidden")].map(|(show_ends, ends)| {
            (format!("{language} | {ends}"), HangmanRules { language, show_ends, ..HangmanRules::default() })
        })
    })
}

fn nouns(language: Language) -> Vec<&'static str> {
    let list = match language {
        Language::Ukrainian => include_str!("../data/lexicon/uk/nouns.txt"),
        Language::Russian => include_str!("../data/lexicon/ru/nouns.txt"),
        _ => include_str!("../data/lexicon/en/nouns.txt"),
    };
    list.lines().collect()
}

fn by_level(mut figure: impl FnMut(Level) -> Fallible<String>) -> Fallible<String> {
    Ok(Level::ALL.iter().map(|&level| figure(level)).collect::<Fallible<Vec<_>>>()?.join(" / "))
}

fn set(rules: &HangmanRules, level: Level, dice: &mut Dice) -> Word {
    Word(Hangman::choose_sheet(rules, level, dice).text)
}

const WORDS: u64 = 1000;

fn guessers() -> Fallible<()> {
    heading(
        "Hangman: games won by the guesser, easy / normal / hard",
        &["Language", "Ends", "Pool words", "Any legal word", "Guesses under `attempts`, pool words"],
    );
    let mut times = BTreeMap::<Level, Vec<Duration>>::new();
    for (name, rules) in hangman_rules() {
        let (nouns, attempts) = (nouns(rules.language), HangmanRules { scoring: Scoring::Attempts, ..rules });
        let mut play = |rules: &HangmanRules, level, word: &(dyn Fn(&mut Dice) -> Word + Sync)| {
            let rounds = simulate(WORDS, |dice| guess(rules, &word(dice), level, dice))?;
            times.entry(level).or_default().extend(rounds.iter().flat_map(|round| &round.times));
            Fallible::Ok(rounds)
        };
        let familiar = |dice: &mut Dice| set(&rules, Level::Normal, dice);
        let any = |dice: &mut Dice| Word(nouns.choose(dice).copied().unwrap_or_default().to_owned());
        let pool = by_level(|level| Ok(percent(&play(&rules, level, &familiar)?, |round| round.won)))?;
        let lexicon = by_level(|level| Ok(percent(&play(&rules, level, &any)?, |round| round.won)))?;
        let guesses = by_level(|level| {
            Ok(format!("{:.1}", mean(&play(&attempts, level, &familiar)?, |round| round.times.len() as f64)))
        })?;
        println!("| {name} | {pool} | {lexicon} | {guesses} |");
    }
    heading("Hangman: time to guess", &["Level", "ms a move", "99th percentile"]);
    for (level, times) in times {
        println!("| {level} | {} |", timing(times));
    }
    Ok(())
}

fn setters() -> Fallible<()> {
    heading(
        "Hangman: games won by the setter, easy / normal / hard",
        &["Language", "Ends", "Against `easy`", "Against `normal`", "Against `hard`"],
    );
    for (name, rules) in hangman_rules() {
        print!("| {name} |");
        for &guesser in Level::ALL {
            let wins = by_level(|setter| {
                let rounds = simulate(WORDS, |dice| guess(&rules, &set(&rules, setter, dice), guesser, dice))?;
                Ok(percent(&rounds, |round| !round.won))
            })?;
            print!(" {wins} |");
        }
        println!();
    }
    Ok(())
}

/// How a simulated shooter plays.
#[derive(Clone, Copy)]
enum Shooter {
    Honest(Level),
    /// Fires anywhere and finishes nothing, which leaves many ships wounded at once: the hardest case for the odds.
    Blind,
    /// Has seen this many ships, and fires at one of them on this share of its shots. Its other shots are `normal`'s.
    Cheat {
        ships: usize,
        share: f64,
    },
    /// Has seen everything, and misses on purpose on this share of the shots that look for a new ship.
    Feigning(f64),
    /// Has seen the four-cell ship, and opens with it.
    SawBattleship,
    /// Has seen nothing, and tries the edge first because the owner is known to like it.
    AlongTheEdge,
}

fn edge() -> Cells {
    Cells::FIELD.iter().filter(|cell| [cell.row(), cell.column()].iter().any(|line| matches!(line, 0 | 9))).collect()
}

/// A well-known plan: the six larger ships along the edge, which leaves the submarines the most room.
fn edge_fleet(dice: &mut Dice) -> Fleet {
    let (edge, mut decks) = (edge(), Cells::NONE);
    for size in [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] {
        let room = if size > 1 { edge } else { Cells::FIELD } - decks.with_corners();
        let ships = room.iter().flat_map(|start| {
            let deck = move |across, down| Cell::new(start.column() + across, start.row() + down);
            [(1, 0), (0, 1)].map(|(across, down)| (0..size).map(|at| deck(at * across, at * down)).collect())
        });
        match ships.flat_map(|ship: Option<Cells>| ship).filter(|&ship| room.covers(ship)).choose(dice) {
            Some(ship) => decks |= ship,
            None => return edge_fleet(dice),
        }
    }
    Fleet(decks)
}

fn shoot(rules: BattleshipRules, fleet: Fleet, shooter: Shooter, dice: &mut Dice) -> Fallible<BattleshipBoard> {
    let (seen, share): (Cells, f64) = match shooter {
        Shooter::Cheat { ships, share } => (fleet.0.groups().sample(dice, ships).into_iter().collect(), share),
        Shooter::Feigning(_) => (fleet.0, 1.0),
        Shooter::SawBattleship => (fleet.0.groups().filter(|ship| ship.len() == 4).collect(), 1.0),
        Shooter::Honest(_) | Shooter::Blind | Shooter::AlongTheEdge => (Cells::NONE, 0.0),
    };
    sink(rules, fleet, |board| {
        let field = &board.fields[OWNER];
        let hunch = match shooter {
            Shooter::Honest(level) => return aim(board, level, dice),
            Shooter::Blind => return (Cells::FIELD - field.fired()).iter().choose(dice),
            Shooter::AlongTheEdge
                if field.wounded().is_empty() && field.sunk.iter().filter(|ship| ship.len() > 1).count() < 6 =>
            {
                edge() - field.hits.with_corners()
            }
            Shooter::Feigning(misses) if field.wounded().is_empty() && dice.random_bool(misses) => {
                Cells::FIELD - fleet.0 - field.hits.with_corners()
            }
            _ if dice.random_bool(share) => seen,
            _ => Cells::NONE,
        } - field.fired();
        let next_deck = (hunch & field.wounded().with_sides()).first();
        next_deck.or_else(|| hunch.iter().choose(dice)).or_else(|| aim(board, Level::Normal, dice))
    })
}

fn luck_rates() -> Fallible<()> {
    use Shooter::{AlongTheEdge, Blind, Cheat, Feigning, Honest, SawBattleship};
    type Lay = fn(&BattleshipRules, &mut Dice) -> Fleet;
    let (uniform, edge): (Lay, Lay) = (|rules, dice| Fleet::random(rules, dice), |_, dice| edge_fleet(dice));
    let cases = [
        ("Honest, `easy`", "default", uniform, Honest(Level::Easy), 500),
        ("Honest, `normal`", "default", uniform, Honest(Level::Normal), 500),
        ("Honest, `hard`", "default", uniform, Honest(Level::Hard), 2000),
        ("Honest, `hard`, all three variants", "all three", uniform, Honest(Level::Hard), 800),
        ("Honest, fires blindly, all three variants", "all three", uniform, Blind, 300),
        ("Saw one ship", "default", uniform, Cheat { ships: 1, share: 1.0 }, 200),
        ("Saw the four-cell ship", "default", uniform, SawBattleship, 200),
        ("Saw five ships", "default", uniform, Cheat { ships: 5, share: 1.0 }, 200),
        ("Saw all", "default", uniform, Cheat { ships: 10, share: 1.0 }, 200),
        ("Saw all, uses it on one shot in two", "default", uniform, Cheat { ships: 10, share: 0.5 }, 200),
        ("Saw all, uses it on one shot in four", "default", uniform, Cheat { ships: 10, share: 0.25 }, 200),
        ("Saw all, uses it on one shot in ten", "default", uniform, Cheat { ships: 10, share: 0.1 }, 200),
        ("Saw all, misses on purpose on one search shot in two", "default", uniform, Feigning(0.5), 200),
        ("Saw all, misses on purpose on two search shots in three", "default", uniform, Feigning(2.0 / 3.0), 200),
        ("Honest, `hard`, larger ships on the edge", "default", edge, Honest(Level::Hard), 200),
        ("Honest, tries the edge first, larger ships on the edge", "default", edge, AlongTheEdge, 200),
    ];
    heading(
        &format!("Luck: games flagged at a threshold of {LUCK_THRESHOLD}"),
        &["Shooter", "Games", "Flagged", "Shots", "Expected hits (of 20)", "ms a seat", "99th percentile"],
    );
    for (name, rules, lay, shooter, games) in cases {
        let rules = variant(rules);
        let judged = simulate(games, |dice| {
            let (board, mut time) = (shoot(rules, lay(&rules, dice), shooter, dice)?, Vec::new());
            Ok((timed(&mut time, || luck(&board, PLAYER)), time))
        })?;
        let (figures, taken): (Vec<SeatLuck>, Vec<_>) = judged.into_iter().unzip();
        println!(
            "| {name} | {games} | {} | {:.1} | {:.1} | {} |",
            percent(&figures, |luck| luck.suspicious),
            mean(&figures, |luck| luck.shots.into()),
            mean(&figures, |luck| luck.expected_hits),
            timing(taken.concat()),
        );
    }
    Ok(())
}
