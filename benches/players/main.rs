//! The figures in docs/built-in-players.md and docs/luck.md. All but the times are the same on every run.
//!
//! `cargo bench --bench players` prints them all; add `-- battleship`, `-- fleets`, `-- hangman` or `-- luck` for one part.

mod battleship;
mod fleets;
mod hangman;
mod luck;

use std::error::Error;
use std::time::{Duration, Instant};

use paper_referee::Seat;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

const PLAYER: Seat = Seat::Zero;
const OWNER: Seat = Seat::One;

fn main() -> Fallible<()> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| asked.is_empty() || asked.iter().any(|name| name == part);
    if wanted("battleship") {
        battleship::shooters()?;
    }
    if wanted("fleets") {
        fleets::count_classic();
        fleets::draws()?;
    }
    if wanted("hangman") {
        hangman::guessers()?;
        hangman::setters()?;
    }
    if wanted("luck") {
        luck::false_alarms()?;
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
