//! Games with their own alphabet.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::super::Category;
use super::*;
use crate::base::{Code, WordFault, json};
use crate::games::{Bot, Level, Next, Search};

const GERMAN: &str = "abcdefghijklmnopqrstuvwxyzäöüß";
const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώΐ";
const TURKISH: &str = "abcçdefgğhıijklmnoöprsştuüvyz";

fn own(alphabet: &str) -> HangmanRules {
    let rules = rules(json!({"dictionary": false, "alphabet": alphabet}));
    Hangman::check_rules(&rules).unwrap();
    rules
}

#[test]
fn the_tables_that_decide_verdicts_stay_at_unicode_16() {
    assert_eq!([unicode_case_mapping::UNICODE_VERSION, unicode_general_category::UNICODE_VERSION], [(16, 0, 0); 2]);
    // Unicode 17 added these two letters, and the compiler knows them.
    assert!(Hangman::check_rules(&rules(json!({"dictionary": false, "alphabet": "\u{16EA0}\u{16EA1}"}))).is_err());
}

#[test]
fn the_new_rules_are_left_out_at_their_defaults() {
    let written = json!(rules(json!({"alphabet": null, "phrases": false})));
    assert_eq!([written.get("alphabet"), written.get("phrases")], [None; 2]);
    let accepted = |fields| Hangman::needs_acceptance(&rules(fields));
    let cases = [json!({"dictionary": false}), json!({"alphabet": "ab"}), json!({"phrases": true})];
    assert_eq!(cases.map(accepted), [false, true, true]);
}

#[test]
fn an_alphabet_is_kept_in_nfc_and_lower_case() {
    for (typed, kept) in [
        ("\u{FEFF}ABCẞ", "abcß"),
        ("Z\u{307}O\u{301}ŁW", "żółw"),
        ("ΑΒΣ", "αβσ"),
        ("αβς", "αβσ"),
        ("HIJ", "hij"),
        ("HIİJ", "hıij"),
        ("𐐀𐐁", "𐐨𐐩"),
    ] {
        assert_eq!(json!(own(typed))["alphabet"], kept);
        assert_eq!(own(kept), own(typed));
    }
}

#[test]
fn a_refusal_of_the_rules_names_its_cause() {
    let letters = |count| ('一'..).take(count).collect::<String>();
    assert_eq!(own(&letters(64)).letters(), letters(64));
    let alphabet = |letters: &str| json!({"dictionary": false, "alphabet": letters});
    for (fields, cause) in [
        (alphabet(""), "this one has 0"),
        (alphabet("a"), "this one has 1"),
        (alphabet(&letters(65)), "2 to 64 letters"),
        (alphabet("ab1"), "digit \"1\""),
        (alphabet("ab٣"), "digit"),
        (alphabet("aba"), "\"a\" is repeated"),
        (alphabet("abA"), "\"a\" is repeated"),
        (alphabet("ée\u{301}"), "\"é\" is repeated"),
        (alphabet("σς"), "\"σ\" is repeated"),
        (alphabet("a\u{A0}b"), "a space"),
        (alphabet("a-z"), "Hyphens and apostrophes"),
        (alphabet("abʼ"), "Hyphens and apostrophes"),
        (alphabet("a,b"), "\",\", which is not a letter"),
        (alphabet("ab_"), "not a letter"),
        (alphabet("ab\0"), "not a letter"),
        (alphabet("ab😀"), "not a letter"),
        (alphabet("сз\u{301}"), "no single character for \"з\u{301}\""),
        (json!({"alphabet": "ab"}), "`\"dictionary\": false`"),
        (json!({"phrases": true}), "`\"dictionary\": false`"),
        (json!({"dictionary": false, "alphabet": "ab", "category": Category::ALL[0]}), "`category`"),
    ] {
        let refusal = json::shape(&fields).and_then(|rules| Hangman::check_rules(&rules)).unwrap_err();
        assert!(refusal.code == Code::InvalidRequest && refusal.detail.contains(cause), "{fields}: {refusal}");
    }
}

#[test]
fn a_word_of_any_script_is_set_and_opened_letter_by_letter() {
    for (alphabet, typed, word) in [
        (GERMAN, "Straße", "straße"),
        (GERMAN, "STRAẞE", "straße"),
        ("żółw", "Z\u{307}O\u{301}ŁW", "żółw"),
        (GREEK, "ΛΌΓΟΣ", "λόγοσ"),
        (GREEK, "λόγος", "λόγοσ"),
        (GREEK, "ΜΑΪ\u{301}ΟΥ", "μαΐου"),
        (TURKISH, "IŞIK", "ışık"),
        (TURKISH, "İZMİR", "izmir"),
        (TURKISH, "i\u{307}zmir", "izmir"),
        (GERMAN, "İNSEL-IGEL", "insel-igel"),
        ("ĳsber", "Ĳsbeer", "ĳsbeer"),
        ("արև", "ԱՐև", "արև"),
        ("שלוםמ", "\u{200F}שלום", "שלום"),
        ("かがみ", "かか\u{3099}み", "かがみ"),
        ("कतबिा", "किताब", "किताब"),
        ("น้ำ", "น้ำ", "น้ำ"),
    ] {
        let rules = HangmanRules { show_ends: false, ..own(alphabet) };
        assert_eq!(check(&rules, typed).admit(false).as_deref(), Ok(word));
        let reading = Word::read(&Ruleset::newest(rules), typed);
        assert_eq!((reading.sheet, reading.flaws.len()), (Some(Word(word.to_owned())), 0));
        let letters: Vec<String> = word.chars().filter(|&letter| letter != '-').map(String::from).collect();
        for guesses in [&letters.join(" "), typed] {
            assert_eq!(String::from_iter(&puzzle(&played(&rules, typed, guesses)).mask), word);
        }
    }
}

#[test]
fn only_the_letters_of_the_alphabet_are_taken() {
    let (greek, turkish) = (own(GREEK), own(TURKISH));
    assert_eq!(["Σ", "ς", " σ "].map(|typed| greek.parse_letter(typed).unwrap()), ['σ'; 3]);
    assert_eq!(["I", "İ", "ı", "i"].map(|typed| turkish.parse_letter(typed).unwrap()), ['ı', 'i', 'ı', 'i']);
    for typed in ["o", "и", "1", " ", "-", "αβ"] {
        assert_eq!(greek.parse_letter(typed).unwrap_err().code, Code::InvalidLetter, "{typed}");
    }
    for typed in ["λoγος", "кіт", "ένα δύο"] {
        assert_eq!(check(&greek, typed).reason, Some(WordFault::Alphabet), "{typed}");
    }
    assert_eq!(check(&greek, &"α".repeat(33)).reason, Some(WordFault::Length));
}

#[test]
fn ye_and_yo_are_two_letters_whatever_the_language() {
    let rules = HangmanRules { language: Language::Russian, show_ends: false, ..own("всеё") };
    let board = played(&rules, "всё", "е все");
    assert_eq!((puzzle(&board).misses().count(), puzzle(&board).fits("всё")), (2, true));
    assert!(!Hangman::is_same_move(&board, &guess(&rules, "все"), &guess(&rules, "всё")));
    assert_eq!(String::from_iter(&puzzle(&played(&rules, "всё", "ё")).mask), "__ё");
    assert!(pattern::check(&own("всеё"), &Word("всё".to_owned()), "в_е").is_some());
    assert_eq!(check(&own("все"), "всё").reason, Some(WordFault::Alphabet));
}

#[test]
fn the_search_agrees_with_trying_every_sheet() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut outcomes = [0; 2];
    for _ in 0..1000 {
        let rules = HangmanRules { phrases: true, show_ends: rng.random(), ..own("аеё") };
        let longer = |starts: Vec<String>, _| {
            starts.iter().flat_map(|start| "аеё ".chars().map(move |next| format!("{start}{next}"))).collect()
        };
        let mut sheets = (0..4).fold(vec![String::new()], longer);
        sheets.retain(|sheet| check(&rules, sheet).admit(false).as_ref() == Ok(sheet));
        let draw = |rng: &mut StdRng| Word(sheets.choose(rng).unwrap().clone());
        let announced = draw(&mut rng);
        let mut board = played(&rules, &announced.0, "");
        for _ in 0..rng.random_range(1..8) {
            let guess = match rng.random() {
                true => Guess::Word(draw(&mut rng).0),
                false => Guess::Letter(*['а', 'е', 'ё'].choose(&mut rng).unwrap()),
            };
            let answered_from = if rng.random_bool(0.7) { draw(&mut rng) } else { announced.clone() };
            let answer = Hangman::truth(&answered_from, &board, Seat::One, &guess);
            if !puzzle(&board).has_guessed(&guess) && board.next() == Next::Turn(Seat::One) {
                let answer = Hangman::complete(&board, Seat::One, &guess, answer);
                Hangman::mark(&mut board, Seat::One, &guess, &answer).ok();
            }
        }
        let fits = |sheet: &String| {
            let sheet = Word(sheet.clone());
            let is_true = |(guess, given): &(_, _)| Hangman::truth(&sheet, &board, Seat::One, guess) == *given;
            pattern::of(&rules, &sheet) == puzzle(&board).pattern && puzzle(&board).guesses.iter().all(is_true)
        };
        let any_fits = sheets.iter().any(fits);
        let search = Hangman::refute(&Ruleset::newest(rules), &board, Seat::Zero, 0);
        assert_eq!(search, if any_fits { Search::Fits } else { Search::Impossible }, "{board:?}");
        outcomes[usize::from(any_fits)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn the_built_in_player_guesses_in_any_alphabet_but_sets_no_word_in_one() {
    let wide: String = ('a'..='z').chain('α'..='ρ').chain('а'..='ф').collect();
    let mut rng = StdRng::seed_from_u64(4);
    for (alphabet, word) in [(GERMAN, "straße"), (GREEK, "λόγοσ"), ("всеё", "ёвсе"), (&wide, "фρaб"), ("ab", "abba")]
    {
        let rules = HangmanRules { show_ends: false, ..own(alphabet) };
        for &level in Level::ALL {
            let mut board = played(&rules, word, "");
            while let Some(guess) = Hangman::choose_move(&board, Seat::One, level, &mut rng) {
                assert!(Hangman::check_move(&board, Seat::One, &guess).is_ok() && !puzzle(&board).has_guessed(&guess));
                let truth = puzzle(&board).truth(&guess, word);
                Hangman::mark(&mut board, Seat::One, &guess, &truth).unwrap();
            }
            assert!(puzzle(&board).is_open(), "{word} at {level}");
        }
    }
    let playable = |(field, value): (&str, &str)| {
        Hangman::check_playable(&rules(json!({"dictionary": false, "alphabet": "ab", field: value}))).is_ok()
    };
    let roles = [("setter", "creator"), ("setter", "opponent"), ("setter", "lot"), ("scoring", "attempts")];
    assert_eq!(roles.map(playable), [true, false, false, false]);
}
