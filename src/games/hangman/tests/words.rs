//! The lexicons, and what counts as a word, a letter or a pattern.

use rand::{SeedableRng, rngs::StdRng};

use super::super::Category;
use super::super::language::folded;
use super::super::lexicon::Lexicon;
use super::*;
use crate::base::{Code, WordFault};
use crate::games::LexiconVersion;
use Language::{English, Russian, Ukrainian};

#[test]
fn the_lists_are_sorted_and_the_search_finds_their_words() {
    for &language in Language::ALL {
        let lexicon = Lexicon::newest(language);
        let nouns: Vec<&str> = lexicon.nouns().collect();
        let (first, added) = nouns.split_at(Lexicon::of(language, LexiconVersion::V1).nouns().count());
        for list in [first, added] {
            assert!(list.is_sorted_by(|one, next| folded(one).le(folded(next))), "{language}");
        }
        for &noun in nouns.iter().step_by(97).chain(nouns.last()) {
            let check = WordCheck::new(language, true, noun);
            assert_eq!((check.word.as_str(), check.legal), (noun, true));
            assert_eq!(lexicon.spelling(&format!("{noun}'")), None);
        }
        assert_eq!([lexicon.spelling(""), lexicon.spelling("ґґґ")], [None; 2]);
    }
}

#[test]
fn a_word_is_legal_or_has_its_reason() {
    let long = "а".repeat(33);
    let cases = [
        (Ukrainian, "шибениця ножиці окуляри двері м'яч м’яч мʼяч ґанок їжак кіт плащ-намет Оборона", None),
        (Ukrainian, "коти", Some(WordFault::Plural)),
        (Ukrainian, "кота київ", Some(WordFault::Inflected)),
        (Ukrainian, "Київ", Some(WordFault::ProperName)),
        (Ukrainian, "бігти гарний", Some(WordFault::NotANoun)),
        (Ukrainian, "ккккк", Some(WordFault::Unknown)),
        (Ukrainian, "кiт сыр ёлка кіт1 -кіт", Some(WordFault::Alphabet)),
        (Ukrainian, "як", Some(WordFault::Length)),
        (Ukrainian, &long, Some(WordFault::Length)),
        (Russian, "виселица ножницы сани ёлка елка", None),
        (Russian, "столы", Some(WordFault::Plural)),
        (Russian, "Москва", Some(WordFault::ProperName)),
        (Russian, "бежать", Some(WordFault::NotANoun)),
        (English, "gallows scissors trousers news", None),
        (English, "cats", Some(WordFault::Plural)),
        (English, "London", Some(WordFault::ProperName)),
        (English, "quickly went", Some(WordFault::NotANoun)),
    ];
    for (language, words, reason) in cases {
        for word in words.split(' ') {
            assert_eq!(WordCheck::new(language, true, word).reason, reason, "{word}");
            let spelling = reason.filter(|reason| matches!(reason, WordFault::Alphabet | WordFault::Length));
            assert_eq!(WordCheck::new(language, false, word).reason, spelling, "{word} with no dictionary");
        }
    }
}

#[test]
fn a_word_comes_back_in_its_canonical_spelling() {
    for (language, typed, word) in
        [(Russian, " ЕЛКА\n", "ёлка"), (Ukrainian, "М’ЯЧ", "м'яч"), (Ukrainian, "І\u{308}жак", "їжак")]
    {
        assert_eq!(WordCheck::new(language, true, typed).word, word);
    }
}

#[test]
fn a_paper_game_admits_any_form_of_a_noun_or_a_name() {
    let admitted = |word| WordCheck::new(Ukrainian, true, word).admit(true).is_ok();
    assert_eq!(["коти", "кота", "Київ"].map(admitted), [true; 3]);
    assert_eq!(["бігти", "ккккк", "cat", "як"].map(admitted), [false; 4]);
}

#[test]
fn the_pools_are_large_legal_and_cover_every_category() {
    let mut rng = StdRng::seed_from_u64(1);
    for &language in Language::ALL {
        let lexicon = Lexicon::newest(language);
        assert!(lexicon.pool().count() >= 1000);
        for (word, category) in lexicon.pool() {
            assert_eq!(lexicon.spelling(word), Some(word));
            assert!((4..=12).contains(&word.chars().count()) && category.parse::<Category>().is_ok(), "{word}");
        }
        for &category in Category::ALL {
            let rules = rules(json!({"language": language, "category": category}));
            assert_eq!(Word::random(&rules, &mut rng).unwrap().1, category.as_str());
            assert!(category.name(language).chars().all(|letter| language.has(letter) || letter == ' '), "{category}");
        }
    }
}

#[test]
fn only_one_letter_of_the_alphabet_is_a_letter() {
    let [ukrainian, russian] = [Ukrainian, Russian].map(|language| rules(json!({"language": language})));
    for typed in ["1", "ß", "ы", "ё", "a", "i", "аб", "", "-", "’"] {
        assert_eq!(ukrainian.parse_letter(typed).unwrap_err().code, Code::InvalidLetter, "{typed}");
    }
    assert_eq!(ukrainian.parse_letter(" И\u{306} "), Ok('й'));
    assert_eq!(russian.parse_letter("Ё"), russian.parse_letter("е"));
    let refusal = Guess::parse(&ukrainian, None, Some("кiт")).unwrap_err();
    assert_eq!((refusal.code, refusal.reason), (Code::IllegalWord, Some(WordFault::Alphabet)));
}

#[test]
fn a_pattern_must_suit_the_rules() {
    let (shown, hidden) = (rules(json!({})), rules(json!({"show_ends": false})));
    assert_eq!(pattern::parse(&shown, "Ш _ _ Я").as_deref(), Ok("ш__я"));
    assert_eq!(pattern::parse(&hidden, "_’__").as_deref(), Ok("_'__"));
    for text in ["____", "ш___", "ши_я", "шия", "шя", "s__я", "ш*я", "ш__-", "ш--_я", ""] {
        assert!(pattern::parse(&shown, text).is_err(), "{text}");
    }
    assert!(["ш__я", "___я", "__", &"_".repeat(33)].iter().all(|text| pattern::parse(&hidden, text).is_err()));
    let flawed = |announced| pattern::check(&shown, &Word("кіт".to_owned()), announced).is_some();
    assert_eq!(["к_т", "к__т", "л_т"].map(flawed), [false, true, true]);
}
