//! Masks, misses and the end of a game.

use super::*;
use crate::games::{GameResult, Next, Reason};

#[test]
fn the_mask_and_the_misses_follow_the_guesses() {
    let cases = [
        (json!({}), "шибениця", "", "ш______я", 0),
        (json!({}), "шибениця", "а о н р з т и", "ши__ни_я", 5),
        (json!({}), "ананас", "", "а____с", 0),
        (json!({}), "ананас", "а с", "а_а_ас", 0),
        (json!({"show_ends": false}), "ананас", "н", "_н_н__", 0),
        (json!({"show_ends": false}), "Оборона", "о", "о_о_о__", 0),
        (json!({"show_ends": false}), "плащ-намет", "", "____-_____", 0),
        (json!({}), "м’яч", "", "м'_ч", 0),
        (json!({}), "майка", "и і ї", "м___а", 3),
        (json!({}), "ґанок", "г", "ґ___к", 1),
        (json!({}), "кіт", "кит", "к_т", 1),
        (json!({"language": "ru"}), "самолет", "е", "с____ёт", 0),
        (json!({"language": "ru"}), "самолёт", "самолет", "самолёт", 0),
        (json!({"language": "ru"}), "лес", "ё", "лес", 0),
    ];
    for (fields, word, guesses, mask, misses) in cases {
        let rules = rules(fields);
        let (board, word) = (played(&rules, word, guesses), Word(WordCheck::new(rules.language, true, word).word));
        assert_eq!((&*puzzle(&board).mask_spelled_as(Some(&word)), puzzle(&board).misses().count()), (mask, misses));
    }
}

#[test]
fn the_guesser_opens_the_word_or_is_hanged() {
    let next = |more| played(&rules(json!({})), "шибениця", &format!("а о н р з т и {more}")).next();
    let hanged = Next::Over(GameResult::win(Seat::Zero, Reason::Hanged));
    assert_eq!(["л", "і", "шипшина"].map(next), [hanged; 3]);
    assert_eq!(["б е ц", "шибениця"].map(next), [Next::Over(GameResult::win(Seat::One, Reason::WordGuessed)); 2]);
    assert_eq!(["", "ш я б е"].map(next), [Next::Turn(Seat::One); 2]);
}

#[test]
fn the_parts_are_drawn_in_order_and_the_last_one_hangs() {
    let six = "head body left_arm right_arm left_leg right_leg";
    for (parts, order) in
        [(6, six.to_owned()), (8, format!("{six} left_foot right_foot")), (10, format!("base post beam rope {six}"))]
    {
        let rules = rules(json!({"language": "en", "parts": parts}));
        let after = |misses: usize| played(&rules, "cat", &"b d e f g h i j k l "[..2 * misses]);
        let drawn: Vec<_> = puzzle(&after(parts)).parts(&rules).iter().map(|part| part.as_str()).collect();
        assert_eq!(drawn.join(" "), order);
        assert_eq!(after(parts - 1).next(), Next::Turn(Seat::One));
        assert_eq!(after(parts).next(), Next::Over(GameResult::win(Seat::Zero, Reason::Hanged)));
    }
    assert!(serde_json::from_value::<HangmanRules>(json!({"parts": 7})).is_err());
}

#[test]
fn attempts_ends_with_the_round_in_which_a_word_opens() {
    let rules = rules(json!({"language": "en", "scoring": "attempts"}));
    let after = |guesses: &str| {
        let patterns = BySeat(["c_t", "d_g"].map(|pattern| Some(pattern.to_owned())));
        let mut board = Hangman::start(&rules, &patterns, Seat::One).unwrap();
        for guess in guesses.split(' ').map(|text| guess(&rules, text)) {
            let Next::Turn(by) = board.next() else { panic!("over before {guess}") };
            Hangman::mark(&mut board, by, &guess, &guess.truth(BySeat(["dog", "cat"])[by])).unwrap();
        }
        board.next()
    };
    assert_eq!(after("a"), Next::Turn(Seat::Zero));
    assert_eq!(after("a e"), Next::Over(GameResult::win(Seat::One, Reason::Attempts)));
    assert_eq!(after("e dog"), Next::Over(GameResult::win(Seat::Zero, Reason::Attempts)));
    assert_eq!(after("e e a o"), Next::Over(GameResult::draw(Reason::Attempts)));
    assert_eq!(after("b b e e f f h h i i j j k k"), Next::Turn(Seat::One), "there is no gallows");
}

#[test]
fn a_lie_is_written_down_but_a_place_that_is_taken_or_outside_is_not() {
    let rules = rules(json!({}));
    let mut puzzle = puzzle(&played(&rules, "ананас", "н")).clone();
    for place in [0, 1, 2, 7] {
        assert!(puzzle.mark(&Guess::Letter('о'), &GuessAnswer::Positions(vec![3, place])).is_err());
    }
    assert!(puzzle.mark(&Guess::Letter('о'), &GuessAnswer::Correct(true)).is_err());
    assert_eq!(
        puzzle.complete(&Guess::Letter('а'), GuessAnswer::Positions(vec![5, 3, 5])),
        GuessAnswer::Positions(vec![1, 3, 5])
    );
    puzzle.mark(&Guess::Letter('о'), &GuessAnswer::Positions(vec![5])).unwrap();
    assert_eq!(puzzle.mask_spelled_as(None), "ан_нос");
}
