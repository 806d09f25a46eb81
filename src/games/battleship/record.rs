//! A game of Battleship that was played elsewhere.

use serde::Deserialize;
use utoipa::ToSchema;

use super::notation::{Alphabet, ShotAnswer};
use super::{Battleship, BattleshipRules, Shot, Told, Tracking};
use crate::base::{Code, Refusal};
use crate::games::{BySeat, Recorded, Seat, Transcript, Witness};

/// A game of Battleship as it was written down.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BattleshipRecord {
    rules: Option<BattleshipRules>,
    /// Seat 0, then seat 1. Left out, neither has a sheet.
    #[schema(min_items = 2, max_items = 2)]
    players: Option<Vec<RecordedPlayer>>,
    /// In the order played. The first shows who began.
    #[serde(default)]
    moves: Vec<RecordedShot>,
}

/// What a record says about one player.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RecordedPlayer {
    /// The player's field, as a grid.
    sheet: Option<String>,
    /// The same field as it was before the first shot, if someone kept a copy.
    sheet_at_start: Option<String>,
    /// It is agreed that this player saw the other's sheet.
    peeked: Option<bool>,
    /// This player refused to show the sheet.
    withheld: Option<bool>,
    tracking: Option<TrackingSheet>,
}

/// A player's own note of the shots fired and the answers heard.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"hits": ["А1", "Б1"], "misses": ["В6"]})))]
pub struct TrackingSheet {
    /// The cells answered `hit` or `sunk`.
    #[serde(default)]
    hits: Vec<String>,
    /// The cells answered `miss`. More do no harm.
    #[serde(default)]
    misses: Vec<String>,
}

impl TrackingSheet {
    pub fn parse(&self, alphabet: Alphabet) -> Result<Tracking, Refusal> {
        Tracking::parse(alphabet, &self.hits, &self.misses)
    }
}

/// A shot with its answer, or a missed turn.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RecordedShot {
    seat: Seat,
    cell: Option<String>,
    /// `miss`, `hit` or `sunk`, also in Russian or Ukrainian.
    answer: Option<String>,
    /// The seat let its time run out.
    skipped: Option<bool>,
}

impl BattleshipRecord {
    pub(super) fn transcribe(self) -> Result<Transcript<Battleship>, Refusal> {
        let rules = self.rules.unwrap_or_default();
        let players = self.players.map_or(Ok(Default::default()), <[RecordedPlayer; 2]>::try_from);
        let [zero, one] = players.map_err(|players| {
            Code::InvalidRequest.because(format!(
                "`players` has {} entries. List two, and write {{}} for one whose sheet is missing.",
                players.len()
            ))
        })?;
        Ok(Transcript {
            rules,
            players: BySeat([zero.witness(Seat::Zero, rules.alphabet)?, one.witness(Seat::One, rules.alphabet)?]),
            first: self.moves.first().map_or(Seat::Zero, |shot| shot.seat),
            moves: self.moves.iter().map(|shot| shot.parse(rules.alphabet)).collect(),
            convention: None,
            is_ruled_out: false,
        })
    }
}

impl RecordedPlayer {
    fn witness(self, seat: Seat, alphabet: Alphabet) -> Result<Witness<Battleship>, Refusal> {
        let path = format!("players[{seat}].");
        let field = format!("{path}tracking");
        let tracking = self.tracking.map(|sheet| sheet.parse(alphabet)).transpose();
        Ok(Witness {
            owns_sheet: true,
            sheet: self.sheet,
            sheet_at_start: self.sheet_at_start,
            pattern: None,
            peeked: self.peeked.unwrap_or(false),
            withheld: self.withheld.unwrap_or(false),
            tracking: tracking.map_err(|refusal| refusal.in_field(&field).at(format_args!("`{field}`")))?,
            path,
        })
    }
}

impl RecordedShot {
    fn parse(&self, alphabet: Alphabet) -> Result<Recorded<Battleship>, Refusal> {
        match (&self.cell, &self.answer, self.skipped.unwrap_or(false)) {
            (None, None, true) => Ok(Recorded::Skipped(self.seat)),
            (Some(cell), Some(answer), false) => Ok(Recorded::Played {
                seat: self.seat,
                play: Shot { cell: alphabet.parse_cell(cell)? },
                answer: Told { answer: ShotAnswer::parse(answer)? },
            }),
            _ => Err(Code::InvalidRequest.because("Write either `cell` with its `answer`, or `\"skipped\": true`.")),
        }
    }
}
