//! Typing mistakes in a record. In a sealed sheet they would be violations, but here they get the record refused.

use crate::base::{Quoted, Refusal};
use crate::games::battleship::grid::Labels;
use crate::games::battleship::messages::{BattleshipRefusal, RecordAdvice};
use crate::games::battleship::sheet::WrittenFleet;
use crate::games::battleship::{Alphabet, BattleshipRules, Notation};
use crate::games::{BySeat, Seat};

/// Refuses a grid whose rows differ in length.
pub fn check_rows(
    rules: &BattleshipRules,
    seat: Seat,
    field: &'static str,
    sheet: Option<&WrittenFleet>,
) -> Result<(), Refusal> {
    let Some(WrittenFleet::Grid(drawing)) = sheet else { return Ok(()) };
    let Some((row, cells)) = drawing.ragged_row else { return Ok(()) };
    Err(Refusal::unreadable_field(
        format!("players[{seat}].{field}"),
        RecordAdvice::RaggedRow { row, cells, side: rules.size.side() },
    ))
}

/// Refuses unknown labels that both sheets share. The players agreed on them, but the moves cannot be read by them.
pub fn check_labels(rules: &BattleshipRules, sheets: &BySeat<Option<WrittenFleet>>) -> Result<(), Refusal> {
    let [Some(WrittenFleet::Grid(zero)), Some(WrittenFleet::Grid(one))] = &sheets.0 else { return Ok(()) };
    let BattleshipRules { alphabet, size, .. } = *rules;
    let shared = |foreign: &dyn Fn(&Labels) -> Option<String>| {
        let (written, other) = foreign(&zero.labels).zip(foreign(&one.labels))?;
        Labels::look_the_same(&written, &other).then_some(Quoted(written))
    };
    let advice = || RecordAdvice::UseOneAlphabet {
        cyrillic: Notation { alphabet: Alphabet::Cyrillic, size }.spaced_letters(),
        latin: Notation { alphabet: Alphabet::Latin, size }.spaced_letters(),
        side: size.side(),
        alphabet,
    };
    let columns = shared(&|labels| labels.foreign_columns(alphabet))
        .map(|written| BattleshipRefusal::SharedColumns { written, advice: advice() });
    let rows = shared(&Labels::foreign_rows).map(|written| BattleshipRefusal::SharedRows { written, advice: advice() });
    columns.or(rows).map_or(Ok(()), |slip| Err(slip.into()))
}
