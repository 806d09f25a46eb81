mod cheats;
mod clocks;
mod conventions;
mod forfeits;
mod honest;
mod life;
mod messages;
mod peeking;
mod procedure;
mod records;
mod tampering;
mod versions;
mod walk;

use serde_json::{Value, json};
use uuid::Uuid;

use super::audit::{Audit, Submission};
use super::receipt::Jwks;
use super::{Command, CommonCommand, Exclusions, HandIn, Lifecycle, Mode, Outage, Status, Table, Terms, Time, seal};
use crate::base::{AccountId, Code, GameId, Refusal};
use crate::games::Seat::{One, Zero};
use crate::games::battleship::{Alphabet, Battleship, BattleshipRules, Cells, GivenAnswer, Shot, ShotAnswer, Tracking};
use crate::games::hangman::{Guess, GuessAnswer, Hangman, HangmanRules};
use crate::games::{Action, BySeat, Choice, Game, GameResult, LexiconVersion, Reason, RulesVersion, Ruleset, Seat};

const GAME: GameId = GameId(Uuid::from_u128(1));
const PLAYERS: BySeat<AccountId> = BySeat([AccountId(Uuid::from_u128(10)), AccountId(Uuid::from_u128(11))]);
const OUTSIDER: AccountId = AccountId(Uuid::from_u128(12));
const SALT: &str = "00112233445566778899aabbccddeeff";
const LOT: &str = "a secret";
const JOIN: CommonCommand =
    CommonCommand::Join { nonce: None, counting: Exclusions { unrated: None, off_standings: false } };

const LEGAL: &str = "####.###..\n..........\n###.##.##.\n..........\n##.#.#.#..\n\
                     ..........\n.........#\n..........\n..........\n..........";
/// The submarines З5 and И6 touch.
const TOUCHING: &str = "####.###..\n..........\n###.##.##.\n..........\n##.#.#.#..\n\
                        ........#.\n..........\n..........\n..........\n..........";
/// Every deck of `LEGAL`, a submarine last.
const DECKS: &str = "А1 Б1 В1 Г1 Е1 Ж1 З1 А3 Б3 В3 Д3 Е3 З3 И3 А5 Б5 Г5 Е5 З5 К7";

fn terms(mode: Mode) -> Terms {
    Terms { mode, first_move: Choice::Creator, move_seconds: 100, dispute_seconds: 60, ..Terms::default() }
}

fn version_1<Rules>(rules: Rules) -> Ruleset<Rules> {
    Ruleset { version: RulesVersion::V1, lexicon: LexiconVersion::V1, ..Ruleset::newest(rules) }
}

#[derive(Clone, Debug)]
enum Request<G: Game> {
    Command(AccountId, Command<G>),
    HandIn(Seat, HandIn),
    Reveal(Seat, String),
}

/// A table, treated as the service treats it, with a made-up clock.
#[derive(Clone)]
struct Match<G: Game> {
    table: Table<G>,
    now: Time,
    events: Vec<String>,
    sheets: BySeat<String>,
    /// The requests that took effect, other than gifts of time, which count again when they are repeated.
    taken: Vec<Request<G>>,
}

impl<G: Game> Match<G> {
    fn open(terms: Terms, rules: G::Rules, sheets: [&str; 2]) -> Self {
        Self::open_under(terms, Ruleset::newest(rules), sheets)
    }

    fn open_under(terms: Terms, ruleset: Ruleset<G::Rules>, sheets: [&str; 2]) -> Self {
        let now = Time::try_from("2030-01-01T00:00:00Z".to_owned()).unwrap();
        let mut table = Table::create(GAME, (Zero, PLAYERS[Zero]), terms, ruleset, LOT.to_owned(), now).unwrap();
        let events = std::mem::take(&mut table.changes).events;
        Self { table, now, events, sheets: BySeat(sheets.map(str::to_owned)), taken: Vec::new() }
    }

    fn started(terms: Terms, rules: G::Rules, sheets: [&str; 2], held: bool) -> Self {
        Self::started_under(terms, Ruleset::newest(rules), sheets, held)
    }

    fn started_under(terms: Terms, ruleset: Ruleset<G::Rules>, sheets: [&str; 2], held: bool) -> Self {
        let mut game = Self::open_under(terms, ruleset, sheets);
        game.act(One, JOIN).unwrap();
        for awaited in game.table.state.awaiting() {
            game.hand_in(awaited.seat, held).unwrap();
        }
        game
    }

    fn lifecycle(&self) -> &Lifecycle {
        &self.table.state.lifecycle
    }

    fn awaiting(&self) -> Vec<(Seat, Action)> {
        self.table.state.awaiting().iter().map(|awaited| (awaited.seat, awaited.action)).collect()
    }

    fn final_result(&self) -> Option<GameResult> {
        self.lifecycle().result.filter(|_| self.lifecycle().status == Status::Finished)
    }

    fn pass(&mut self, millis: i64, outages: &[Outage]) {
        self.now = self.now.plus_millis(millis);
        let due = self.table.is_due(self.now, outages);
        self.table.tick(self.now, outages).unwrap();
        assert_eq!(due, !self.table.changes.events.is_empty());
        self.events.append(&mut self.table.changes.events);
    }

    fn millis_left(&self) -> i64 {
        self.lifecycle().deadline.unwrap().millis_since(self.now)
    }

    fn time_out(&mut self) {
        self.pass(self.millis_left(), &[]);
    }

    fn send(&mut self, request: Request<G>) -> Result<(), Code> {
        let (mut table, now) = (self.table.clone(), self.now);
        let outcome = match request.clone() {
            Request::Command(actor, command) => table.decide(actor, command, now),
            Request::HandIn(seat, offer) => table.hand_in(PLAYERS[seat], offer, now),
            Request::Reveal(seat, sheet) => table.reveal(PLAYERS[seat], &sheet, SALT, now),
        };
        outcome.map_err(|refusal| refusal.code)?;
        let events = std::mem::take(&mut table.changes).events;
        let is_gift = matches!(request, Request::Command(_, Command::Common(CommonCommand::GiveTime { .. })));
        self.taken.extend((!events.is_empty() && !is_gift).then_some(request));
        self.events.extend(events);
        self.table = table;
        Ok(())
    }

    fn command(&mut self, seat: Seat, command: Command<G>) -> Result<(), Code> {
        self.send(Request::Command(PLAYERS[seat], command))
    }

    fn act(&mut self, seat: Seat, act: CommonCommand) -> Result<(), Code> {
        self.command(seat, Command::Common(act))
    }

    fn sheet(&self, seat: Seat) -> G::Sheet {
        G::read(&self.table.state.ruleset, &self.sheets[seat]).sheet.unwrap()
    }

    fn hand_in(&mut self, seat: Seat, held: bool) -> Result<(), Code> {
        let text = self.sheets[seat].clone();
        let offer = if held {
            HandIn::Sheet { text, salt: SALT.to_owned(), random: false }
        } else {
            let ruleset = &self.table.state.ruleset;
            let pattern = G::read(ruleset, &text).sheet.and_then(|sheet| G::pattern(&ruleset.rules, &sheet));
            HandIn::Seal { seal: seal::sheet_seal(GAME, seat, SALT, &text), pattern }
        };
        self.send(Request::HandIn(seat, offer))
    }

    fn reveal(&mut self, seat: Seat) -> Result<(), Code> {
        self.send(Request::Reveal(seat, self.sheets[seat].clone()))
    }

    fn board(&self) -> &G::Board {
        &self.table.state.play.as_ref().unwrap().board
    }

    /// Makes a move, and in a paper game answers it: truly, unless a lie is given.
    fn play(&mut self, by: Seat, play: G::Move, lie: Option<G::Answer>) {
        self.command(by, Command::Move(play.clone())).unwrap();
        if self.lifecycle().is_paper() {
            let answer = lie.unwrap_or_else(|| G::truth(&self.sheet(by.other()), self.board(), by, &play));
            self.command(by.other(), Command::Answer(play, answer)).unwrap();
        }
    }

    fn log(&self) -> Value {
        let events: Vec<Value> = self.events.iter().map(|event| serde_json::from_str(event).unwrap()).collect();
        let sheets = self.table.open_sheets().into_iter().map(|(seat, sheet)| json!({"seat": seat, "sheet": sheet}));
        json!({"format": 1, "game_id": GAME, "events": events, "sheets": sheets.collect::<Vec<_>>()})
    }

    /// The types of the last events.
    fn last_types(&self, count: usize) -> String {
        let kind = |event: &String| serde_json::from_str::<Value>(event).unwrap()["type"].as_str().unwrap().to_owned();
        self.events[self.events.len() - count..].iter().map(kind).collect::<Vec<_>>().join(" ")
    }

    /// The audit, which must find no fault and come to the game's own result.
    fn audit(&self) -> Audit {
        let audit = audit(&self.log(), None).unwrap();
        assert!(audit.intact, "{audit}\n{}", self.events.join("\n"));
        assert_eq!((audit.result, audit.is_final), (self.lifecycle().result, self.lifecycle().is_over()));
        audit
    }
}

impl Match<Battleship> {
    fn fleets(mode: Mode, sheets: [&str; 2], held: bool) -> Self {
        Self::started(terms(mode), BattleshipRules::default(), sheets, held)
    }

    fn fire(&mut self, by: Seat, cells: &str) {
        cells.split(' ').for_each(|cell| self.play(by, shot(cell), None));
    }
}

impl Match<Hangman> {
    fn word(mode: Mode, word: &str, held: bool) -> Self {
        Self::started(terms(mode), HangmanRules::default(), [word, ""], held)
    }
}

fn shot(cell: &str) -> Shot {
    Shot { cell: Alphabet::Cyrillic.on_largest_field().parse_cell(cell).unwrap() }
}

const MISS: GivenAnswer = GivenAnswer { answer: ShotAnswer::Miss };

fn tracking(hits: &str, misses: &str) -> Command<Battleship> {
    let list = |cells: &str| cells.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    Command::Track(Tracking::parse(Alphabet::Cyrillic.on_largest_field(), &list(hits), &list(misses)).unwrap())
}

fn audit(file: &Value, keys: Option<&Jwks>) -> Result<Audit, Refusal> {
    Submission::from_file(file.to_string().as_bytes())?.audit(keys)
}

/// Each finding as its seat and code.
fn findings(audit: &Audit) -> Vec<String> {
    audit.findings.iter().map(|finding| format!("{} {}", finding.seat, finding.code)).collect()
}

fn verdicts(audit: &Audit) -> [&'static str; 2] {
    [0, 1].map(|seat| audit.seats[seat].verdict.as_str())
}

fn win(seat: Seat, reason: Reason) -> Option<GameResult> {
    Some(GameResult::win(seat, reason))
}
