//! Fields in any marks, as people draw them and as programs print them.

use rand::{RngExt, seq::IndexedRandom};

use super::*;

const MARKS: [&str; 60] = [
    "#",
    ".",
    "X",
    "x",
    "O",
    "o",
    "0",
    "1",
    "2",
    "5",
    "7",
    "9",
    "A",
    "B",
    "S",
    "w",
    "А",
    "К",
    "м",
    "~",
    "-",
    "_",
    "*",
    "+",
    "=",
    ":",
    "@",
    "?",
    "/",
    "\\",
    "^",
    "№",
    "—",
    "·",
    "•",
    "■",
    "□",
    "█",
    "░",
    "≈",
    "⬜",
    "⬛",
    "🚢",
    "🌊",
    "⛴️",
    "◻️",
    "🏴‍☠️",
    "👍🏽",
    "🇺🇦",
    "1️⃣",
    "[ ]",
    "[X]",
    "-1",
    "10",
    "true",
    "None",
    "~~",
    "|",
    ",",
    "",
];

type Rows<'a> = [Vec<&'a str>];

fn each(rows: &Rows, write: impl Fn(usize, &[&str]) -> String, between: &str) -> String {
    (1..).zip(rows).map(|(number, row)| write(number, row)).collect::<Vec<_>>().join(between)
}

const LETTERS: &str = "А Б В Г Д Е Ж З И К";

/// Each layout with whether something parts its cells, and whether a blank cell would show in it.
#[allow(clippy::type_complexity)]
const LAYOUTS: [(bool, bool, fn(&Rows) -> String); 20] = [
    (false, false, |rows| each(rows, |_, row| row.concat(), "\n")),
    (false, false, |rows| each(rows, |number, row| format!("{number:2} {}", row.concat()), "\r\n")),
    (false, false, |rows| each(rows, |_, row| format!("  \"{}\",", row.concat()), "\n")),
    (false, false, |rows| format!("rows = [{}]", each(rows, |_, row| format!("'{}'", row.concat()), ", "))),
    (false, false, |rows| format!("FIELD = \"\"\"{}\"\"\"", each(rows, |_, row| row.concat(), "\n"))),
    (false, false, |rows| {
        format!("┌──────────┐\n{}\n└──────────┘", each(rows, |_, row| format!("│{}│", row.concat()), "\n"))
    }),
    (true, false, |rows| format!("My fleet (final)\n{}\nS - ship, ~ - sea", each(rows, |_, row| row.join(" "), "\n"))),
    (true, false, |rows| {
        format!("   {LETTERS}\n{}", each(rows, |number, row| format!("{number:2} {}", row.join(" ")), "\n"))
    }),
    (true, false, |rows| {
        format!("{LETTERS}\n{}", each(rows, |number, row| format!("{number} [ {} ]", row.join(" ")), "\n"))
    }),
    (true, false, |rows| format!("[{}]", each(rows, |_, row| format!("[{}]", row.join(" ")), "\n "))),
    (true, false, |rows| format!("field = [\n{},\n]", each(rows, |_, row| format!("    [{}]", row.join(", ")), ",\n"))),
    (true, false, |rows| format!("[{}]", each(rows, |_, row| format!("[{}]", row.join(",")), ","))),
    (true, false, |rows| {
        format!("int[][] f = {{{}\n}};", each(rows, |n, row| format!("{{{},}}, // {n}", row.join(", ")), "\n"))
    }),
    (true, false, |rows| format!("[\n{}\n]", each(rows, |_, row| format!("[\n{}\n]", row.join(",\n")), ",\n"))),
    (true, false, |rows| format!("[{}]", rows.concat().join(", "))),
    (true, true, |rows| format!("[{}]", each(rows, |_, row| format!("['{}']", row.join("', '")), ",\n"))),
    (true, true, |rows| each(rows, |_, row| row.join(";"), "\n")),
    (true, true, |rows| {
        format!("\t{}\n{}", LETTERS.replace(' ', "\t"), each(rows, |n, row| format!("{n}\t{}", row.join("\t")), "\n"))
    }),
    (true, true, |rows| each(rows, |n, row| format!("{n:2} │ {} │", row.join(" │ ")), "\n───┼───┼───┼───┤\n")),
    (true, true, |rows| {
        let head = format!("| |{}|\n{}|", LETTERS.replace(' ', "|"), "|---".repeat(11));
        format!("{head}\n{}", each(rows, |number, row| format!("| {number} | {} |", row.join(" | ")), "\n"))
    }),
];

fn read(text: &str) -> Result<String, String> {
    let reading = Fleet::read_grid(&TRADITIONAL, text);
    match reading.flaws.first() {
        Some(flaw) => Err(format!("{}: {}", flaw.code, flaw.message)),
        None => Ok(reading.sheet.unwrap().grid(&TRADITIONAL)),
    }
}

#[test]
fn a_legal_fleet_in_any_two_marks_and_any_layout_is_read_as_itself_or_refused() {
    let mut rng = StdRng::seed_from_u64(6);
    let (mut fair, mut unread, mut misread) = (0, Vec::new(), Vec::new());
    for fleet in STOCK.iter().cycle().take(2000) {
        let (deck, water) = (*MARKS.choose(&mut rng).unwrap(), *MARKS.choose(&mut rng).unwrap());
        let (parted, shows_blanks, write) = LAYOUTS[rng.random_range(0..LAYOUTS.len())];
        let grid = fleet.grid(&TRADITIONAL);
        let rows: Vec<Vec<&str>> =
            grid.lines().map(|row| row.chars().map(|mark| if mark == '#' { deck } else { water }).collect()).collect();
        let text = write(&rows);
        let reading = Fleet::read_grid(&TRADITIONAL, &text);
        let report = || format!("{deck:?} on {water:?}\n{text}\n{:?}", reading.flaws);
        if reading.sheet.as_ref().is_some_and(|sheet| sheet != fleet) {
            misread.push(report());
        }
        // Nobody could read marks that run together, that vanish, or that are the table's own lines.
        let is_clear = |mark: &str| match mark {
            "" => shows_blanks,
            "|" | "," => false,
            "-1" | "10" | "true" | "None" | "~~" => parted,
            _ => true,
        };
        let twins =
            [["-", "—"], ["1", "1️⃣"], ["X", "[X]"]].iter().any(|twins| twins.contains(&deck) && twins.contains(&water));
        if deck != water && !twins && !deck.is_empty() && is_clear(deck) && is_clear(water) {
            fair += 1;
            if reading.sheet.is_none() || !reading.flaws.is_empty() {
                unread.push(report());
            }
        }
    }
    let some =
        |reports: &[String]| format!("{}, like\n{}", reports.len(), reports[..reports.len().min(8)].join("\n\n"));
    assert!(misread.is_empty(), "misread: {}", some(&misread));
    assert!(unread.len() * 1000 < fair, "not read, of {fair}: {}", some(&unread));
}

/// `GRID` with its first decks hit and its first cells of water missed.
fn played(marks: [&str; 4], hits: usize, misses: usize) -> String {
    let (mut decks, mut waters) = (0.., 0..);
    let mark = |cell| match cell {
        '#' => marks[if decks.next() < Some(hits) { 2 } else { 0 }],
        '.' => marks[if waters.next() < Some(misses) { 3 } else { 1 }],
        _ => "\n",
    };
    GRID.chars().map(mark).collect()
}

#[test]
fn a_played_field_is_read_in_the_one_way_that_gives_twenty_decks() {
    for (marks, hits, misses) in [
        (["#", ".", "X", "o"], 5, 5),
        (["X", ".", "X", "o"], 0, 20),
        (["O", "~", "X", "~"], 1, 0),
        (["O", "~", "X", "M"], 6, 9),
        (["O", "~", "X", "o"], 2, 7),
        (["■", "0", "X", "T"], 3, 3),
        (["#", ".", "*", "o"], 4, 4),
        (["S", "w", "S", "•"], 0, 31),
        (["🚢", "🌊", "💥", "⚪"], 4, 11),
        (["1", "0", "2", "2"], 0, 7),
        (["1", "0", "2", "2"], 7, 0),
    ] {
        assert_eq!(read(&played(marks, hits, misses)).as_deref(), Ok(GRID), "{marks:?}");
    }
}

#[test]
fn a_field_with_no_such_way_or_several_is_refused_with_its_marks_as_typed() {
    for (text, marks) in [
        (played(["O", "~", "X", "м"], 3, 3), ["O", "X", "м"]),
        (played(["S", "—", "H", "H"], 2, 5), ["S", "—", "H"]),
        (played(["⛴️", "🌊", "💥", "＊"], 4, 4), ["⛴️", "💥", "＊"]),
        (played(["1", "0", "2", "2"], 2, 5), ["0", "1", "2"]),
        (played(["2", "0", "2", "1"], 0, 5), ["0", "1", "2"]),
    ] {
        let refusal = read(&text).unwrap_err();
        assert!(refusal.starts_with("unreadable_sheet"), "{refusal}");
        assert!(marks.iter().all(|mark| refusal.contains(&format!("\"{mark}\""))), "{refusal}");
    }
}

#[test]
fn a_short_row_is_named_even_if_it_leaves_the_marks_in_doubt() {
    let refusal = read(&played(["S", "~", "H", "M"], 2, 5).replacen('H', "", 1)).unwrap_err();
    assert!(refusal.contains("Row 1 has 9 cells"), "{refusal}");
}

#[test]
fn an_illegal_fleet_stays_illegal_in_any_marks() {
    let spare_deck = GRID.replacen("..........", ".........#", 1);
    for text in [
        spare_deck.replace('#', "O"),
        spare_deck.replacen('#', "X", 1),
        spare_deck.replacen('#', "x", 5).replace('#', "X"),
    ] {
        assert!(read(&text).unwrap_err().starts_with("wrong_fleet"), "{text}");
    }
    let short = read(&GRID[..GRID.len() - 11].replace('#', "🚢").replace('.', "🌊")).unwrap_err();
    assert!(short.starts_with("wrong_size"), "{short}");
}

#[test]
fn a_field_with_no_deck_is_refused_but_under_version_1() {
    for mark in [".", "#", "0", "🌊"] {
        assert!(read(&format!("{}\n", mark.repeat(10)).repeat(10)).unwrap_err().starts_with("unreadable_sheet"));
    }
    let circles = GRID.replace('#', "O");
    assert_eq!(Fleet::read(RulesVersion::V1, &TRADITIONAL, &circles).sheet, Some(Fleet::of_decks(Cells::NONE)));
}

#[test]
fn hyphens_that_an_editor_joined_are_counted_again() {
    let dashed = GRID.replace('.', "-");
    for text in [dashed.replace("--", "—"), dashed.replace("--", "–"), dashed.replace("---", "—").replace("--", "–")]
    {
        assert_eq!(read(&text).as_deref(), Ok(GRID), "{text}");
    }
    assert_eq!(read(&dashed.replacen("--", "—", 1)).as_deref(), Ok(GRID));
}

fn split(row: &str, sign: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(sign)
}

#[test]
fn borders_wide_cells_and_framed_spaces_do_not_change_the_field() {
    let rows = |write: fn(&str) -> String| GRID.lines().map(write).collect::<Vec<_>>().join("\n");
    for text in [
        format!("************\n{}\n************", rows(|row| format!("*{row}*"))),
        rows(|row| row.replace('#', "██").replace('.', "░░")),
        rows(|row| format!("\"{}\",", row.replace('.', " "))),
        rows(|row| format!("|{}|", row.replace('.', " "))),
        rows(|row| format!("[ {}]", row.replace('.', "  ").replace('#', "# "))),
        GRID.replace('#', "|"),
        rows(|row| split(row, "/").replace('#', "1").replace('.', "0")),
        rows(|row| split(row, ":")),
        rows(|row| format!("-{}-", split(row, "-").replace('#', "X").replace('.', "O"))),
        format!(
            "{}\n{}",
            " _".repeat(10),
            rows(|row| format!("|{}|", split(row, "|").replace('#', "X").replace('.', "_")))
        ),
    ] {
        assert_eq!(read(&text).as_deref(), Ok(GRID), "{text}");
    }
}
