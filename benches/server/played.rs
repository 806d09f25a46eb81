//! A game of Battleship, played to its end without a server.

use paper_referee::internal::games::battleship::{Battleship, BattleshipRules, Fleet, GivenAnswer, NamedCell, Shot};
use paper_referee::internal::games::{BySeat, Game, Next, Ruleset, Seat};
use paper_referee::internal::referee::{Command, CommonCommand, HandIn, Mode, Table, Terms, Time};
use paper_referee::internal::{AccountId, GameId};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Dice;
use uuid::Uuid;

/// Each player fires at every cell but for the loser's last deck, which makes 199 shots. After `most_shots`, one resigns.
pub fn game(id: GameId, mode: Mode, most_shots: usize) -> Result<Table<Battleship>, Box<dyn std::error::Error>> {
    let (rules, mut dice) = (BattleshipRules::default(), Dice::seed_from_u64(1));
    let players = BySeat([AccountId(Uuid::from_u128(10)), AccountId(Uuid::from_u128(11))]);
    let fleets = BySeat([Fleet::random(&rules, &mut dice), Fleet::random(&rules, &mut dice)]);
    let now = Time::try_from("2030-01-01T00:00:00Z".to_owned()).map_err(|refusal| refusal.to_string())?;
    let (terms, creator) = (Terms { mode, ..Terms::default() }, (Seat::Zero, players[Seat::Zero]));
    let mut table = Table::<Battleship>::create(id, creator, terms, Ruleset::newest(rules), "lot".to_owned(), now)?;
    table.decide(
        players[Seat::One],
        Command::Common(CommonCommand::Join { nonce: None, counting: Default::default() }),
        now,
    )?;
    for (seat, fleet) in fleets.iter() {
        table.hand_in(
            players[seat],
            HandIn::Sheet { text: fleet.grid(&rules), salt: "5a".repeat(16), random: false },
            now,
        )?;
    }
    for shots in 0.. {
        let board = &table.state.play.as_ref().ok_or("play has not started")?.board;
        let Next::Turn(seat) = Battleship::next(board) else { break };
        if shots == most_shots {
            table.decide(players[seat], Command::Common(CommonCommand::Resign), now)?;
            break;
        }
        let (field, fleet) = (&board.fields[seat.other()], &fleets[seat.other()]);
        let (decks, water) = (field.open() & fleet.decks(), field.open() - fleet.decks());
        let cell = decks.iter().nth(1).or(water.first()).or(decks.first()).ok_or("no cell is left")?;
        let shot = Shot { cell: NamedCell { cell, alphabet: rules.alphabet } };
        let told = GivenAnswer { answer: field.truth(fleet, cell) };
        table.decide(players[seat], Command::Move(shot), now)?;
        if mode == Mode::Paper {
            table.decide(players[seat.other()], Command::Answer(shot, told), now)?;
        }
    }
    for awaited in table.state.awaiting() {
        table.decide(players[awaited.seat], Command::Common(CommonCommand::Claim), now)?;
    }
    Ok(table)
}
