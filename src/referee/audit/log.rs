//! An exported log, and the order in which it is checked.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Audit, Fault, LogOutline, Signature, UnverifiedReason, Verdict, chain, replay};
use crate::base::{GameId, Refusal, json};
use crate::games::{BySeat, Game, LexiconVersion, RulesVersion, Seat};
use crate::referee::event::{COMMON_TYPES, FORMAT};
use crate::referee::kinds::{Kind, with_kind};
use crate::referee::messages::{AuditRefusal, LogFault, LogPlace, Unsupported};
use crate::referee::receipt::{Head, Jwks};

/// Only this many faults are reported. One broken event can break every later one, so the first faults matter most.
const MOST_FAULTS: usize = 50;

pub type RawEvent = Map<String, Value>;

/// A sheet that has been opened, byte for byte as it was sealed.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenSheet {
    pub seat: Seat,
    pub sheet: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Log<Event = RawEvent> {
    pub format: u32,
    pub game_id: GameId,
    pub events: Vec<Event>,
    #[serde(default)]
    pub sheets: Vec<OpenSheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<String>,
}

impl Log {
    pub fn from_json(mut log: Value) -> Result<Self, Refusal> {
        // Check the version first, because a later format may not parse at all.
        if log.get("format").and_then(Value::as_u64).is_some_and(|format| format > FORMAT.into()) {
            return Err(unsupported(Unsupported::Format));
        }
        // Move the events out first, so that they are not deserialized a second time with the rest.
        let events = log.get_mut("events").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
        let rest: Self = json::shape(&log).map_err(|refusal| refusal.within(LogPlace::Log))?;
        let object = |event| if let Value::Object(fields) = event { Some(fields) } else { None };
        match events.into_iter().map(object).collect::<Option<Vec<_>>>() {
            Some(events) if !events.is_empty() && rest.format == FORMAT => Ok(Self { events, ..rest }),
            _ => Err(AuditRefusal::NoEvents.into()),
        }
    }

    pub fn audit(mut self, earlier_receipts: &[String], keys: Option<&Jwks>) -> Result<Audit, Refusal> {
        let kind = self.supported_kind()?;
        let hashes: Vec<String> = self.events.iter_mut().map(chain::take_hash).collect();
        let chain::Integrity { mut faults, signature, trusted } = chain::check(&self, &hashes, earlier_receipts, keys)?;

        let log = Some(self.outline(&hashes));
        let mut audit = self.replay(kind, signature);
        faults.append(&mut audit.faults);
        faults.sort_by_key(|fault| fault.seq);
        faults.truncate(MOST_FAULTS);
        if trusted < self.events.len() {
            // Faults were collected from the whole log. Now replay only its trusted start, as nothing after that may
            // convict a player.
            self.events.truncate(trusted);
            audit = Audit { title: audit.title, ..self.replay(kind, Signature::Unchecked) };
            for seat in audit.seats.iter_mut().filter(|seat| seat.verdict != Verdict::Violated) {
                (seat.verdict, seat.doubt) = (Verdict::Unverified, Some(UnverifiedReason::LogNotFollowed));
            }
        }
        let is_final = self.events.iter().any(ends_game);
        Ok(Audit { intact: faults.is_empty(), faults, signature, is_final, log, ..audit })
    }

    fn outline(&self, hashes: &[String]) -> LogOutline {
        let (hash, is_final) = (hashes.last().cloned().unwrap_or_default(), self.events.last().is_some_and(ends_game));
        let is_missing = |&seat: &Seat| self.sheets.iter().all(|sheet| sheet.seat != seat);
        LogOutline {
            head: Head { game_id: self.game_id, seq: hashes.len() as u32, hash, is_final },
            missing_sheets: self.events.iter().filter_map(seat_opened_by).filter(is_missing).collect(),
        }
    }

    fn replay(&self, kind: Option<Kind>, signature: Signature) -> Audit {
        match kind {
            Some(kind) => with_kind!(kind, G => replay::replay::<G>(self, signature)),
            None => Self::not_replayed(Fault::new(1, LogFault::NotCreated)),
        }
    }

    pub(super) fn not_replayed(fault: Fault) -> Audit {
        Audit {
            faults: vec![fault],
            ..Audit::of_proofs(Vec::new(), BySeat([Some(UnverifiedReason::LogNotFollowed); 2]), false)
        }
    }

    /// Refuses a log with an event, a kind or a version that only a later release knows.
    fn supported_kind(&self) -> Result<Option<Kind>, Refusal> {
        let is_move = |name: &str| Kind::ALL.iter().any(|&kind| with_kind!(kind, G => G::MOVE.as_str() == name));
        if let Some(name) =
            self.events.iter().filter_map(type_of).find(|name| !COMMON_TYPES.contains(name) && !is_move(name))
        {
            return Err(unsupported(Unsupported::Event { name: name.into() }));
        }
        let created = self.events.first().filter(|event| type_of(event) == Some("created"));
        let Some((created, name)) = created.and_then(|created| Some((created, created.get("kind")?.as_str()?))) else {
            return Ok(None);
        };
        let kind: Kind = name.parse().map_err(|_| unsupported(Unsupported::Kind { name: name.into() }))?;
        let lexicon = with_kind!(kind, G => G::HAS_LEXICON.then_some(u32::from(LexiconVersion::NEWEST)));
        let newest = [("rules_version", Some(RulesVersion::NEWEST.into())), ("lexicon_version", lexicon)];
        for (field, known) in newest {
            if created.get(field).and_then(Value::as_u64).is_some_and(|version| version > known.unwrap_or(0).into()) {
                return Err(unsupported(Unsupported::Version { field }));
            }
        }
        Ok(Some(kind))
    }
}

pub fn type_of(event: &RawEvent) -> Option<&str> {
    event.get("type")?.as_str()
}

fn seat_opened_by(event: &RawEvent) -> Option<Seat> {
    Seat::deserialize(event.get("seat").filter(|_| type_of(event) == Some("opened"))?).ok()
}

/// The seat whose sheet a stored event opens. In canonical JSON `type` comes last, so other events are not parsed.
pub fn opened_seat(event: &str) -> Option<Seat> {
    let event = Some(event).filter(|event| event.ends_with(r#""type":"opened"}"#))?;
    seat_opened_by(&serde_json::from_str(event).ok()?)
}

pub fn ends_game(event: &RawEvent) -> bool {
    matches!(type_of(event), Some("finished" | "aborted"))
}

fn unsupported(what: Unsupported) -> Refusal {
    AuditRefusal::Unsupported { what }.into()
}
