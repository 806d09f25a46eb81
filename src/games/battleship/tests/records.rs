//! The labels, the alphabet and the slips of a record.

use serde_json::{Value, json};

use super::super::BattleshipRecord;
use super::*;

fn alphabet(record: Value) -> Result<Alphabet, String> {
    let record: BattleshipRecord = serde_json::from_value(record).map_err(|error| error.to_string())?;
    record.transcribe().map(|transcript| transcript.rules.alphabet).map_err(|refusal| refusal.detail)
}

fn headed(letters: &str) -> Value {
    json!({"sheet": format!("{letters}\n{GRID}")})
}

fn shots(cells: &[&str]) -> Value {
    cells.iter().map(|cell| json!({"seat": 0, "cell": cell, "answer": "hit"})).collect()
}

#[test]
fn a_record_whose_labels_and_moves_are_all_latin_is_a_latin_game() {
    let (latin, cyrillic) = (headed("A B C D E F G H I J"), headed("A Б B Г Д E Ж 3 И K"));
    for record in [
        json!({"players": [latin, latin]}),
        json!({"rules": {"corner_touch": true}, "players": [latin, {"sheet": GRID}], "moves": shots(&["а1"])}),
        json!({"rules": {}, "moves": shots(&["a1", "b1"])}),
        json!({"players": [{"sheet": ["A1-D1", "J7"]}, {}]}),
    ] {
        assert_eq!(alphabet(record.clone()), Ok(Alphabet::Latin), "{record}");
    }
    for record in [
        json!({}),
        json!({"players": [latin, cyrillic]}),
        json!({"players": [cyrillic, {}], "moves": shots(&["B1"])}),
        json!({"moves": shots(&["A1", "K1"])}),
        json!({"moves": shots(&["B1", "Б1"])}),
        json!({"moves": shots(&["А1", "B1"])}),
        json!({"rules": {"alphabet": "cyrillic"}, "moves": shots(&["B1"])}),
    ] {
        assert_eq!(alphabet(record.clone()), Ok(Alphabet::Cyrillic), "{record}");
    }
}

#[test]
fn other_labels_that_both_sheets_share_get_the_record_refused() {
    let from_zero: String = (0..).zip(GRID.lines()).map(|(number, row)| format!("{number} {row}\n")).collect();
    for player in [headed("СНЕГУРОЧКА"), headed("1 2 3 4 5 6 7 8 9 10"), json!({"sheet": from_zero})] {
        let refusal = alphabet(json!({"players": [player, player]})).unwrap_err();
        assert!(refusal.contains("А Б В Г Д Е Ж З И К") && refusal.contains("1 to 10"), "{refusal}");
        assert!(alphabet(json!({"players": [player, {"sheet": GRID}]})).is_ok());
    }
}

#[test]
fn a_ragged_grid_is_refused_and_a_rectangle_is_left_to_be_judged() {
    for field in ["sheet", "sheet_at_start"] {
        let refusal = alphabet(json!({"players": [{}, {field: GRID.replace(".........#", "........#")}]})).unwrap_err();
        assert!(refusal.contains(&format!("`players[1].{field}`")) && refusal.contains("Row 7 has 9"), "{refusal}");
    }
    assert!(alphabet(json!({"players": [{}, {"sheet": GRID[11..]}]})).is_ok());
}
