//! Any fleet in any accepted style reads back as itself, and no faulty field passes for a good one.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    None,
    Height(usize),
    Width(usize),
    Letters,
    Numbers,
    Star,
}

#[derive(Debug)]
struct Style {
    alphabet: Alphabet,
    deck: &'static str,
    water: &'static str,
    delimiter: &'static str,
    lettered: bool,
    numbered: bool,
    /// The cell of a Markdown rule.
    rule: Option<&'static str>,
    empty_heading: bool,
    quoted: bool,
    trailing: bool,
}

const TITLES: [&str; 12] = [
    "Моє поле",
    "Player 1",
    "# Fleet",
    "Поле Пети, игра 2",
    "2030-01-01",
    "10 ships",
    "X = ship; o = water",
    "BATTLESHIP",
    "Max",
    "**********",
    "```",
    "Игрок: Оля | 5 класс",
];

impl Style {
    fn random(rng: &mut StdRng) -> Self {
        let delimiter = *["", " ", "  ", "\t", ",", ", ", ";", "|", " | ", "|", " | "].choose(rng).unwrap();
        let parted = !delimiter.trim_matches(' ').is_empty();
        let waters = [".", "·", "0", "o", "о", "O", "_", "~", "-", "-", "", "", "", ""];
        let rules = ["---", "-", ":-:", ":---"];
        let rule = (delimiter.contains('|') && rng.random_bool(0.7)).then(|| *rules.choose(rng).unwrap());
        Self {
            alphabet: *Alphabet::ALL.choose(rng).unwrap(),
            deck: ["#", "X", "Х", "x", "х", "1", "■"].choose(rng).unwrap(),
            water: waters[..if parted { 14 } else { 10 }].choose(rng).unwrap(),
            delimiter,
            lettered: rng.random(),
            numbered: rng.random(),
            rule,
            empty_heading: rng.random(),
            quoted: matches!(delimiter, "," | ";") && rng.random_bool(0.3),
            trailing: parted && rule.is_none() && rng.random_bool(0.3),
        }
    }

    fn line(&self, label: &str, cells: &[&str]) -> String {
        let all = self.numbered.then_some(&label).into_iter().chain(cells);
        let all: Vec<String> =
            all.map(|cell| if self.quoted { format!("\"{cell}\"") } else { cell.to_string() }).collect();
        match self.rule {
            Some(_) => format!("|{}|", all.join(self.delimiter)),
            None if self.delimiter.is_empty() && self.numbered => format!("{label:>2} {}", cells.concat()),
            None => all.join(self.delimiter) + if self.trailing { self.delimiter } else { "" },
        }
    }

    /// `grid` is canonical. The letters of ships stay as they are.
    fn render(&self, grid: &str, damage: Damage, rng: &mut StdRng) -> String {
        let mark = |mark| match mark {
            "#" => self.deck,
            "." => self.water,
            letter => letter,
        };
        let mut rows: Vec<Vec<&str>> = grid.lines().map(|row| row.matches(|_| true).map(mark).collect()).collect();
        let letters = match (self.alphabet, damage) {
            (_, Damage::Letters) => {
                &["А Б В Г Д Е Ё Ж З И", "А Б В Г Д Е Ж З И Й", "A B C D E F G H I K", "J I H G F E D C B A"][..]
            }
            (Alphabet::Cyrillic, _) => &["А Б В Г Д Е Ж З И К Л", "а б в г д е ж з и к л", "A Б B Г Д E Ж 3 И K Л"],
            (Alphabet::Latin, _) => &["A B C D E F G H I J K", "a b c d e f g h i j k", "А В С D Е F G Н I J K"],
        };
        match damage {
            Damage::Height(height) => {
                rows.resize(height, rows.iter().find(|row| row.contains(&self.deck)).unwrap().clone())
            }
            Damage::Width(width) => rows.iter_mut().for_each(|row| row.resize(width, self.deck)),
            Damage::Star => rows[rng.random_range(0..10)][rng.random_range(0..10)] = "*",
            _ => {}
        }
        let width = rows[0].len();
        let mut lines = Vec::new();
        if self.lettered {
            lines.push(self.line("", &letters.choose(rng).unwrap().split(' ').take(width).collect::<Vec<_>>()));
        } else if self.rule.is_some() && self.empty_heading {
            lines.push(self.line("", &vec![""; width]));
        }
        let first = if damage == Damage::Numbers { *[0, 2].choose(rng).unwrap() } else { 1 };
        lines.extend((first..).zip(&rows).map(|(number, row)| self.line(&number.to_string(), row)));
        if let Some(rule) = self.rule {
            lines.insert(1, self.line(rule, &vec![rule; width]));
        }
        for on_top in [true, false] {
            let mut title = TITLES.choose(rng).unwrap().to_string();
            if matches!(self.delimiter, "\t" | "," | ";") && rng.random() {
                title += &self.delimiter.repeat(width - usize::from(!self.numbered) + usize::from(self.trailing));
            }
            if rng.random_bool(0.4) {
                lines.insert(if on_top { 0 } else { lines.len() }, title);
            }
        }
        for _ in 0..rng.random_range(0..3) {
            lines.insert(rng.random_range(0..=lines.len()), ["", "  ", "\t"].choose(rng).unwrap().to_string());
        }
        ["", "\u{FEFF}"].choose(rng).unwrap().to_string() + &lines.join(["\n", "\r\n"].choose(rng).unwrap())
    }

    /// A spreadsheet saves nothing past its last deck, so a short field may be a whole one.
    fn looks_trimmed(&self, damage: Damage) -> bool {
        self.water.is_empty()
            && ((damage == Damage::Height(9) && !self.numbered) || (damage == Damage::Width(9) && !self.lettered))
    }

    /// Some texts are the same for two different fields, so no reader could tell.
    fn is_ambiguous(&self, fleet: &Fleet, damage: Damage, text: &str) -> bool {
        let unlabelled = !self.lettered && !self.numbered;
        let bare_bars = self.delimiter.contains('|') && self.rule.is_none() && unlabelled;
        let first_column_empty = fleet.decks().iter().all(|deck| deck.column() > 0);
        let looks_framed = self.water.is_empty() && bare_bars && self.trailing && first_column_empty;
        let has_spare_row = (self.rule.is_some() && self.empty_heading && !self.lettered)
            || (self.rule == Some("-") && self.water == "-");
        // A row of no decks at the top may be a spreadsheet's margin, or Markdown's heading or rule.
        let empty = |row| fleet.decks().iter().all(|deck| deck.row() != row);
        let looks_like_margin = !self.numbered
            && ((self.water.is_empty() && !self.lettered && empty(0))
                || (self.water == "-" && self.delimiter.contains('|') && (empty(0) || empty(1))));
        // Beside nine rows a title with no words is taken for the tenth, and refused for its marks.
        looks_framed
            || (damage == Damage::Width(11) && self.water.is_empty() && unlabelled && first_column_empty)
            || (damage == Damage::Height(11) && looks_like_margin)
            || (damage == Damage::Height(9)
                && ["2030-01-01", "**********", "```"].iter().any(|title| text.contains(title)))
            || (damage == Damage::Width(9) && self.trailing && !self.lettered)
            || (damage == Damage::Height(9) && has_spare_row && !self.numbered)
    }
}

fn for_many_styles(count: usize, damage: Damage, check: impl Fn(&Fleet, &crate::games::Reading<Fleet>) -> bool) {
    let mut rng = StdRng::seed_from_u64(4);
    let mut misread = Vec::new();
    let under_each = STOCK.iter().flat_map(|fleet| [(fleet, RulesVersion::V1), (fleet, RulesVersion::V2)]);
    for (fleet, version) in under_each.cycle().take(count) {
        let mut style = Style::random(&mut rng);
        style.lettered |= damage == Damage::Letters;
        style.numbered |= damage == Damage::Numbers;
        let text = style.render(&fleet.grid(&TRADITIONAL), damage, &mut rng);
        let reading = Fleet::read(version, &BattleshipRules { alphabet: style.alphabet, ..TRADITIONAL }, &text);
        let is_right = match style.looks_trimmed(damage) {
            true => reading.sheet.is_none() && codes(&reading) == ["unreadable_sheet"],
            false => check(fleet, &reading),
        };
        if !style.is_ambiguous(fleet, damage, &text) && !is_right {
            misread.push(format!("{version:?} {style:?}\n{text}\n{:?}", reading.flaws));
        }
    }
    assert!(
        misread.is_empty(),
        "{} with {damage:?}, like\n{}",
        misread.len(),
        misread[..misread.len().min(3)].join("\n\n")
    );
}

#[test]
fn a_fleet_reads_back_from_every_style() {
    for_many_styles(4000, Damage::None, |fleet, reading| {
        reading.sheet.as_ref() == Some(fleet) && reading.flaws.is_empty()
    });
}

#[test]
fn a_fleet_of_any_rules_reads_back_from_every_style_or_is_refused() {
    let mut rng = StdRng::seed_from_u64(8);
    let (mut refused, mut misread) = (0, Vec::new());
    for _ in 0..1500 {
        let mut style = Style::random(&mut rng);
        let rules = BattleshipRules { alphabet: style.alphabet, ..random_rules(&mut rng) };
        if rules.side_touch && !style.water.is_empty() {
            style.water = ".";
        }
        let fleet = Fleet::random(&rules, &mut rng);
        let text = style.render(&fleet.grid(&rules), Damage::None, &mut rng);
        let reading = Fleet::read_grid(&rules, &text);
        if codes(&reading) == ["unreadable_sheet"] {
            refused += 1;
        } else if !style.is_ambiguous(&fleet, Damage::None, &text)
            && (reading.sheet != Some(fleet) || !reading.flaws.is_empty())
        {
            misread.push(format!(
                "{} {style:?}\n{text}\n{:?}",
                json!(rules),
                reading.flaws.first().map(|flaw| &flaw.message)
            ));
        }
    }
    assert!(misread.is_empty(), "{}, like\n{}", misread.len(), misread[..misread.len().min(12)].join("\n\n"));
    assert!(refused < 15, "{refused}");
}

#[test]
fn a_field_of_another_size_is_wrong_size_in_every_style() {
    for damage in [Damage::Height(9), Damage::Height(11), Damage::Width(9), Damage::Width(11)] {
        for_many_styles(500, damage, |_, reading| reading.sheet.is_none() && codes(reading) == ["wrong_size"]);
    }
}

#[test]
fn other_labels_are_wrong_coordinates_in_every_style() {
    for damage in [Damage::Letters, Damage::Numbers] {
        for_many_styles(500, damage, |fleet, reading| {
            reading.sheet.as_ref() == Some(fleet) && codes(reading) == ["wrong_coordinates"]
        });
    }
}

#[test]
fn a_stray_mark_is_named_in_every_style() {
    for_many_styles(1000, Damage::Star, |fleet, reading| {
        // Without a sure deck, version 2 finds the one way that gives twenty decks.
        let is_named = || codes(reading) == ["unreadable_sheet"] && reading.flaws[0].message.contains("\"*\"");
        reading.sheet.as_ref() == Some(fleet) || is_named()
    });
}

#[test]
fn no_text_makes_the_reader_panic_or_come_back_empty_handed() {
    let mut rng = StdRng::seed_from_u64(5);
    let noise: Vec<char> = "#.-10|,;\t\n\r \"*:+=Аяß…№\u{0}\u{306}│😀".chars().collect();
    for fleet in STOCK.iter().cycle().take(2000) {
        let mut text: Vec<char> =
            Style::random(&mut rng).render(&fleet.grid(&TRADITIONAL), Damage::None, &mut rng).chars().collect();
        for _ in 0..rng.random_range(1..8) {
            let start = rng.random_range(0..=text.len());
            let end = text.len().min(start + [0, 1, 20, 400].choose(&mut rng).unwrap());
            text.splice(start..end, vec![*noise.choose(&mut rng).unwrap(); rng.random_range(0..12)]);
        }
        let text = String::from_iter(text);
        let reading = Fleet::read_grid(&TRADITIONAL, &text);
        assert!(reading.sheet.is_some() || !reading.flaws.is_empty(), "{text:?}");
    }
}
