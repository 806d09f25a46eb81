//! A game as the server holds it: the public state, the secrets, and what is not stored yet.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::clerk::{Clerk, SecretSheet, Secrets};
use super::event::{Created, Event, LogEntry};
use super::messages::{BrokenGame, DisputeRefusal};
use super::{Command, Outage, State, Terms, Time, seal};
use crate::base::{AccountId, GameId, Refusal, json_error};
use crate::games::{BySeat, Game, Reading, Ruleset, Seat};

const LONGEST_SHEET_BYTES: usize = 2048;

/// A sheet as it is stored.
#[derive(Clone, Debug)]
pub struct HeldSheet {
    pub seat: Seat,
    pub text: String,
    pub salt: String,
    /// True if the server picked the sheet at random.
    pub random: bool,
}

/// What a player hands in.
#[derive(Clone, Debug)]
pub enum HandIn {
    /// A sheet that has passed the game's checks, in canonical form, and a fresh salt for it.
    Sheet {
        text: String,
        salt: String,
        random: bool,
    },
    Seal {
        seal: String,
        pattern: Option<String>,
    },
}

/// The new events and sheets, which must be committed before any player is told of them.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Canonical JSON, each with its hash.
    pub events: Vec<String>,
    pub sheets: Vec<HeldSheet>,
}

/// A game's public state and its secrets. A refused command may leave the table half changed, so commands are tried on
/// a copy.
#[derive(Clone, Debug)]
pub struct Table<G: Game> {
    pub state: State<G>,
    pub changes: Changes,
    secrets: Secrets<G>,
}

impl<G: Game> Table<G> {
    pub fn create(
        id: GameId,
        (seat, player): (Seat, AccountId),
        terms: Terms,
        Ruleset { rules, version, lexicon, .. }: Ruleset<G::Rules>,
        lot: String,
        now: Time,
    ) -> Result<Self, Refusal> {
        terms.check::<G>(&rules)?;
        let created = Created {
            seat,
            player,
            kind: G::KIND.to_owned(),
            terms,
            rules,
            rules_version: version,
            lexicon_version: G::HAS_LEXICON.then_some(lexicon),
            lot_seal: terms.needs_lot::<G>(&rules).then(|| seal::lot_seal(&lot)),
        };
        let mut table = Self::before(id, now, &created, lot);
        table.record(now, |clerk| {
            clerk.write(Event::Created(Box::new(created)))?;
            clerk.settle()
        })?;
        Ok(table)
    }

    /// Folds stored events. The sheets are added with [`Self::hold`].
    pub fn restore(id: GameId, lot: String, events: &[String]) -> Result<Self, Refusal> {
        let first = events.first().map(|text| parse::<G>(text)).transpose()?;
        let Some((LogEntry { at, event: Event::Created(created), .. }, _)) = first else {
            return Err(BrokenGame::NoStart.into());
        };
        let mut table = Self::before(id, at, &created, lot);
        table.follow(events)?;
        Ok(table)
    }

    fn before(id: GameId, at: Time, created: &Created<G>, lot: String) -> Self {
        let secrets = Secrets { lot: Some(lot.into()), sheets: BySeat::default() };
        Self { state: State::new(id, at, created), changes: Changes::default(), secrets }
    }

    /// Folds stored events that come after those folded so far.
    pub fn follow(&mut self, events: &[String]) -> Result<(), Refusal> {
        for text in events {
            let (entry, hash) = parse(text)?;
            self.state.follow(&entry)?;
            self.state.lifecycle.hash = hash;
        }
        Ok(())
    }

    pub fn hold(&mut self, HeldSheet { seat, text, salt, random }: HeldSheet) {
        let reading = G::read(&self.state.ruleset, &text);
        self.secrets.sheets[seat] = Some(Arc::new(SecretSheet { text, salt, random, reading }));
    }

    pub fn held_sheets(&self) -> Vec<HeldSheet> {
        let held = |(seat, sheet): (Seat, &Option<Arc<SecretSheet<G>>>)| {
            sheet.as_deref().map(|sheet| HeldSheet {
                seat,
                text: sheet.text.clone(),
                salt: sheet.salt.clone(),
                random: sheet.random,
            })
        };
        self.secrets.sheets.iter().filter_map(held).collect()
    }

    /// Writes the events that are due to time alone: first an extension of the deadline for any outage, and then a
    /// time-out if the deadline has still passed.
    pub fn tick(&mut self, now: Time, outages: &[Outage]) -> Result<(), Refusal> {
        let now = outages.last().map_or(now, |outage| now.max(outage.until));
        // The audit rejects an extension that is longer than the time since the last event.
        let credit = self.credit(outages).min(now.millis_since(self.state.lifecycle.at));
        if credit > 0 {
            self.record(now, |clerk| clerk.extend(credit))?;
        }
        self.record(now, |clerk| if clerk.is_late() { clerk.time_out() } else { Ok(()) })
    }

    /// Whether [`Self::tick`] would write anything.
    pub fn is_due(&self, now: Time, outages: &[Outage]) -> bool {
        self.state.lifecycle.deadline.is_some_and(|deadline| now >= deadline) || self.credit(outages) > 0
    }

    /// The milliseconds to add to the deadline: the outages since the last event that began before the deadline had
    /// passed. `outages` must be in order of time.
    fn credit(&self, outages: &[Outage]) -> i64 {
        let lifecycle = &self.state.lifecycle;
        let Some(deadline) = lifecycle.deadline else { return 0 };
        let recent = &outages[outages.partition_point(|outage| outage.until <= lifecycle.at)..];
        recent.iter().fold(0, |credit, outage| match outage.from < deadline.plus_millis(credit) {
            true => credit + outage.until.millis_since(outage.from.max(lifecycle.at)),
            false => credit,
        })
    }

    pub fn decide(&mut self, actor: AccountId, command: Command<G>, now: Time) -> Result<(), Refusal> {
        self.record(now, |clerk| clerk.take(actor, command))
    }

    pub fn hand_in(&mut self, actor: AccountId, offer: HandIn, now: Time) -> Result<(), Refusal> {
        let seat = self.state.lifecycle.player_seat(actor)?;
        if self.is_repeat(seat, &offer) {
            return Ok(());
        }
        match offer {
            HandIn::Seal { seal, pattern } => self.record(now, |clerk| clerk.seal(seat, seal, false, pattern)),
            HandIn::Sheet { text, salt, random } => {
                let seal = seal::sheet_seal(self.state.lifecycle.id, seat, &salt, &text);
                self.keep(HeldSheet { seat, text, salt, random });
                self.record(now, |clerk| clerk.seal(seat, seal, true, None))
            }
        }
    }

    fn is_repeat(&self, seat: Seat, offer: &HandIn) -> bool {
        let Some(sealed) = &self.state.lifecycle.seals[seat] else { return false };
        match (offer, &self.secrets.sheets[seat]) {
            (HandIn::Seal { seal, pattern }, _) => {
                let announced = self.state.play.as_ref().map(|play| &play.patterns[seat]);
                !sealed.held && sealed.seal.eq_ignore_ascii_case(seal) && announced.is_none_or(|own| own == pattern)
            }
            (HandIn::Sheet { random: true, .. }, Some(held)) => held.random,
            (HandIn::Sheet { text, .. }, Some(held)) => {
                sealed.held && held.reading.essence == G::read(&self.state.ruleset, text).essence
            }
            (HandIn::Sheet { .. }, None) => false,
        }
    }

    pub fn reveal(&mut self, actor: AccountId, text: &str, salt: &str, now: Time) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        let seat = lifecycle.player_seat(actor)?;
        seal::check_salt(salt)?;
        if text.len() > LONGEST_SHEET_BYTES {
            return Err(DisputeRefusal::SheetTooLong.into());
        }
        let seal = seal::sheet_seal(lifecycle.id, seat, salt, text);
        let matches = lifecycle.seals[seat].as_ref().is_some_and(|sealed| !sealed.held && *sealed.seal == seal);
        if matches && lifecycle.is_opened(seat) {
            return Ok(());
        }
        self.record(now, |clerk| clerk.check_may_reveal(seat))?;
        if !matches {
            return Err(DisputeRefusal::SealMismatch.into());
        }
        self.keep(HeldSheet { seat, text: text.to_owned(), salt: salt.to_owned(), random: false });
        self.record(now, |clerk| clerk.reveal(seat, salt.to_owned()))
    }

    fn keep(&mut self, sheet: HeldSheet) {
        self.changes.sheets.push(sheet.clone());
        self.hold(sheet);
    }

    /// Runs `work`, and adds the events that it wrote to the hash chain and to `changes`.
    fn record(
        &mut self,
        now: Time,
        work: impl FnOnce(&mut Clerk<'_, G>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut clerk = Clerk::new(&mut self.state, &self.secrets, None, now);
        work(&mut clerk)?;
        for entry in clerk.written {
            self.changes.events.push(seal::chain(&mut self.state.lifecycle.hash, entry.to_json()));
        }
        Ok(())
    }

    /// The sheet of `owner`, if the viewer may see it: the owner may, and everyone may once it is open.
    pub fn sheet_for(&self, viewer: Option<Seat>, owner: Seat) -> Option<&G::Sheet> {
        let lifecycle = &self.state.lifecycle;
        self.secret_sheet(owner)
            .filter(|_| (viewer == Some(owner) && lifecycle.is_held(owner)) || lifecycle.is_opened(owner))
    }

    /// The sheet even if it is unopened. Use it only for what the rules allow to be shown, such as the spelling of the
    /// letters that have been guessed.
    pub fn secret_sheet(&self, owner: Seat) -> Option<&G::Sheet> {
        self.reading(owner)?.sheet.as_ref()
    }

    pub(super) fn reading(&self, owner: Seat) -> Option<&Reading<G::Sheet>> {
        Some(&self.secrets.sheets[owner].as_ref()?.reading)
    }

    /// The opened sheets, which are exported together with the log.
    pub fn open_sheets(&self) -> Vec<(Seat, String)> {
        let open = self.secrets.sheets.iter().filter(|&(seat, _)| self.state.lifecycle.is_opened(seat));
        open.filter_map(|(seat, sheet)| Some((seat, sheet.as_ref()?.text.clone()))).collect()
    }
}

fn parse<G: Game>(text: &str) -> Result<(LogEntry<G>, String), Refusal> {
    let unreadable = |error: serde_json::Error| BrokenGame::UnreadableEvent { cause: json_error::cause(&error) };
    let fields: Map<String, Value> = serde_json::from_str(text).map_err(unreadable)?;
    let hash = fields.get("hash").and_then(Value::as_str).unwrap_or_default().to_owned();
    Ok((LogEntry::from_json(&fields).map_err(unreadable)?, hash))
}
