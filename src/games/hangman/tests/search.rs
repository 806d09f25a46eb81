//! Whether any word fits the answers.

use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::*;
use crate::games::Search;

fn refute(rules: HangmanRules, elsewhere: bool, puzzle: &Puzzle) -> Search {
    super::super::search::refute(&Ruleset { elsewhere, ..Ruleset::newest(rules) }, puzzle)
}

fn denying(rules: &HangmanRules, pattern: &str, guesses: impl IntoIterator<Item = String>) -> Puzzle {
    let mut puzzle = Puzzle::new(pattern);
    for guess in guesses.into_iter().map(|text| guess(rules, &text)) {
        puzzle.mark(&guess, &puzzle.complete(&guess, guess.truth(""))).unwrap();
    }
    puzzle
}

#[test]
fn honest_answers_always_fit() {
    let mut rng = StdRng::seed_from_u64(2);
    for (round, &language) in Language::ALL.iter().cycle().take(24).enumerate() {
        let rules = rules(json!({"language": language, "show_ends": round % 2 == 0, "dictionary": round % 4 < 2}));
        let (Word(word), _) = Word::random(&rules, &mut rng).unwrap();
        let letters = language.letters().chars().map(String::from).sample(&mut rng, round);
        assert_eq!(refute(rules, false, puzzle(&played(&rules, &word, &letters.join(" ")))), Search::Fits, "{word}");
    }
}

#[test]
fn the_lexicon_proves_a_lie_only_where_it_binds() {
    let (bound, free) = (rules(json!({"language": "en"})), rules(json!({"language": "en", "dictionary": false})));
    let puzzle = denying(&bound, "d_g", "aeiouy".chars().map(String::from));
    assert_eq!(refute(bound, false, &puzzle), Search::Impossible);
    assert_eq!([refute(bound, true, &puzzle), refute(free, false, &puzzle)], [Search::Fits; 2]);
}

#[test]
fn with_no_lexicon_it_takes_the_last_spelling_to_prove_a_lie() {
    let rules = rules(json!({"language": "en", "dictionary": false}));
    let all_but_z = || ('a'..='y').map(String::from);
    for (last, search) in [("dyg", Search::Fits), ("z", Search::Impossible), ("dzg", Search::Impossible)] {
        assert_eq!(refute(rules, false, &denying(&rules, "d_g", all_but_z().chain([last.to_owned()]))), search);
    }
}
