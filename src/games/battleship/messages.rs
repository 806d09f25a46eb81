//! What is said about Battleship. Why a grid cannot be read is in `grid/unreadable.rs`.

use super::{Alphabet, NamedCell, ShotAnswer};
use crate::base::{Code, FieldPath, Message, Quoted, messages};

messages! {
    /// Why a cell, an answer, a fleet or a record is refused.
    BattleshipRefusal: Code {
        NoSuchCell { text: Quoted, columns: String, example: char } => InvalidCell, "{text} is not on the field. \
            Write a cell as a column ({columns}) and a row from 1 to 10, like {example}6.";
        OffTheField { column: i64, row: i64 } => InvalidCell,
            "Column {column}, row {row} is off the field. Both run from 1 to 10.";
        NoSuchColumn { letter: char, columns: String } => InvalidCell,
            "There is no column {letter}. Use one of {columns}.";
        LatinLetter { letter: char, columns: String } => WrongAlphabet,
            "{letter} is a Latin letter, and this game's columns are Cyrillic: {columns}. Use those, or numbers.";
        CyrillicLetter { letter: char, columns: String } => WrongAlphabet,
            "{letter} is a Cyrillic letter, and this game's columns are Latin: {columns}. Use those, or numbers.";
        OtherAlphabet { columns: String } => WrongAlphabet, "Use this game's columns: {columns}.";
        NoSuchAnswer { text: Quoted } => InvalidRequest,
            "{text} is no answer. Write miss, hit or sunk (мимо, ранил, убит; промах, поранено, вбито).";
        IllegalFleet { flaws: Message } => IllegalFleet, "{flaws} Correct the fleet.";
        TooManyShips { count: usize } => InvalidRequest, "{count} ships are listed. List ten.";
        NotTwoPlayers { count: usize } => InvalidRequest,
            "`players` has {count} entries. List two, and write {{}} for one whose sheet is missing.";
        IncompleteMove => InvalidRequest, "Write either `cell` with its `answer`, or `\"skipped\": true`.";
        SharedColumns { written: Quoted, advice: RecordAdvice } => InvalidRequest,
            "Both sheets mark their columns {written}. {advice}";
        SharedRows { written: Quoted, advice: RecordAdvice } => InvalidRequest,
            "Both sheets mark their rows {written}. {advice}";
    }

    /// How to mend a record's sheets.
    RecordAdvice {
        RaggedRow { row: usize, cells: usize } =>
            "Row {row} has {cells} cells, and every row must have 10. Correct that row.";
        UseOneAlphabet { cyrillic: String, latin: String, alphabet: Alphabet } => "The labels that are read are the \
            columns {cyrillic} (alphabet cyrillic) or {latin} (alphabet latin), and the rows 1 to 10. This record is \
            read as {alphabet}. Write the sheets and the moves with the labels of one alphabet.";
    }

    /// Where in a list the cause of a refusal lies.
    ListPlace {
        Ship { number: usize } => "Ship {number}";
        Cells { list: FieldPath } => "In {list}";
    }

    /// What is wrong with a field, a fleet or an answer.
    BattleshipFlaw {
        RaggedRow { row: usize, cells: usize } => "Row {row} has {cells} cells, and a field must be 10 by 10.";
        WrongSize { width: usize, height: usize } =>
            "The field is {width} cells wide and {height} high, and a field must be 10 by 10.";
        WrongColumns { written: Quoted, columns: String } =>
            "The columns are marked {written}, and this game's are {columns}.";
        WrongRows { written: Quoted } => "The rows are marked {written}, and must run from 1 to 10.";
        Slanted { from: NamedCell, to: NamedCell } => "The ends {from} and {to} share neither a row nor a column. \
            List each cell of a ship that is not straight.";
        InPieces { ship: String } => "The ship {ship} is not in one piece.";
        WrongShape { ship: String } => "The ship {ship} has a shape that these rules do not allow.";
        TooLong { ship: String } =>
            "The ship {ship} has more than four cells (ships that touch by a side count as one).";
        Overlap { one: String, other: String } => "The ships {one} and {other} lie on the same cell.";
        SidesTouch { one: String, other: String } => "The ships {one} and {other} touch by a side.";
        CornersTouch { one: String, other: String } => "The ships {one} and {other} touch by a corner.";
        Miscounted { counts: Message } => "The fleet has {counts}.";
        ShipsOfSize { size: ShipSize, ships: Vec<String> } => "The {size} ships are {ships}.";
        FalseAnswer { cell: NamedCell, given: ShotAnswer, fact: ShotFact, truth: ShotAnswer } =>
            "The shot at {cell} was answered \"{given}\", but {fact}. The true answer is \"{truth}\".";
    }

    /// How many ships of one size a fleet has, and how many it should have.
    ShipCount {
        One { size: ShipSize, due: usize } => "1 {size} ship and needs {due}";
        Other { found: usize, size: ShipSize, due: usize } => "{found} {size} ships and needs {due}";
        Both { first: Message, second: Message } => "{first}; it has {second}";
    }

    #[derive(Copy)]
    ShipSize {
        One => "one-cell";
        Two => "two-cell";
        Three => "three-cell";
        Four => "four-cell";
    }

    /// What a shot really met.
    ShotFact {
        Water => "there is no ship there";
        Ship => "it hit a ship that still had a whole cell";
        LastCell => "it hit the last whole cell of a ship";
    }

    /// The words under a field that is drawn as text.
    FieldCaption {
        Legend => "# deck, x answered hit or sunk, o answered miss, [ ] named in a finding";
    }
}
