//! What is said about Battleship. Why a grid cannot be read is in `grid/unreadable.rs`.

use super::{Alphabet, NamedCell, ShipLengths, ShotAnswer};
use crate::base::{Code, FieldPath, Message, Quoted, messages};

messages! {
    /// Why a cell, an answer, a fleet, a record or a set of rules is refused.
    BattleshipRefusal: Code {
        NoSuchCell { text: Quoted, columns: String, side: usize, example: String } => InvalidCell;
        OffTheField { column: i64, row: i64, side: usize } => InvalidCell;
        NoSuchColumn { letter: char, columns: String } => InvalidCell;
        LatinLetter { letter: char, columns: String } => WrongAlphabet;
        CyrillicLetter { letter: char, columns: String } => WrongAlphabet;
        OtherAlphabet { columns: String } => WrongAlphabet;
        NoSuchAnswer { text: Quoted } => InvalidRequest;
        IllegalFleet { flaws: Message } => IllegalFleet;
        TooManyShips { count: usize, due: usize } => InvalidRequest;
        NotTwoPlayers { count: usize } => InvalidRequest;
        IncompleteMove => InvalidRequest;
        SharedColumns { written: Quoted, advice: RecordAdvice } => InvalidRequest;
        SharedRows { written: Quoted, advice: RecordAdvice } => InvalidRequest;
        SharedFleet { lengths: Vec<usize>, fleet: ShipLengths, advice: RecordAdvice } => InvalidRequest;
        SharedSize { side: usize, advice: RecordAdvice } => InvalidRequest;
        FleetCannotFit { fleet: ShipLengths, side: usize } => InvalidRequest;
        FleetTooTight { fleet: ShipLengths, side: usize } => InvalidRequest;
    }

    /// How to mend a record's sheets.
    RecordAdvice {
        RaggedRow { row: usize, cells: usize, side: usize };
        UseOneAlphabet { cyrillic: String, latin: String, side: usize, alphabet: Alphabet };
        /// `rules` is their JSON.
        StateRules { rules: String };
        NoSuchRules;
    }

    /// Where in a list the cause of a refusal lies.
    ListPlace {
        Ship { number: usize };
        Cells { list: FieldPath };
    }

    /// What is wrong with a field, a fleet or an answer.
    BattleshipFlaw {
        RaggedRow { row: usize, cells: usize, side: usize };
        WrongSize { width: usize, height: usize, side: usize };
        WrongColumns { written: Quoted, columns: String };
        WrongRows { written: Quoted, side: usize };
        Slanted { from: NamedCell, to: NamedCell };
        InPieces { ship: String };
        WrongShape { ship: String };
        TooLong { ship: String, longest: usize };
        TooLongOrTouching { ship: String, longest: usize };
        NoSplit { decks: usize, fleet: ShipLengths };
        Overlap { one: String, other: String };
        SidesTouch { one: String, other: String };
        CornersTouch { one: String, other: String };
        Miscounted { counts: Message };
        ShipsOfSize { size: usize, ships: Vec<String> };
        FalseAnswer { cell: NamedCell, given: ShotAnswer, fact: ShotFact, truth: ShotAnswer };
    }

    /// How many ships of one size a fleet has, and how many it should have.
    ShipCount {
        OfSize { found: usize, size: usize, due: usize };
        Both { first: Message, second: Message };
    }

    /// What a shot really met.
    ShotFact {
        Water;
        Ship;
        LastCell;
    }

    /// The words under a field that is drawn as text.
    FieldCaption {
        Legend;
        Ships { ships: Vec<String> };
    }
}
