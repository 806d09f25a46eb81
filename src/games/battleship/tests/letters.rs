//! Sheets where ships may touch: a letter for each ship, or plain decks that split in one way.

use super::super::FleetCheck;
use super::search::any_fleet;
use super::*;

const LETTERED: &str = "\
ABCDE.....
ABCDE.....
ABCD......
AB........
A.........
..........
..........
..........
..........
..........";

fn read(rules: &BattleshipRules, text: &str) -> Result<String, Vec<&'static str>> {
    let reading = Fleet::read_grid(rules, text);
    reading.sheet.as_ref().filter(|_| reading.flaws.is_empty()).map(|fleet| fleet.grid(rules)).ok_or(codes(&reading))
}

#[test]
fn any_letters_and_a_list_give_the_letters_in_reading_order() {
    let initials = LETTERED.replace('D', "S").replace('E', "D").replace('C', "R").replace('A', "C");
    let numbered: String = (1..).zip(LETTERED.lines()).map(|(number, row)| format!("{number}{row}\n")).collect();
    let quoted = format!("[\"{}\"]", LETTERED.replace('\n', "\", \""));
    let headed = format!("Ann's fleet.\nABCDEFGHIJ\n{LETTERED}\nABCDEFGHIJ");
    let list = "E1-E2, A1-A5, B1-B4, C1-C3, D1-D3".to_owned();
    let digits = ('A'..)
        .zip(1..=5)
        .fold(LETTERED.replace('.', "0"), |grid, (letter, digit)| grid.replace(letter, &digit.to_string()));
    let array =
        json!(digits.lines().map(|row| row.bytes().map(|digit| digit - b'0').collect()).collect::<Vec<Vec<u8>>>());
    for text in [
        digits,
        array.to_string(),
        LETTERED.to_owned(),
        LETTERED.to_lowercase(),
        initials,
        numbered,
        quoted,
        headed,
        list,
    ] {
        assert_eq!(read(&CLASSIC, &text).as_deref(), Ok(LETTERED), "{text}");
    }
}

#[test]
fn a_row_of_ships_is_no_row_of_labels_and_o_is_a_ship() {
    let rules = rules(json!({"preset": "classic", "fleet": ([1; 15].to_vec())}));
    let grid = format!("ABCDEFGHIJ\nKLMNO.....{}", "\n..........".repeat(8));
    for text in [grid.clone(), format!("ABCDEFGHIJ\n{grid}")] {
        assert_eq!(read(&rules, &text), Ok(grid.clone()));
    }
}

#[test]
fn a_faulty_field_of_letters_gets_its_own_code() {
    let by_letter: String = ('A'..).zip(LETTERED.lines()).map(|(letter, row)| format!("{letter} {row}\n")).collect();
    for (text, code) in [
        (LETTERED.replace("A.........", "AA........"), "wrong_fleet"),
        (LETTERED.replace("AB........", "AA........").replace("A.........", ".B........"), "wrong_fleet"),
        (LETTERED.replace("A.........", "A.......~."), "unreadable_sheet"),
        (LETTERED.replace('.', "0"), "unreadable_sheet"),
        (LETTERED.replace('.', "O"), "unreadable_sheet"),
        (LETTERED.replace("A.........", "A....o.o.."), "unreadable_sheet"),
        (LETTERED.replace("AB........", "XB........"), "unreadable_sheet"),
        (LETTERED.replace('A', "C").replace('B', "S").replace('D', "C"), "unreadable_sheet"),
        (LETTERED.replace("A.........", "A........Z"), "wrong_fleet"),
        (LETTERED[..98].to_owned(), "wrong_size"),
        (LETTERED.replace("ABCD......", "ABCD....."), "wrong_size"),
        (by_letter, "wrong_coordinates"),
    ] {
        assert_eq!(read(&CLASSIC, &text), Err(vec![code]), "{text}");
    }
}

#[test]
fn plain_decks_are_read_exactly_when_they_split_in_one_way() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut outcomes = [0; 3];
    for _ in 0..300 {
        let rules =
            rules(json!({"preset": "classic", "size": rng.random_range(6..=8), "bent_ships": rng.random_bool(0.2)}));
        let mut decks = Fleet::random(&rules, &mut rng).decks();
        if rng.random_bool(0.3) {
            decks =
                (decks - decks.first().unwrap().into()) | (rules.size.cells() - decks).iter().last().unwrap().into();
        }
        let mut ways = Vec::new();
        any_fleet(&rules, decks, &mut |ships| {
            ways.push(Fleet::of_ships(ships.iter().copied()).grid(&rules));
            ways.len() > 1
        });
        let due = [Err(vec!["wrong_fleet"]), Ok(ways.concat()), Err(vec!["unreadable_sheet"])];
        let grid = rules.size.rows([(decks, b'#')]).join("\n");
        for text in [grid.replace('#', "X").replace('.', "O"), grid, rules.alphabet.names(decks).join(", ")] {
            assert_eq!(read(&rules, &text), due[ways.len()], "{text}");
        }
        outcomes[ways.len()] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

#[test]
fn a_paper_game_takes_a_wrong_fleet_but_no_ships_that_it_cannot_tell_apart() {
    let admit = |text: &str| FleetCheck::new(&CLASSIC, Fleet::read_grid(&CLASSIC, text)).admit(&CLASSIC, true);
    assert_eq!(admit("A1-A5, B1-B4, C1-C3, D1-D3"), Ok(LETTERED.replace('E', ".")));
    assert_eq!(admit("A1-A5, A1-D1, C3-C5, D3-D5, E1-E2").unwrap_err().violations[0].code.as_str(), "ships_touch");
    assert!(admit(&LETTERED.replace(char::is_alphabetic, "#")).unwrap_err().detail.contains("List the ships"));
}
