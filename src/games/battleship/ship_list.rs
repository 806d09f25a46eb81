//! A fleet written in one text as a list of its ships.

use std::collections::BTreeSet;

use super::cells::Cells;
use super::notation::{ListedShip, count_cells};
use super::rules::BattleshipRules;
use crate::base::typed;

/// A text in fewer parts than this cannot be the rows of a grid.
const FEWEST_ROWS: usize = 5;

/// The parts of the text between semicolons and line ends. Each holds one ship or several.
pub struct ShipList(Vec<String>);

impl ShipList {
    /// A text is a list if most of its items name cells. A leading title is dropped. Other items that are not cells are
    /// kept, so that the refusal can name them.
    pub fn find(text: &str) -> Option<Self> {
        let text = typed::visible(text).replace(['[', ']', '{', '}', '(', ')'], " ");
        // Quotes hold one ship each, so they part the list as a semicolon does.
        let parts = text.split([';', '\n', '\r', '"', '\'', '“', '”', '«', '»']).map(without_caption);
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let items = || parts.iter().flat_map(|part| part.split(',')).filter(|item| !item.trim().is_empty());
        let ships: Vec<&str> = items().filter(|item| count_cells(item) > 0).collect();
        // The rows of a grid in `0` and `O` look like cells too, but they have only a letter or two among them, and no
        // digit above 1 after their labels.
        let letters: BTreeSet<char> = ships.concat().chars().filter(|letter| letter.is_alphabetic()).collect();
        let names_rows =
            |item: &&str| count_cells(item) > 1 && item.chars().skip(3).any(|digit| matches!(digit, '2'..='9'));
        let is_no_grid = letters.len() > 2 || parts.len() < FEWEST_ROWS || ships.iter().any(names_rows);
        let is_list = ships.len() * 2 > items().count() && is_no_grid;
        let is_title = |part: &&str| !part.contains(|character: char| character.is_ascii_digit());
        is_list.then(|| Self(parts.iter().copied().skip_while(is_title).map(str::to_owned).collect()))
    }

    /// Turns an item of a JSON array into one line of a list. Its commas become spaces, as they would start another
    /// ship.
    pub fn line(item: &str) -> String {
        if count_cells(item) > 0 { item.replace([',', ';'], " ") } else { item.to_owned() }
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn ships(&self, rules: &BattleshipRules) -> Vec<String> {
        let (mut names, longest) = (Vec::new(), rules.fleet.longest());
        for part in self.parts() {
            // Commas separate the cells of one ship if each ship has its own line, or if the cells adjoin. Otherwise
            // they separate ships.
            let has_own_line = self.0.len() == rules.fleet.ships() && count_cells(part) <= longest;
            let adjoin = !part.contains('-') && cells_of(rules, part).is_some_and(|cells| cells.groups().count() == 1);
            if has_own_line || (adjoin && self.0.len() > 1) {
                names.push(Self::line(part));
            } else {
                let items = part.split(',').filter(|item| !item.trim().is_empty());
                names.extend(items.flat_map(|item| split_at_spaces(item, longest)));
            }
        }
        names
    }

    /// The cells of each ship, if all can be read.
    pub fn cells(&self, rules: &BattleshipRules) -> Option<Vec<Cells>> {
        self.ships(rules).iter().map(|name| cells_of(rules, name)).collect()
    }

    /// A list of more single cells than the fleet has ships is a list of its decks.
    pub fn decks(&self, rules: &BattleshipRules) -> Option<Cells> {
        let items = self.cells(rules).filter(|items| items.iter().all(|cells| cells.len() == 1))?;
        let decks: Cells = items.iter().copied().collect();
        (items.len() > rules.fleet.ships() && decks.len() == items.len()).then_some(decks)
    }
}

fn cells_of(rules: &BattleshipRules, name: &str) -> Option<Cells> {
    match rules.notation().parse_ship(name) {
        Ok(ListedShip::Ship(cells)) => Some(cells),
        _ => None,
    }
}

/// Drops what stands before the cells, like "Cruisers:", "2." or a bullet, and the full stop after them.
fn without_caption(part: &str) -> &str {
    let part =
        part.rsplit_once([':', '=']).filter(|(caption, _)| count_cells(caption) == 0).map_or(part, |(_, rest)| rest);
    let numbered =
        part.split_once(['.', ' ']).filter(|(number, rest)| number.parse::<u8>().is_ok() && count_cells(rest) > 0);
    let part = numbered.map_or(part, |(_, rest)| rest);
    part.trim_matches(|character: char| character.is_whitespace() || ",.-*•".contains(character))
}

/// An item is several ships if it has far too many cells for one, or a ship's two ends among other words, like
/// `А1-А3 В1`.
fn split_at_spaces(item: &str, longest: usize) -> Vec<String> {
    let has_ends = item.split_whitespace().any(|word| word.contains('-') && count_cells(word) == 2);
    let is_several =
        (has_ends || count_cells(item) > longest + 1) && item.split_whitespace().all(|word| count_cells(word) > 0);
    if is_several { item.split_whitespace().map(str::to_owned).collect() } else { vec![item.trim().to_owned()] }
}
