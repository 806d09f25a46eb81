//! A game of Battleship that was played elsewhere.

mod alphabet;
mod other_rules;
mod slips;

use serde::Deserialize;
use utoipa::ToSchema;

use super::messages::BattleshipRefusal;
use super::sheet::{WrittenFleet, text_or_list};
use super::{Battleship, BattleshipRules, GivenAnswer, Notation, Shot, ShotAnswer, StatedRules, Tracking};
use crate::base::{FieldPath, PlaceName, Refusal};
use crate::games::{BySeat, Game, Recorded, RecordedSeat, RulesVersion, Seat, Transcript};

/// A game of Battleship as it was written down.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "a game, with `players` and `moves`")]
pub struct BattleshipRecord {
    rules: Option<StatedRules>,
    /// Seat 0, then seat 1. Left out, neither has a sheet.
    #[schema(min_items = 2, max_items = 2)]
    players: Option<Vec<RecordedPlayer>>,
    /// In the order played. The first shows who began.
    #[serde(default)]
    moves: Vec<RecordedShot>,
}

/// What a record says about one player.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = r#"a player, like {"sheet": "…"}"#)]
struct RecordedPlayer {
    /// The player's field, as a grid or as a list of ships split by commas, semicolons or lines.
    #[serde(default, deserialize_with = "text_or_list")]
    sheet: Option<String>,
    /// The same field as it was before the first shot, if someone kept a copy.
    #[serde(default, deserialize_with = "text_or_list")]
    sheet_at_start: Option<String>,
    /// It is agreed that this player saw the other's sheet.
    peeked: Option<bool>,
    /// This player refused to show the sheet.
    withheld: Option<bool>,
    tracking: Option<TrackingSheet>,
}

/// A player's own note of the shots fired and the answers heard.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "a tracking sheet, with `hits` and `misses`")]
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
    pub fn parse(&self, notation: Notation) -> Result<Tracking, Refusal> {
        Tracking::parse(notation, &self.hits, &self.misses)
    }
}

/// A shot with its answer, or a missed turn.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = r#"a move, like {"seat": 0, "cell": "А1", "answer": "miss"}"#)]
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
        let players = self.players.map_or(Ok(Default::default()), <[RecordedPlayer; 2]>::try_from);
        let [zero, one] = players.map_err(|players| BattleshipRefusal::NotTwoPlayers { count: players.len() })?;
        let rules = check_sheets(self.rules.unwrap_or_default(), &BySeat([&zero, &one]), &self.moves)?;
        Ok(Transcript {
            rules,
            players: BySeat([zero.witness(Seat::Zero, rules.notation())?, one.witness(Seat::One, rules.notation())?]),
            first: self.moves.first().map_or(Seat::Zero, |shot| shot.seat),
            moves: self.moves.iter().map(|shot| shot.parse(rules.notation())).collect(),
            convention: None,
            is_ruled_out: false,
        })
    }
}

/// Refuses sheets with typing mistakes, and returns the rules with the alphabet in which the record is read.
fn check_sheets(
    stated: StatedRules,
    players: &BySeat<&RecordedPlayer>,
    moves: &[RecordedShot],
) -> Result<BattleshipRules, Refusal> {
    let mut rules = BattleshipRules::from(stated);
    Battleship::check_rules(&rules)?;
    // A sheet that cannot be read at all is refused by the referee, as in every game.
    let parse = |text: &Option<String>| WrittenFleet::parse(RulesVersion::NEWEST, &rules, text.as_deref()?).ok();
    let sheets = BySeat::from_fn(|seat| parse(&players[seat].sheet));
    let copies = BySeat::from_fn(|seat| parse(&players[seat].sheet_at_start));
    if !stated.has_alphabet() {
        let tracking = players.0.iter().filter_map(|player| player.tracking.as_ref());
        let tracked = tracking.flat_map(|sheet| sheet.hits.iter().chain(&sheet.misses));
        let cells = moves.iter().filter_map(|shot| shot.cell.as_ref()).chain(tracked).map(String::as_str);
        rules.alphabet = alphabet::infer(&sheets.0.iter().chain(&copies.0).flatten().collect::<Vec<_>>(), cells);
    }
    if let [Some(zero), Some(one)] = players.0.map(|player| player.sheet.as_deref()) {
        other_rules::check(&rules, &sheets, [zero, one])?;
    }
    for seat in Seat::BOTH {
        slips::check_rows(&rules, seat, "sheet", sheets[seat].as_ref())?;
        slips::check_rows(&rules, seat, "sheet_at_start", copies[seat].as_ref())?;
    }
    slips::check_labels(&rules, &sheets)?;
    Ok(rules)
}

impl RecordedPlayer {
    fn witness(self, seat: Seat, notation: Notation) -> Result<RecordedSeat<Battleship>, Refusal> {
        let path = format!("players[{seat}].");
        let field = format!("{path}tracking");
        let tracking = self.tracking.map(|sheet| sheet.parse(notation)).transpose();
        Ok(RecordedSeat {
            owns_sheet: true,
            sheet: self.sheet,
            sheet_at_start: self.sheet_at_start,
            pattern: None,
            peeked: self.peeked.unwrap_or(false),
            withheld: self.withheld.unwrap_or(false),
            tracking: tracking
                .map_err(|refusal| refusal.in_field(&field).within(PlaceName::Field { path: FieldPath(field) }))?,
            path,
        })
    }
}

impl RecordedShot {
    fn parse(&self, notation: Notation) -> Result<Recorded<Battleship>, Refusal> {
        match (&self.cell, &self.answer, self.skipped.unwrap_or(false)) {
            (None, None, true) => Ok(Recorded::Skipped(self.seat)),
            (Some(cell), Some(answer), false) => Ok(Recorded::Played {
                seat: self.seat,
                play: Shot { cell: notation.parse_cell(cell)? },
                answer: GivenAnswer { answer: ShotAnswer::parse(answer)? },
            }),
            _ => Err(BattleshipRefusal::IncompleteMove.into()),
        }
    }
}
