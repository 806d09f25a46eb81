//! A record whose two sheets agree on another fleet or field than its rules state. The players most likely chose that,
//! so the record is refused with the rules to state, and nobody is convicted.

use serde_json::{Map, Value, json};

use crate::base::Refusal;
use crate::games::battleship::fleet::{Split, split};
use crate::games::battleship::messages::{BattleshipRefusal, RecordAdvice};
use crate::games::battleship::sheet::WrittenFleet;
use crate::games::battleship::{BattleshipRules, Cells, FieldSize, Fleet, ShipLengths};
use crate::games::{BySeat, RulesVersion};

/// The ships that one sheet shows.
struct Shown {
    ships: Vec<Cells>,
    /// The sheet has plain decks, so each of `ships` may be several that touch.
    is_plain: bool,
}

/// `sheets` are the `texts` as they are read under `rules`.
pub fn check(rules: &BattleshipRules, sheets: &BySeat<Option<WrittenFleet>>, texts: [&str; 2]) -> Result<(), Refusal> {
    let mut as_stated = sheets.0.iter().flatten().filter_map(|sheet| Shown::of(rules, sheet));
    if as_stated.any(|shown| shown.has_fleet(rules)) {
        return Ok(());
    }
    let mut sizes = [rules.size].into_iter().chain(FieldSize::all());
    let both = |size| Some((size, [Shown::read(rules, size, texts[0])?, Shown::read(rules, size, texts[1])?]));
    let Some((size, shown)) = sizes.find_map(both) else { return Ok(()) };
    let sized = BattleshipRules { size, ..*rules };

    let lengths = match (hidden_fleet(&sized, &shown), shown.each_ref().map(Shown::lengths)) {
        _ if shown.iter().any(|shown| shown.has_fleet(&sized)) => rules.fleet.into(),
        (Some(fleet), _) => fleet.into(),
        (None, [zero, one]) if zero == one => zero,
        _ => rules.fleet.into(),
    };
    let fleet = ShipLengths::try_from(lengths.clone()).ok();
    let advice = fleet.map_or(RecordAdvice::NoSuchRules, |fleet| {
        let apart = BattleshipRules { fleet, side_touch: false, ..sized };
        let side_touch = rules.side_touch || shown.iter().any(|own| own.touches(&apart));
        RecordAdvice::StateRules { rules: to_state(rules, &BattleshipRules { side_touch, ..apart }) }
    });
    match () {
        () if fleet != Some(rules.fleet) => {
            Err(BattleshipRefusal::SharedFleet { lengths, fleet: rules.fleet, advice }.into())
        }
        () if size != rules.size => Err(BattleshipRefusal::SharedSize { side: size.side(), advice }.into()),
        () => Ok(()),
    }
}

/// Plain decks hide the lengths of ships that touch. Both sheets may still split into the classic fleet, or one with a
/// misshapen ship into the fleet that the other shows.
fn hidden_fleet(rules: &BattleshipRules, shown @ [zero, one]: &[Shown; 2]) -> Option<ShipLengths> {
    let is_misshapen = |&ship: &Cells| !rules.placements(ship.len()).any(|legal| legal == ship);
    let others = [(zero, one), (one, zero)].into_iter().filter(|(own, _)| own.ships.iter().any(is_misshapen));
    let fleets = others.filter_map(|(_, other)| other.lengths().try_into().ok());
    [ShipLengths::CLASSIC].into_iter().chain(fleets).find(|&fleet| {
        let touching = BattleshipRules { fleet, side_touch: true, ..*rules };
        fleet.decks() != rules.fleet.decks() && shown.iter().all(|own| own.has_fleet(&touching))
    })
}

/// The fields in which the rules that were played differ from those stated, as JSON.
fn to_state(stated: &BattleshipRules, played: &BattleshipRules) -> String {
    let fields = [
        ("size", json!(played.size), played.size != stated.size),
        ("fleet", json!(played.fleet), played.fleet != stated.fleet),
        ("side_touch", json!(played.side_touch), played.side_touch != stated.side_touch),
    ];
    let changed = fields.into_iter().filter(|(.., differs)| *differs).map(|(name, value, _)| (name.to_owned(), value));
    Value::Object(Map::from_iter(changed)).to_string()
}

impl Shown {
    /// Reads the text on a field of this size, with a letter for each ship allowed.
    fn read(rules: &BattleshipRules, size: FieldSize, text: &str) -> Option<Self> {
        let rules = BattleshipRules { size, side_touch: true, ..*rules };
        Self::of(&rules, &WrittenFleet::parse(RulesVersion::NEWEST, &rules, text).ok()?)
    }

    fn of(rules: &BattleshipRules, sheet: &WrittenFleet) -> Option<Self> {
        let plain = |decks: Cells| Self { ships: decks.groups().collect(), is_plain: true };
        let told_apart = |ships| Self { ships, is_plain: false };
        match sheet {
            WrittenFleet::Grid(drawing) => {
                let lettered = drawing.lettered_fleet().as_ref().map(Fleet::ships).map(Vec::from);
                lettered.map(told_apart).or_else(|| drawing.decks().map(plain))
            }
            WrittenFleet::Ships(list) => list.decks(rules).map(plain).or_else(|| list.cells(rules).map(told_apart)),
        }
    }

    /// Longest first.
    fn lengths(&self) -> Vec<usize> {
        let mut lengths: Vec<usize> = self.ships.iter().map(|ship| ship.len()).collect();
        lengths.sort_by_key(|&length| std::cmp::Reverse(length));
        lengths
    }

    fn has_fleet(&self, rules: &BattleshipRules) -> bool {
        let can_be_split = || !matches!(split(rules, self.ships.iter().copied().collect()), Split::NoWay);
        rules.fleet.iter().eq(self.lengths()) || (self.is_plain && rules.side_touch && can_be_split())
    }

    /// Whether the fleet of `apart` needs `side_touch` to be laid like this.
    fn touches(&self, apart: &BattleshipRules) -> bool {
        let decks: Cells = self.ships.iter().copied().collect();
        let is_merged = self.is_plain && apart.fleet.decks() == decks.len() && !self.has_fleet(apart);
        is_merged || self.ships.iter().any(|&ship| apart.with_margin(ship).meets(decks - ship))
    }
}
