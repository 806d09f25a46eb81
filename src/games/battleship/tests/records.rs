//! The labels, the alphabet and the slips of a record.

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

fn refusal(rules: Value, sheets: [&str; 2]) -> Option<String> {
    alphabet(json!({"rules": rules, "players": sheets.map(|sheet| json!({"sheet": sheet}))})).err()
}

#[test]
fn sheets_that_agree_on_another_fleet_get_the_record_refused_with_the_rules_to_state() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..150 {
        let played = random_rules(&mut rng);
        let fleets = [(); 2].map(|()| Fleet::random(&played, &mut rng));
        let grids = fleets.each_ref().map(|fleet| fleet.grid(&played));
        let lists = fleets.each_ref().map(|fleet| fleet.ship_names(&played).join("\n"));
        // A long list of single cells is taken for the decks of the traditional fleet.
        let lists = if played.fleet.longest() == 1 { &grids } else { &lists };
        for sheets in [&grids, lists].map(|sheets| sheets.each_ref().map(String::as_str)) {
            let mut stated = json!(played);
            assert_eq!(refusal(stated.clone(), sheets), None);
            stated.as_object_mut().unwrap().retain(|name, _| !["size", "fleet", "side_touch"].contains(&name.as_str()));
            let detail = refusal(stated.clone(), sheets).unwrap_or_else(|| panic!("{played:?} {sheets:#?}"));
            let advice: Value =
                serde_json::from_str(&detail[detail.find('{').unwrap()..=detail.find('}').unwrap()]).unwrap();
            stated.as_object_mut().unwrap().extend(advice.as_object().unwrap().clone());
            let advised = rules(stated);
            assert!(
                sheets.iter().all(|sheet| Fleet::read_grid(&advised, sheet).flaws.is_empty()),
                "{detail} {sheets:#?}"
            );
        }
    }
}

#[test]
fn plain_decks_of_the_classic_fleet_get_the_record_refused_even_where_ships_touch() {
    let padded = |rows: &str| format!("{rows}{}", "\n..........".repeat(7));
    let (touching, apart) =
        (padded("#########.\n..........\n###.###.##"), padded("#####.####\n..........\n###.###.##"));
    let detail = refusal(json!({}), [&touching, &apart]).unwrap();
    assert!(detail.contains(r#"{"fleet":[5,4,3,3,2],"side_touch":true}"#), "{detail}");
    let (heap, four) = (padded("#####.....\n####......\n.....##..."), padded("#####.####\n..........\n##........"));
    assert!(refusal(json!({}), [&heap, &four]).unwrap().contains(r#"{"fleet":[5,4,2],"side_touch":true}"#));
    assert!(refusal(json!({"preset": "classic"}), [GRID, GRID]).unwrap().contains("[4,3,3,2,2,2,1,1,1,1]"));
    assert!(refusal(json!({}), [&GRID.replace("####.###", "########"); 2]).unwrap().contains("list the ships"));
}

#[test]
fn one_wrong_fleet_or_two_different_ones_are_left_to_be_judged() {
    let (short, without_submarine) = (GRID.replace("####.", "###.."), GRID.replace(".........#", ".........."));
    assert_eq!(refusal(json!({}), [GRID, &short]), None);
    assert_eq!(refusal(json!({}), [&short, &without_submarine]), None);
}
