//! Every way to cheat, set against every way in which an honest player may behave.
//!
//! `CHEATED_GAMES=1000000 cargo test --release --lib cheats` plays more of them.

use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::walk::Sample;
use super::*;
use crate::games::battleship::Fleet;
use crate::games::hangman::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trick {
    /// Hands in a sheet that the rules forbid, and answers truly from it.
    IllegalSheet,
    /// Seals something other than the sheet that it answers from.
    FalseSeal,
    Lies,
    /// Lets its own time run out, at any step.
    Stalls,
    Withholds,
    /// Accuses the other of lying and of peeking.
    FalseClaims,
    /// Is accused of peeking, and admits it or has it upheld.
    Peeks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Habit {
    Inspects,
    /// Lets the time for the inspection pass.
    StaysSilent,
    TimesOut,
    Resigns,
}

const TRICKS: [Trick; 7] = {
    use Trick::*;
    [IllegalSheet, FalseSeal, Lies, Stalls, Withholds, FalseClaims, Peeks]
};
const HABITS: [Habit; 4] = [Habit::Inspects, Habit::StaysSilent, Habit::TimesOut, Habit::Resigns];

trait Crooked: Sample {
    /// The rules, with whatever makes an illegal sheet illegal switched on.
    fn strict(rules: Self::Rules) -> Self::Rules;
    /// A sheet that can be played on, but breaks the rules.
    fn illegal(rules: &Self::Rules, legal: &str, rng: &mut StdRng) -> String;
    /// A text to seal that is sure to be a violation by someone who plays with `legal`.
    fn false_seal(rules: &Self::Rules, legal: &str, rng: &mut StdRng) -> String;
}

impl Crooked for Battleship {
    fn strict(rules: BattleshipRules) -> BattleshipRules {
        rules
    }

    /// It has a spare deck, or lacks one.
    fn illegal(rules: &BattleshipRules, legal: &str, rng: &mut StdRng) -> String {
        let fleet = Self::read(&Ruleset::newest(*rules), legal).sheet.unwrap();
        let spare = rng.random() || rules.fleet.decks() == 1;
        let cell =
            if spare { rules.size.cells() - fleet.decks() } else { fleet.decks() }.iter().choose(rng).unwrap().into();
        Fleet::of_ships(fleet.ships().iter().map(|&ship| ship - cell).chain(spare.then_some(cell))).grid(rules)
    }

    fn false_seal(rules: &BattleshipRules, legal: &str, rng: &mut StdRng) -> String {
        let short = legal.split_once('\n').unwrap().1.to_owned();
        let empty = legal.replace(|mark: char| mark != '\n', ".");
        ["123".to_owned(), String::new(), short, empty, Self::illegal(rules, legal, rng)].choose(rng).unwrap().clone()
    }
}

impl Crooked for Hangman {
    fn strict(rules: HangmanRules) -> HangmanRules {
        HangmanRules { dictionary: !Self::needs_acceptance(&rules), ..rules }
    }

    fn illegal(rules: &HangmanRules, legal: &str, rng: &mut StdRng) -> String {
        // With no dictionary, it hides a letter that cannot be guessed.
        if !rules.dictionary {
            let mut sheet: Vec<char> = legal.chars().collect();
            let place = (1..sheet.len()).find(|&place| sheet[place].is_alphabetic()).unwrap();
            sheet[place] = 'ѣ';
            return sheet.into_iter().collect();
        }
        let words = match rules.language {
            Language::Ukrainian => ["коти", "книгою", "львів"],
            Language::Russian => ["столы", "книгой", "россии"],
            Language::English => ["tables", "mice", "london"],
        };
        (*words.choose(rng).unwrap()).to_owned()
    }

    fn false_seal(_rules: &HangmanRules, legal: &str, rng: &mut StdRng) -> String {
        ["123".to_owned(), String::new(), legal.repeat(2), format!("{legal} {legal}")].choose(rng).unwrap().clone()
    }
}

struct Duel<G: Crooked> {
    game: Match<G>,
    /// The sheets that the players answer from. They are read once, as reading is slower than a move.
    played_on: BySeat<G::Sheet>,
    rng: StdRng,
    cheat: Seat,
    tricks: Vec<Trick>,
    habit: Habit,
    /// What the cheat has sealed. Its answers come from `game.sheets`.
    sealed: String,
    /// The tricks that have become violations which the log or the sheet can prove.
    provable: Vec<Trick>,
}

impl<G: Crooked> Duel<G> {
    fn new(seed: u64, version: fn(G::Rules) -> Ruleset<G::Rules>) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut tricks = vec![*TRICKS.choose(&mut rng).unwrap()];
        tricks.extend(TRICKS.iter().filter(|_| rng.random_bool(0.15)));
        let (cheat, habit) = (*Seat::BOTH.choose(&mut rng).unwrap(), *HABITS.choose(&mut rng).unwrap());
        let (mut rules, sheets) = G::deal(true, &mut rng);
        let mut sheets = BySeat(sheets);
        if tricks.contains(&Trick::IllegalSheet) {
            rules = G::strict(rules);
            sheets[cheat] = G::illegal(&rules, &sheets[cheat], &mut rng);
        }
        let sealed = match tricks.contains(&Trick::FalseSeal) && !tricks.contains(&Trick::IllegalSheet) {
            true => G::false_seal(&rules, &sheets[cheat], &mut rng),
            false => sheets[cheat].clone(),
        };
        let casual = Terms { first_move: Choice::Lot, dispute_seconds: 100, ..terms(Mode::Paper) };
        let terms = Terms { rated: Terms { rated: true, ..casual }.check::<G>(&rules).is_ok(), ..casual };
        let game = Match::open_under(terms, version(rules), [&sheets[Zero], &sheets[One]]);
        let played_on = BySeat::from_fn(|seat| game.sheet(seat));
        Self { game, played_on, rng, cheat, tricks, habit, sealed, provable: Vec::new() }
    }

    /// Whether the cheat plays this trick just now.
    fn tries(&mut self, trick: Trick, chance: f64) -> bool {
        self.tricks.contains(&trick) && self.rng.random_bool(chance)
    }

    fn play_out(&mut self) {
        self.game
            .act(
                One,
                CommonCommand::Join {
                    nonce: Some(format!("{:x}", self.rng.random::<u8>())),
                    counting: Exclusions::default(),
                },
            )
            .unwrap();
        while !self.game.lifecycle().is_over() {
            self.accuse();
            match self.game.awaiting().choose(&mut self.rng).copied() {
                Some((seat, action)) if seat == self.cheat => self.cheat_acts(action),
                Some((seat, action)) => self.honest_player_acts(seat, action),
                None if self.game.lifecycle().is_over() => {}
                None => self.moderator_acts(),
            }
        }
    }

    /// Claims can be made out of turn, and a refused one costs nothing.
    fn accuse(&mut self) {
        if self.tries(Trick::FalseClaims, 0.05) {
            let claim = if self.rng.random() { CommonCommand::Claim } else { CommonCommand::ClaimPeeking };
            self.game.act(self.cheat, claim).ok();
        }
        if self.tries(Trick::Peeks, 0.2) {
            self.game.act(self.cheat.other(), CommonCommand::ClaimPeeking).ok();
        }
        if self.tries(Trick::Lies, 0.01) {
            self.game.act(self.cheat.other(), CommonCommand::Claim).ok();
        }
    }

    fn cheat_acts(&mut self, action: Action) {
        let seat = self.cheat;
        let in_play = self.game.lifecycle().status == Status::Playing;
        match action {
            Action::Fleet | Action::Word => self.cheat_hands_in(),
            Action::Reveal if self.tries(Trick::Withholds, 1.0) || self.tries(Trick::Stalls, 0.5) => {
                self.provable.push(Trick::Withholds);
                self.game.time_out();
            }
            Action::Reveal => self.game.send(Request::Reveal(seat, self.sealed.clone())).unwrap(),
            // In these two steps the honest player may be waited for at the same time.
            Action::Tracking | Action::Decision => self.cheat_answers_dispute(action),
            _ if self.tries(Trick::Stalls, if in_play { 0.05 } else { 0.5 }) => {
                self.provable.extend(in_play.then_some(Trick::Stalls));
                self.game.time_out();
            }
            Action::Answer if self.tries(Trick::Lies, 0.2) => self.lie(),
            _ => self.comply(seat, action),
        }
    }

    fn cheat_hands_in(&mut self) {
        let (seat, rules) = (self.cheat, self.game.table.state.ruleset.rules);
        self.provable
            .extend(self.tricks.iter().filter(|trick| matches!(trick, Trick::IllegalSheet | Trick::FalseSeal)));
        if self.sealed == self.game.sheets[seat] {
            let held = !self.tricks.contains(&Trick::Withholds) && self.rng.random();
            return self.game.hand_in(seat, held).unwrap();
        }
        let (seal, pattern) =
            (seal::sheet_seal(GAME, seat, SALT, &self.sealed), G::pattern(&rules, &self.played_on[seat]));
        self.game.send(Request::HandIn(seat, HandIn::Seal { seal, pattern })).unwrap();
    }

    fn cheat_answers_dispute(&mut self, action: Action) {
        let admitted = action == Action::Decision && self.rng.random();
        self.provable.extend(admitted.then_some(Trick::Peeks));
        let command = match action {
            Action::Decision => Command::Common(CommonCommand::AnswerPeeking { admitted }),
            _ => Command::Track(G::track(self.game.board(), self.cheat, true)),
        };
        self.game.command(self.cheat, command).unwrap();
    }

    fn lie(&mut self) {
        let (seat, play) = (self.cheat, self.game.table.state.pending().unwrap().clone());
        let truth = G::truth(&self.played_on[seat], self.game.board(), seat.other(), &play);
        let lie = G::complete(self.game.board(), seat.other(), &play, G::lie(&truth, &mut self.rng));
        if lie != truth && self.game.command(seat, Command::Answer(play, lie)).is_ok() {
            self.provable.push(Trick::Lies);
        }
    }

    fn honest_player_acts(&mut self, seat: Seat, action: Action) {
        let gives_up = self.game.lifecycle().status == Status::Playing && self.rng.random_bool(0.1);
        match (action, self.habit) {
            (_, Habit::TimesOut) if gives_up => self.game.time_out(),
            (_, Habit::Resigns) if gives_up => self.game.act(seat, CommonCommand::Resign).unwrap(),
            (Action::Claim, Habit::StaysSilent) => self.game.time_out(),
            _ => self.comply(seat, action),
        }
    }

    fn moderator_acts(&mut self) {
        let accused = Seat::BOTH.into_iter().find(|&seat| self.game.lifecycle().awaits_moderator(seat)).unwrap();
        let upheld = accused == self.cheat;
        self.provable.extend(upheld.then_some(Trick::Peeks));
        self.game
            .send(Request::Command(OUTSIDER, Command::Common(CommonCommand::DecidePeeking { accused, upheld })))
            .unwrap();
    }

    fn comply(&mut self, seat: Seat, action: Action) {
        let Self { game, played_on, rng, .. } = self;
        let outcome = match action {
            Action::Fleet | Action::Word => game.hand_in(seat, rng.random()),
            Action::Answer => {
                let play = game.table.state.pending().unwrap().clone();
                let truth = G::truth(&played_on[seat], game.board(), seat.other(), &play);
                match game.command(seat, Command::Answer(play, truth)) {
                    // An earlier lie may have filled the place that the true answer names.
                    Err(_) if seat == self.cheat => return game.time_out(),
                    outcome => outcome,
                }
            }
            Action::Claim => game.act(seat, CommonCommand::Claim),
            Action::Reveal => game.reveal(seat),
            // A slip in the tracking sheet is no violation, and must not cost the game.
            Action::Tracking => game.command(seat, Command::Track(G::track(game.board(), seat, rng.random()))),
            Action::Decision => game.act(seat, CommonCommand::AnswerPeeking { admitted: false }),
            _ => game.command(seat, Command::Move(G::aim(game.board(), seat, &played_on[seat.other()], rng))),
        };
        outcome.unwrap();
    }

    /// A cheat who did nothing that can be proved may win, and an honest player who was late then keeps that finding.
    fn is_just(&self) -> bool {
        let (audit, honest) = (self.game.audit(), self.cheat.other());
        let mut against_honest = audit.findings.iter().filter(|finding| finding.seat == honest);
        if self.provable.is_empty() {
            return against_honest.all(|finding| finding.code == crate::base::Violation::MissedTurn);
        }
        let is_cleared = against_honest.next().is_none() && !self.game.lifecycle().violated(honest);
        is_cleared && self.game.final_result().unwrap().winner == Some(honest)
    }
}

fn no_cheat_gains<G: Crooked>() {
    let games = std::env::var("CHEATED_GAMES").map_or(4000, |count| count.parse::<u64>().unwrap()) / 2;
    let mut caught: BTreeMap<(Trick, Habit), u64> = BTreeMap::new();
    for seed in 0..games {
        let mut duel = Duel::<G>::new(seed, Ruleset::newest);
        duel.play_out();
        assert!(duel.is_just(), "seed {seed}, {:?} against {:?}: {}", duel.provable, duel.habit, duel.game.audit());
        duel.provable.iter().for_each(|&trick| *caught.entry((trick, duel.habit)).or_default() += 1);
    }
    // A false claim is no violation, so it is the one trick that is never caught.
    assert_eq!(caught.len(), (TRICKS.len() - 1) * HABITS.len(), "{caught:?}");
}

#[test]
fn no_cheat_gains_in_battleship() {
    no_cheat_gains::<Battleship>();
}

#[test]
fn no_cheat_gains_in_hangman() {
    no_cheat_gains::<Hangman>();
}

#[test]
fn the_same_cheats_do_gain_under_version_1() {
    fn some_gain<G: Crooked>() -> bool {
        (0..200).any(|seed| {
            let mut duel = Duel::<G>::new(seed, version_1);
            duel.play_out();
            !duel.is_just()
        })
    }
    assert!(some_gain::<Battleship>() && some_gain::<Hangman>());
}
