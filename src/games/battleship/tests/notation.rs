//! Cells, ships and answers as people type them.

use super::super::notation::ListedShip;
use super::super::{NamedCell, ShotAnswer};
use super::*;
use crate::base::Code;
use Alphabet::{Cyrillic, Latin};

#[test]
fn a_cell_is_read_however_it_is_typed() {
    let cyrillic = ["В6", "в 6", "в-6", "6в", "6-В", " В6\n", "\u{FEFF}в\u{200B}6", "в\u{A0}6", "в–6", "В６"];
    let others = [(Cyrillic, "A1", "А1"), (Cyrillic, "k10", "К10"), (Latin, "а1", "A1"), (Latin, "10 j", "J10")];
    for (alphabet, typed, name) in cyrillic.map(|typed| (Cyrillic, typed, "В6")).into_iter().chain(others) {
        assert_eq!(alphabet.on_largest_field().parse_cell(typed).unwrap().to_string(), name, "{typed:?}");
    }
}

#[test]
fn any_other_letter_of_the_other_alphabet_is_refused_as_such() {
    let latin = ('B'..='Z').filter(|&letter| letter != 'K').map(|letter| (Cyrillic, letter));
    for (alphabet, letter) in latin.chain(('Б'..='Я').map(|letter| (Latin, letter))) {
        assert_eq!(
            alphabet.on_largest_field().parse_cell(&format!("{letter}6")).unwrap_err().code,
            Code::WrongAlphabet,
            "{letter}"
        );
    }
}

#[test]
fn what_is_off_the_field_is_an_invalid_cell() {
    let huge = format!("А{}", "9".repeat(30));
    for typed in ["Ё1", "Й1", "И\u{306}1", "Л1", "А0", "А11", "А257", &huge, "", "А", "6", "36", "АБ1", "А1 А2", "А1.5"]
    {
        assert_eq!(Cyrillic.on_largest_field().parse_cell(typed).unwrap_err().code, Code::InvalidCell, "{typed:?}");
    }
    assert_eq!(Latin.on_largest_field().parse_cell("K1").unwrap_err().code, Code::InvalidCell);
    for (column, row) in [(0, 1), (1, 0), (11, 1), (1, 11), (-1, 1), (257, 1), (i64::MIN, i64::MAX)] {
        assert_eq!(TRADITIONAL.notation().numbered(column, row).unwrap_err().code, Code::InvalidCell);
    }
}

#[test]
fn every_cell_survives_its_name() {
    assert_eq!(TRADITIONAL.notation().numbered(3, 6).unwrap().to_string(), "В6");
    for named in Cells::FIELD.iter().flat_map(|cell| [Cyrillic.name(cell), Latin.name(cell)]) {
        assert_eq!(named.alphabet.on_largest_field().parse_cell(&named.to_string()), Ok(named));
        assert_eq!(NamedCell::try_from(named.to_string()), Ok(named));
    }
}

#[test]
fn a_ship_is_its_ends_or_its_cells() {
    let straight = ["А1-А4", "а4-а1", "А1 – А4", "А1—А4", "А1−А4", "1а-4а", "а-1-а-4", "A1-A4", "А1 А4", "а4  а1"];
    let others = [("Ж5", "Ж5"), ("А1 А2 Б2", "А1 А2 Б2"), ("А1, А2, Б2", "А1 А2 Б2"), ("К1-З1", "З1 И1 К1")];
    for (typed, decks) in straight.map(|typed| (typed, "А1 А2 А3 А4")).into_iter().chain(others) {
        assert!(
            matches!(TRADITIONAL.notation().parse_ship(typed), Ok(ListedShip::Ship(ship)) if ship == cells(decks)),
            "{typed}"
        );
    }
    assert!(matches!(TRADITIONAL.notation().parse_ship("А1-Б2"), Ok(ListedShip::Slanted(..))));
    assert!(["", "А1-", "А1-А11", "А1-Л1"].iter().all(|typed| TRADITIONAL.notation().parse_ship(typed).is_err()));
}

#[test]
fn answers_are_read_in_three_languages() {
    let words = [
        (ShotAnswer::Miss, "miss мимо промах повз промахнулась"),
        (ShotAnswer::Hit, "hit ранил ранен попал поранено поранив влучив ранила влучила влучання попадание"),
        (ShotAnswer::Sunk, "sunk убит убил потопил вбито вбив убила убив потопив потоплено потоплен уничтожен"),
    ];
    for (answer, words) in words {
        for word in words.split(' ') {
            assert_eq!(ShotAnswer::parse(word), Ok(answer));
            assert_eq!(ShotAnswer::parse(&format!(" {}\u{200B} ", word.to_uppercase())), Ok(answer));
        }
    }
    for (typed, answer) in [("«Мимо!»", "miss"), ("не попал...", "miss"), ("Hit :(", "hit"), ("Попал, убил!", "sunk")]
    {
        assert_eq!(ShotAnswer::parse(typed).map(ShotAnswer::as_str), Ok(answer));
    }
    assert!(["не убил", "мимо, убил", "!", "hit 2"].iter().all(|typed| ShotAnswer::parse(typed).is_err()));
    assert!(ShotAnswer::parse("maybe").unwrap_err().detail.contains("maybe"));
}
