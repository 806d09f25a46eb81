//! The built-in Hangman player, as guesser and as setter.

use std::collections::BTreeMap;
use std::time::Duration;

use paper_referee::internal::games::hangman::{Hangman, HangmanRules, Language, Scoring, Word};
use paper_referee::internal::games::{Bot, BySeat, Game, Level, Next};
use rand::seq::IndexedRandom;

use crate::{Dice, Fallible, OWNER, PLAYER, heading, mean, percent, simulate, timed, timing};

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
        Language::Ukrainian => include_str!("../../data/lexicon/uk/nouns.txt"),
        Language::Russian => include_str!("../../data/lexicon/ru/nouns.txt"),
        _ => include_str!("../../data/lexicon/en/nouns.txt"),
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

pub fn guessers() -> Fallible<()> {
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

pub fn setters() -> Fallible<()> {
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
