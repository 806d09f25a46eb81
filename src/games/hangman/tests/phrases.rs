//! Sheets of several words.

use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::base::{Violation, WordFault};
use crate::games::{Bot, Level};

fn phrases(show_ends: bool) -> HangmanRules {
    rules(json!({"language": "en", "dictionary": false, "phrases": true, "show_ends": show_ends}))
}

#[test]
fn any_run_of_spaces_is_one_space_and_is_shown() {
    for typed in ["ice cream", " Ice   Cream\r\n", "ICE\tCREAM", "ice\u{A0}\u{200B} cream", "ice\u{3000}cream"] {
        let board = played(&phrases(true), typed, "c");
        assert_eq!((&*puzzle(&board).pattern, &*String::from_iter(&puzzle(&board).mask)), ("i__ ____m", "ic_ c___m"));
        assert_eq!(guess(&phrases(true), typed), Guess::Word("ice cream".to_owned()));
    }
}

#[test]
fn a_phrase_is_legal_or_has_its_reason() {
    let (full, over) = (format!("{}abcd", "ab ".repeat(20)), format!("{}abcde", "ab ".repeat(20)));
    for (reason, texts) in [
        (None, vec![&full, &"a".repeat(64), "a b c", "rock ’n’ roll", "the dogs' home", "a jack-in-the-box"]),
        (Some(WordFault::Length), vec![&over, &"a".repeat(65), "a b", " "]),
        (Some(WordFault::Alphabet), vec!["yes, sir", "catch 22", "ice - cream", "ice ' cream", "'tis so", "ice крем"]),
    ] {
        for text in texts {
            assert_eq!(check(&phrases(true), text).reason, reason, "{text}");
        }
    }
}

#[test]
fn without_the_rule_a_space_and_a_64th_place_are_refused_as_before() {
    let words = HangmanRules { phrases: false, ..phrases(true) };
    assert_eq!(Word::read(&Ruleset::newest(words), "ice cream").flaws[0].code, Violation::UnreadableSheet);
    let answer = |rules, place| GuessAnswer::parse(&rules, &Guess::Letter('a'), Some(&[place]), None).is_ok();
    assert_eq!([answer(words, 64), answer(phrases(true), 64), answer(phrases(true), 65)], [false, true, false]);
}

#[test]
fn the_words_of_a_pattern_are_set_apart_by_a_space_a_wider_gap_or_a_slash() {
    for typed in ["I__ ____M", " i__ \t ____m ", "i _ _   _ _ _ _ m", "i _ _ / _ _ _ _ m", "i__/____m"] {
        assert_eq!(pattern::parse(&phrases(true), typed).as_deref(), Ok("i__ ____m"), "{typed}");
    }
    assert!(pattern::parse_sealed(&phrases(true), "b _ _ _ _ a").unwrap_err().detail.contains("put / between"));
    assert_eq!(pattern::parse_sealed(&phrases(true), "a / _ / c").as_deref(), Ok("a _ c"));
    for canonical in ["_ _ _", "_ __", "____ '_' ____"] {
        assert_eq!(Hangman::check_announcement(&phrases(false), canonical), Ok(()));
    }
    assert!(["i_e ____m", "i m", "i__ _____"].iter().all(|typed| pattern::parse(&phrases(true), typed).is_err()));
    let flaw = pattern::check(&phrases(true), &Word("ice cream".to_owned()), "i___ ___m").unwrap();
    assert_eq!(flaw.positions, [4, 5]);
}

#[test]
fn russian_phrases_keep_ye_and_yo_as_one_letter() {
    let rules = HangmanRules { language: Language::Russian, ..phrases(false) };
    assert_eq!(String::from_iter(&puzzle(&played(&rules, "ёж и лес", "е")).mask), "е_ _ _е_");
}

#[test]
fn a_record_may_leave_the_spaces_out_of_its_count() {
    let judged = |sheet: &str, pattern: &str, positions: &[u8]| {
        let game = json!({"rules": phrases(true), "sheet": sheet, "pattern": pattern,
            "moves": [{"letter": "c", "positions": positions}]});
        let audit = crate::audit(json!({"kind": "hangman", "hangman": game}).to_string().as_bytes(), None).unwrap();
        (audit.findings.iter().map(|finding| finding.code).collect(), audit.to_string().contains("without spaces"))
    };
    assert_eq!(judged("ice cream", "i-- ----m", &[2, 5]), (vec![], false));
    assert_eq!(judged("ice cream", "i__ ____m", &[2, 4]), (vec![], true));
    assert_eq!(judged("ice cream", "i _ _ _ _ _ _ m", &[2, 4]), (vec![], true));
    assert_eq!(judged("acorn", "a _ _ _ n", &[2]), (vec![], false));
    assert_eq!(judged("ice cream", "i__ ____m", &[2]), (vec![Violation::FalseAnswer], false));
}

#[test]
fn the_built_in_player_opens_a_phrase_and_hard_misses_less_than_easy() {
    let (rules, mut rng) = (phrases(true), StdRng::seed_from_u64(5));
    let texts = ["ice cream", "rock 'n' roll", "a bird in the hand", "chocolate birthday cake", &"ab".repeat(32)];
    let mut misses = |level, text| {
        let mut board = played(&rules, text, "");
        while let Some(guess) = Hangman::choose_move(&board, Seat::One, level, &mut rng) {
            assert!(!puzzle(&board).has_guessed(&guess));
            Hangman::mark(&mut board, Seat::One, &guess, &guess.truth(text)).unwrap();
        }
        assert!(puzzle(&board).is_open(), "{text} at {level}");
        puzzle(&board).misses().count()
    };
    let [easy, hard] =
        [Level::Easy, Level::Hard].map(|level| texts.iter().map(|text| misses(level, text)).sum::<usize>());
    assert!(hard < easy, "{hard} and {easy}");
}
