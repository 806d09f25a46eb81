//! Layouts that could be taken for another field.

use super::*;

/// These layouts are read alike under both versions.
fn read(text: &str) -> Result<String, Vec<&'static str>> {
    let old = read_under(RulesVersion::V1, text);
    assert_eq!(read_under(RulesVersion::V2, text), old, "the versions differ on\n{text}");
    old
}

fn read_under(version: RulesVersion, text: &str) -> Result<String, Vec<&'static str>> {
    let reading = Fleet::read(version, &TRADITIONAL, text);
    reading
        .sheet
        .as_ref()
        .filter(|_| reading.flaws.is_empty())
        .map(|fleet| fleet.grid(&TRADITIONAL))
        .ok_or_else(|| codes(&reading))
}

/// Each row as `write` has it, given its number and its cells as CSV with empty water.
fn sheet(grid: &str, write: impl Fn(usize, String) -> String) -> String {
    let csv = |row: &str| row.chars().map(|mark| if mark == '#' { "x" } else { "" }).collect::<Vec<_>>().join(",");
    (1..).zip(grid.lines()).map(|(number, row)| write(number, csv(row)) + "\n").collect()
}

/// Its last column is empty, so it would still be legal if it were read one cell to the right.
fn narrow() -> String {
    GRID.replace(".........#", "#.........")
}

const LETTERS: &str = "А,Б,В,Г,Д,Е,Ж,З,И,К";

#[test]
fn the_letters_show_where_the_field_lies_in_a_spreadsheet() {
    let grid = narrow();
    for (before, numbered, after) in [(",", false, ""), (",,", false, ",,"), (",", true, ""), ("", true, ",,,")] {
        let margin = |number: &str| if numbered { format!("{number},{before}") } else { before.to_owned() };
        let rows = sheet(&grid, |number, row| format!("{}{row}{after}", margin(&number.to_string())));
        assert_eq!(read(&format!("{}{LETTERS}{after}\n{rows}", margin(""))), Ok(grid.clone()), "{rows}");
    }
}

#[test]
fn an_empty_column_under_an_eleventh_letter_is_part_of_the_field() {
    let rows = sheet(GRID, |number, row| format!("{number},{row},"));
    assert_eq!(read(&format!(",{LETTERS},Л\n{rows}")), Err(vec!["wrong_size"]));
}

#[test]
fn a_field_that_could_lie_in_two_places_is_not_guessed_at() {
    assert_eq!(read(&sheet(&narrow(), |_, row| format!(",{row},"))), Err(vec!["unreadable_sheet"]));
    assert_eq!(read(&format!(",,,,,,,,,\n{}", sheet(GRID, |_, row| row))), Err(vec!["unreadable_sheet"]));
}

#[test]
fn a_row_with_a_stray_mark_is_not_taken_for_a_title() {
    for text in [format!("..*.......\n{GRID}"), format!("{GRID}\n..*......."), GRID.replacen("####", "*?!#", 1)] {
        assert_eq!(read(&text), Err(vec!["unreadable_sheet"]), "{text}");
    }
    let pluses = sheet(GRID, |_, row| row.replace(',', "\t").replace('x', "+"));
    assert!(Fleet::read(RulesVersion::V1, &TRADITIONAL, &pluses).flaws[0].message.contains("\"+\""));
}

#[test]
fn labels_may_stand_on_both_sides_with_anything_in_the_corner() {
    let rows: String = (1..).zip(GRID.lines()).map(|(number, row)| format!("{number} {row} {number}\n")).collect();
    for header in ["АБВГДЕЖЗИК", "№ АБВГДЕЖЗИК", "x А Б В Г Д Е Ж З И К", "\\ А Б В Г Д Е Ж З И К"]
    {
        assert_eq!(read(&format!("{header}\n{rows}{header}")).as_deref(), Ok(GRID), "{header}");
    }
    for header in ["# ABCDEFGHIJ", "РЕСПУБЛИКА", "1 2 3 4 5 6 7 8 9 10"] {
        assert_eq!(read(&format!("{header}\n{rows}")), Err(vec!["wrong_coordinates"]), "{header}");
    }
}

#[test]
fn a_row_number_may_run_into_cells_that_are_digits_too() {
    for (deck, water) in [("#", "."), ("1", "0")] {
        let marks = GRID.replace('#', deck).replace('.', water);
        for gap in ["", ". ", ") ", "|", "\t"] {
            let rows: String = (1..).zip(marks.lines()).map(|(number, row)| format!("{number}{gap}{row}\n")).collect();
            assert_eq!(read(&rows).as_deref(), Ok(GRID), "{rows}");
        }
    }
}

#[test]
fn tabs_that_an_editor_cut_off_a_labelled_field_are_water() {
    let rows = sheet(GRID, |number, row| format!("{number},{row}").trim_end_matches(',').to_owned());
    assert_eq!(read(&format!(",{LETTERS}\n{rows}").replace(',', "\t")).as_deref(), Ok(GRID));
}

#[test]
fn marks_may_be_mixed_and_an_ellipsis_is_three_dots() {
    let waters = GRID.lines().zip(".-·0oо_~-.".chars()).map(|(row, water)| row.replace('.', &water.to_string()));
    assert_eq!(read(&waters.collect::<Vec<_>>().join("\n")).as_deref(), Ok(GRID));
    assert_eq!(read(&GRID.replace("...", "…")).as_deref(), Ok(GRID));
}

#[test]
fn a_ragged_field_is_the_wrong_size_and_prose_is_no_field() {
    assert_eq!(read(&GRID.replace(".........#", "........#")), Err(vec!["wrong_size"]));
    assert_eq!(read(&format!("{GRID}\n{GRID}")), Err(vec!["wrong_size"]));
    for text in ["", " \n", "my fleet is a secret"] {
        assert_eq!(read(text), Err(vec!["unreadable_sheet"]));
    }
}

#[test]
fn a_table_of_nothing_but_rules_is_no_field() {
    assert_eq!(read(&"----------\n".repeat(11)), Err(vec!["unreadable_sheet"]));
}

#[test]
fn a_title_made_of_marks_or_spaced_letters_is_no_part_of_the_field() {
    for title in ["10x10", "10 x 10", "10×10", "F L E E T", "М О Й  Ф Л О Т"] {
        assert_eq!(read(&format!("{title}\n{GRID}")), Ok(GRID.to_owned()), "{title} above");
        assert_eq!(read(&format!("{GRID}\n{title}")), Ok(GRID.to_owned()), "{title} below");
    }
}

#[test]
fn what_is_no_field_or_has_lost_its_shape_convicts_nobody_of_a_wrong_size() {
    let trimmed_paste =
        GRID.replace('.', "\t").replace('#', "#\t").lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let lettered_row = format!("{}abc.......", &GRID[..GRID.len() - 10]);
    for text in ["-".to_owned(), GRID.replace('\n', " "), trimmed_paste, lettered_row] {
        assert_eq!(read(&text), Err(vec!["unreadable_sheet"]), "{text}");
    }
}

#[test]
fn water_that_was_left_blank_and_lost_is_no_wrong_size() {
    let spaced = GRID.replace('.', " ");
    let labelled: String = (1..).zip(spaced.lines()).map(|(number, row)| format!("{number:2} {row}\n")).collect();
    let used_range = sheet(&narrow().lines().take(7).map(|row| &row[..9]).collect::<Vec<_>>().join("\n"), |_, row| row);
    for text in [spaced.clone(), format!("   АБВГДЕЖЗИК\n{labelled}"), used_range] {
        assert_eq!(read(&text), Err(vec!["unreadable_sheet"]), "{text}");
    }
    let nine_rows = sheet(&GRID[..GRID.len() - 11], |number, row| format!("{number},{row}"));
    assert_eq!(read(&format!(",{LETTERS}\n{nine_rows}")), Err(vec!["wrong_size"]));
}
