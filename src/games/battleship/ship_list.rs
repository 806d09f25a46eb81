//! A fleet written in one text as a list of its ships.

use std::collections::BTreeSet;

use super::cells::Cells;
use super::notation::{Alphabet, ListedShip, count_cells};
use super::rules::{FLEET, SHIPS};
use crate::base::typed;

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
        // The rows of a grid in `0` and `O` look like cells too, but they have only a letter or two among them.
        let letters: BTreeSet<char> = ships.concat().chars().filter(|letter| letter.is_alphabetic()).collect();
        let is_list = ships.len() * 2 > items().count() && (letters.len() > 2 || parts.len() < SHIPS / 2);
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

    pub fn ships(&self, alphabet: Alphabet) -> Vec<String> {
        let ship = |name: &str| match alphabet.parse_ship(name) {
            Ok(ListedShip::Ship(cells)) => Some(cells),
            _ => None,
        };
        let mut names = Vec::new();
        for part in self.parts() {
            // Commas separate the cells of one ship if each ship has its own line, or if the cells adjoin. Otherwise
            // they separate ships.
            let has_own_line = self.0.len() == SHIPS && count_cells(part) <= FLEET.len();
            let adjoin = !part.contains('-') && ship(part).is_some_and(|cells| cells.groups().count() == 1);
            if has_own_line || (adjoin && self.0.len() > 1) {
                names.push(Self::line(part));
            } else {
                names.extend(part.split(',').filter(|item| !item.trim().is_empty()).flat_map(split_at_spaces));
            }
        }
        // More than ten single cells are a list of the decks, and decks that share a side are one ship.
        let decks: Option<Cells> = names.iter().map(|name| ship(name).filter(|cells| cells.len() == 1)).collect();
        match decks.filter(|decks| names.len() > SHIPS && decks.len() == names.len()) {
            Some(decks) => decks.groups().map(|ship| alphabet.ship_name(ship)).collect(),
            None => names,
        }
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

/// An item with far too many cells for one ship, like `А1-А4 В1-В3 Д1-Д3`, may be several.
fn split_at_spaces(item: &str) -> Vec<String> {
    let is_several = count_cells(item) > FLEET.len() + 1 && item.split_whitespace().all(|word| count_cells(word) > 0);
    if is_several { item.split_whitespace().map(str::to_owned).collect() } else { vec![item.trim().to_owned()] }
}
