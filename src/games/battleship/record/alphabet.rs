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
    // The letters A and K prove little: both alphabets accept either A, and a Latin K is read as the Cyrillic К.
    let cyrillic =
        labelled.contains(&Alphabet::Cyrillic) || letters.iter().any(|&letter| !letter.is_ascii() && letter != 'а');
    let latin = labelled.contains(&Alphabet::Latin)
        || letters.iter().any(|letter| ('b'..='j').contains(letter))
        || (!letters.is_empty() && letters.iter().all(|&letter| letter == 'a'));
    if latin && !cyrillic { Alphabet::Latin } else { Alphabet::Cyrillic }
}
