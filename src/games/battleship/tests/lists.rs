//! A sheet that lists its ships.

use super::*;

const LIST: &str = "А1-Г1, Е1-З1, А3-В3, Д3-Е3, З3-И3, А5-Б5, Г5, Е5, З5, К7";

#[test]
fn a_list_is_the_same_sheet_as_its_grid() {
    let grid = Fleet::read_grid(&TRADITIONAL, GRID);
    let decks = Alphabet::Cyrillic.names(grid.sheet.as_ref().unwrap().decks());
    let by_cells = grid.sheet.as_ref().unwrap().decks().groups().map(|ship| Alphabet::Cyrillic.names(ship).join(", "));
    let numbered = (1..).zip(LIST.split(", ")).map(|(number, ship)| format!("{number}. {ship}\n"));
    for text in [
        LIST.to_owned(),
        LIST.replace(", ", ";").replace('-', " "),
        LIST.replace(", ", "\r\n").to_lowercase(),
        LIST.replace(',', ""),
        format!("Мой флот\n{}.", LIST.replace(" Г5", "\nОднопалубные: Г5")),
        format!("[\"{}\"]", LIST.replace(", ", "\", \"")),
        by_cells.collect::<Vec<_>>().join("\n"),
        numbered.collect(),
        decks.join(", "),
        decks.join(" "),
    ] {
        let list = Fleet::read_grid(&TRADITIONAL, &text);
        assert_eq!((&list.sheet, &list.flaws, &list.essence), (&grid.sheet, &vec![], &grid.essence), "{text}");
    }
}

#[test]
fn a_list_is_judged_and_a_ship_that_cannot_be_read_is_named() {
    assert_eq!(codes(&Fleet::read_grid(&TRADITIONAL, &LIST.replace("К7", "З6"))), ["ships_touch"]);
    let misspelt = Fleet::read_grid(&TRADITIONAL, &LIST.replace("К7", "К77"));
    assert_eq!(codes(&misspelt), ["unreadable_sheet"]);
    assert!(misspelt.flaws[0].message.contains("К77"));
    assert_eq!(codes(&Fleet::read(RulesVersion::V1, &TRADITIONAL, LIST)), ["unreadable_sheet"]);
}

#[test]
fn a_finding_names_every_ship_whose_cells_it_rings() {
    let ships = ["Б2-Г2", "А1", "Д1", "Д3", "А3", "К10"];
    let flaws = Fleet::read_ships(&TRADITIONAL, &ships).unwrap().flaws;
    assert_eq!(flaws.len(), 2);
    for flaw in flaws {
        for cell in &flaw.cells {
            let ship = ships.iter().find(|ship| ship.contains(cell)).unwrap();
            assert!(flaw.message.contains(ship), "{ship} in {}", flaw.message);
        }
    }
}
