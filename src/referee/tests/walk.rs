//! Random walks over every command and time-out.

use std::sync::LazyLock;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::games::battleship::Fleet;
use crate::games::battleship::tests::random_rules;
use crate::games::hangman::{Language, Word};

/// What a walk needs to know of a game.
pub trait Sample: Game {
    fn deal(paper: bool, rng: &mut StdRng) -> (Self::Rules, [String; 2]);
    /// Mostly a good one, so that games end.
    fn aim(board: &Self::Board, by: Seat, target: &Self::Sheet, rng: &mut StdRng) -> Self::Move;
    fn lie(truth: &Self::Answer, rng: &mut StdRng) -> Self::Answer;
    fn track(board: &Self::Board, by: Seat, right: bool) -> Self::Tracking;
}

static FLEETS: LazyLock<Vec<(BattleshipRules, [String; 2])>> = LazyLock::new(|| {
    let mut rng = StdRng::seed_from_u64(1);
    let variant = |bits: u8| {
        let [corner_touch, square_ships, bent_ships] = [1, 2, 4].map(|bit| bits & bit != 0);
        BattleshipRules { corner_touch, square_ships, bent_ships, ..BattleshipRules::default() }
    };
    // Half of the games have the traditional field and fleet.
    let mut rule_sets: Vec<BattleshipRules> = (0..64).map(|bits| variant(bits % 8)).collect();
    rule_sets.extend([BattleshipRules::CLASSIC; 8]);
    rule_sets.extend((0..56).map(|_| random_rules(&mut rng)));
    let with_fleets = |rules| (rules, std::array::from_fn(|_| Fleet::random(&rules, &mut rng).grid(&rules)));
    rule_sets.into_iter().map(with_fleets).collect()
});

static WORDS: LazyLock<Vec<(Language, [String; 12])>> = LazyLock::new(|| {
    let mut rng = StdRng::seed_from_u64(2);
    let mut word = |language| Word::random(&HangmanRules { language, ..Default::default() }, &mut rng).unwrap().0.0;
    Language::ALL.iter().map(|&language| (language, std::array::from_fn(|_| word(language)))).collect()
});

impl Sample for Battleship {
    fn deal(_paper: bool, rng: &mut StdRng) -> (BattleshipRules, [String; 2]) {
        let (rules, grids) = FLEETS.choose(rng).unwrap();
        let rules = BattleshipRules { alphabet: *Alphabet::ALL.choose(rng).unwrap(), ..*rules };
        (rules, std::array::from_fn(|_| grids.choose(rng).unwrap().clone()))
    }

    fn aim(board: &Self::Board, by: Seat, fleet: &Fleet, rng: &mut StdRng) -> Shot {
        let (fresh, decks) = (board.fields[by.other()].open(), fleet.decks());
        let cells = if rng.random_bool(0.9) && fresh.meets(decks) { fresh & decks } else { fresh };
        Shot { cell: board.rules.alphabet.name(cells.iter().nth(rng.random_range(0..cells.len())).unwrap()) }
    }

    fn lie(truth: &GivenAnswer, rng: &mut StdRng) -> GivenAnswer {
        GivenAnswer { answer: *ShotAnswer::ALL.iter().filter(|&&answer| answer != truth.answer).choose(rng).unwrap() }
    }

    fn track(board: &Self::Board, by: Seat, right: bool) -> Tracking {
        let (field, alphabet) = (&board.fields[by.other()], board.rules.alphabet);
        let hits = if right { field.hits } else { board.rules.size.cells() - field.hits };
        Tracking::parse(board.rules.notation(), &alphabet.names(hits), &alphabet.names(field.misses)).unwrap()
    }
}

/// Letters of several scripts, among them those that the rules treat in a special way.
const LETTERS: &str = "abcdefghiıjklmnopßżółĳαβγδσάΐабвгдеёжзийїאבגךשაბგաևかがーकतिा𐐨𐐩한글ǆþðŋœ";

/// A legal sheet of random letters and joiners.
fn spelled_at_random(rules: &HangmanRules, rng: &mut StdRng) -> String {
    let letters: Vec<char> = rules.letters().chars().collect();
    let joiners: &[char] = if rules.phrases { &[' ', ' ', ' ', '-', '\''] } else { &['-', '\''] };
    let mut sheet = String::new();
    for place in 0..rng.random_range(3..=if rules.phrases { 32 } else { 12 }) {
        sheet.extend(joiners.choose(rng).filter(|_| place > 0 && rng.random_bool(0.2)));
        sheet.extend(letters.choose(rng));
    }
    sheet
}

impl Sample for Hangman {
    fn deal(paper: bool, rng: &mut StdRng) -> (HangmanRules, [String; 2]) {
        let (language, words) = WORDS.choose(rng).unwrap();
        let rules = json!({
            "language": language,
            "show_ends": rng.random_bool(0.5),
            // Most go without, as a claim would read the whole lexicon.
            "dictionary": rng.random_bool(0.1),
            "parts": 2 * rng.random_range(3..=5),
            "scoring": if paper || rng.random() { "gallows" } else { "attempts" },
            "setter": Choice::ALL.choose(rng),
        });
        let rules = serde_json::from_value(rules).unwrap();
        let (own_letters, phrases) = (rng.random_bool(0.3), rng.random_bool(0.3));
        if !own_letters && !phrases {
            return (rules, std::array::from_fn(|_| words.choose(rng).unwrap().clone()));
        }
        let count = rng.random_range(2..=64);
        let alphabet = own_letters.then(|| String::from_iter(LETTERS.chars().sample(rng, count)).try_into().unwrap());
        let rules = HangmanRules { dictionary: false, alphabet, phrases, ..rules };
        (rules, std::array::from_fn(|_| spelled_at_random(&rules, rng)))
    }

    fn aim(board: &Self::Board, _by: Seat, Word(word): &Word, rng: &mut StdRng) -> Guess {
        let (rules, alphabet) = (&board.rules, board.rules.letters());
        let letters = match rng.random_range(0..12) {
            // A cheat's word may have a letter that cannot be guessed.
            0 if Guess::parse(rules, None, Some(word)).is_ok() => return Guess::Word(word.clone()),
            // These vary, as a small alphabet has too few letters to hang the guesser.
            1 => return Guess::Word(alphabet.chars().cycle().take(rng.random_range(3..=32)).collect()),
            2..7 => &alphabet,
            _ => word,
        };
        let guesses = letters.chars().filter_map(|letter| Guess::parse(rules, Some(&letter.to_string()), None).ok());
        guesses.choose(rng).unwrap()
    }

    fn lie(truth: &GuessAnswer, _rng: &mut StdRng) -> GuessAnswer {
        match truth {
            GuessAnswer::Correct(correct) => GuessAnswer::Correct(!correct),
            GuessAnswer::Positions(places) => {
                GuessAnswer::Positions(if places.is_empty() { vec![2] } else { Vec::new() })
            }
        }
    }

    fn track(_board: &Self::Board, _by: Seat, _right: bool) {}
}

pub struct Walk<G: Sample> {
    pub game: Match<G>,
    pub rng: StdRng,
    /// How often each seat lies.
    pub lying: BySeat<f64>,
    /// This seat is on time, gives nothing up and admits nothing.
    pub careful: Option<Seat>,
    /// How often something else happens than what the game waits for.
    whim: f64,
}

impl<G: Sample> Walk<G> {
    pub fn new(seed: u64, mode: Mode) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let (rules, [zero, one]) = G::deal(mode == Mode::Paper, &mut rng);
        let first_move = *Choice::ALL.choose(&mut rng).unwrap();
        let mut terms = Terms { first_move, opponent: rng.random_bool(0.5).then_some(PLAYERS[One]), ..terms(mode) };
        let rated = Terms { rated: true, dispute_seconds: 100, ..terms };
        if rated.check::<G>(&rules).is_ok() {
            terms = rated;
        }
        let whim = *[0.0, 0.2, 0.4, 0.4, 0.6, 0.6].choose(&mut rng).unwrap();
        let ruleset = if seed % 5 == 4 { version_1(rules) } else { Ruleset::newest(rules) };
        Self {
            game: Match::open_under(terms, ruleset, [&zero, &one]),
            rng,
            lying: BySeat::default(),
            careful: None,
            whim,
        }
    }

    pub fn finish(mut self) -> Self {
        while self.step() {}
        self
    }

    /// Whether the game goes on.
    pub fn step(&mut self) -> bool {
        self.game.pass(self.rng.random_range(0..50), &[]);
        let awaited = self.game.awaiting().choose(&mut self.rng).copied();
        let outcome = match awaited {
            Some((seat, action)) if !self.rng.random_bool(self.whim) => self.comply(seat, action),
            _ if self.game.lifecycle().is_over() => return false,
            _ => self.stray(),
        };
        assert_ne!(outcome, Err(Code::Internal));
        !self.game.lifecycle().is_over()
    }

    fn comply(&mut self, seat: Seat, action: Action) -> Result<(), Code> {
        let Self { game, rng, .. } = self;
        let yielding = self.careful != Some(seat) && rng.random_bool(0.3);
        match action {
            Action::Join => game.act(
                seat,
                CommonCommand::Join {
                    nonce: Some(format!("{:x}", rng.random::<u8>())),
                    counting: Exclusions::default(),
                },
            ),
            Action::Fleet | Action::Word => game.hand_in(seat, !game.lifecycle().is_paper() || rng.random()),
            Action::Answer => {
                let play = game.table.state.pending().unwrap().clone();
                let truth = G::truth(&game.sheet(seat), game.board(), seat.other(), &play);
                let answer = if rng.random_bool(self.lying[seat]) { G::lie(&truth, rng) } else { truth };
                game.command(seat, Command::Answer(play, answer))
            }
            Action::Claim => game.act(seat, if yielding { CommonCommand::Accept } else { CommonCommand::Claim }),
            Action::Reveal => game.reveal(seat),
            Action::Tracking => game.command(seat, Command::Track(G::track(game.board(), seat, !yielding))),
            Action::Decision => game.act(seat, CommonCommand::AnswerPeeking { admitted: yielding }),
            _ => game.command(seat, Command::Move(G::aim(game.board(), seat, &game.sheet(seat.other()), rng))),
        }
    }

    fn stray(&mut self) -> Result<(), Code> {
        let Self { game, rng, .. } = self;
        let seat = *Seat::BOTH.choose(rng).unwrap();
        let careless = self.careful != Some(seat);
        let may_lapse = game.awaiting().iter().all(|&(seat, _)| self.careful != Some(seat));
        // Few games should end before they begin.
        let rarely = game.table.state.play.is_some() || rng.random_bool(0.2);
        match rng.random_range(0..14) {
            0 | 1 if may_lapse && rarely => game.time_out(),
            2 => game.pass(5000, &[Outage { from: game.now, until: game.now.plus_seconds(5) }]),
            3 if rarely => {
                game.act(seat, if rng.random() { CommonCommand::Abort } else { CommonCommand::Decline(None) })?
            }
            4 if careless => game.act(seat, CommonCommand::Resign)?,
            5 => game.act(seat, CommonCommand::Claim)?,
            6 if careless => game.act(seat, CommonCommand::Accept)?,
            7 | 8 => game.act(seat, CommonCommand::ClaimPeeking)?,
            9 => game.act(seat, CommonCommand::AnswerPeeking { admitted: careless && rng.random() })?,
            10 => {
                let decision = CommonCommand::DecidePeeking { accused: seat, upheld: careless && rng.random() };
                game.send(Request::Command(OUTSIDER, Command::Common(decision)))?;
            }
            11 => game.reveal(seat)?,
            12 => game.hand_in(seat, rng.random())?,
            13 => game.act(seat, CommonCommand::GiveTime { seconds: 7 })?,
            _ => {}
        }
        Ok(())
    }
}
