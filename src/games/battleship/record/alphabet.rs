//! The alphabet of a record that does not state it.

use crate::base::typed;
use crate::games::battleship::Alphabet;
use crate::games::battleship::sheet::WrittenFleet;

/// The game is Latin if its labels and its cells all are, and otherwise Cyrillic.
pub fn infer<'a>(sheets: &[&'a WrittenFleet], cells: impl Iterator<Item = &'a str>) -> Alphabet {
    let (mut labelled, mut names) = (Vec::new(), cells.collect::<Vec<_>>());
    for sheet in sheets {
        match sheet {
            WrittenFleet::Grid(drawing) => labelled.extend(drawing.labels.alphabet()),
            WrittenFleet::Ships(list) => names.extend(list.parts()),
        }
    }
    let letters: Vec<char> = typed::plain(&names.join(" ")).chars().filter(|letter| letter.is_alphabetic()).collect();
    // Under Latin labels a Cyrillic А is harmless. Without them, А1 beside B1 may be a Cyrillic game with a slip.
    let labelled_latin = labelled.contains(&Alphabet::Latin);
    let is_cyrillic = |&letter: &char| !letter.is_ascii() && (letter != 'а' || !labelled_latin);
    let cyrillic = labelled.contains(&Alphabet::Cyrillic) || letters.iter().any(is_cyrillic);
    // A Latin K does not show that the game is Latin, because it is accepted for the Cyrillic К.
    let latin = labelled_latin
        || letters.iter().any(|letter| ('b'..='j').contains(letter))
        || (!letters.is_empty() && letters.iter().all(|&letter| letter == 'a'));
    if latin && !cyrillic { Alphabet::Latin } else { Alphabet::Cyrillic }
}
