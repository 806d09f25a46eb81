//! Creating a game, joining one, and the rematch.

use std::sync::Arc;

use serde::Serialize;
use uuid::Uuid;

use super::index::{Setup, to_text};
use super::{Answer, Caller, LiveGame, Scope, Service, house, limits, now, secrets};
use crate::base::Code;
use crate::games::{Choice, Seat};
use crate::referee::kinds::AnyTable;
use crate::referee::{Act, Counting, Status, Terms, Time};
use crate::store::games::{GameInsert, GameRow, IdempotencyKey, Occasion};

const IDEMPOTENCY_SECONDS: u32 = 24 * 60 * 60;

/// A request for a game, with its players still named.
#[derive(Clone, Debug, Serialize)]
pub struct GameRequest {
    pub setup: Setup,
    pub opponent: Option<String>,
    /// Two members, whom the group's owner seats.
    pub players: Option<Vec<String>>,
}

/// A game that is not stored yet.
pub struct Draft {
    pub game: LiveGame,
    lot_secret: String,
}

impl Draft {
    pub fn new(Setup { terms, rules }: Setup, seat: Seat, player: Uuid) -> Answer<Self> {
        // The id holds the time of creation, so that lists can go by id alone.
        let id = Uuid::now_v7();
        let created_at = id.get_timestamp().and_then(|time| {
            let (seconds, nanos) = time.to_unix();
            chrono::DateTime::from_timestamp(seconds as i64, nanos)
        });
        let lot_secret = secrets::hex();
        let table = AnyTable::create(
            id,
            (seat, player),
            terms,
            rules,
            lot_secret.clone(),
            created_at.map_or_else(now, Time::from),
        )?;
        Ok(Self { game: LiveGame::new(table, terms.invite.then(secrets::hex)), lot_secret })
    }

    pub fn finish(self, round: Option<i32>) -> Answer<(GameInsert, Arc<LiveGame>)> {
        let Self { mut game, lot_secret } = self;
        let first = game.take_append().ok_or_else(|| Code::Internal.because("A new game has no event."))?;
        let (lifecycle, terms) = (game.lifecycle(), game.lifecycle().terms);
        let row = GameRow {
            id: lifecycle.id,
            kind: game.table.kind().to_string(),
            setup: to_text(&Setup { terms, rules: game.table.rules() }),
            lot_secret,
            invite_code: game.invite_code.clone(),
            challenged: terms.opponent,
            group_id: terms.group,
            tournament_id: terms.tournament,
            round,
            created_at: lifecycle.created_at.into(),
        };
        Ok((GameInsert { row, first }, Arc::new(game)))
    }
}

impl Service {
    pub async fn create_game(
        &self,
        caller: &Caller,
        wish: &GameRequest,
        idempotency_key: Option<&[u8]>,
    ) -> Answer<Arc<LiveGame>> {
        let account = caller.require(if wish.players.is_some() { Scope::Manage } else { Scope::Play })?;
        let Some(key) = idempotency_key else {
            let draft = self.draft(caller, wish).await?;
            return self.insert_game(draft, &Occasion::Any).await?.ok_or_else(super::live::no_such_game);
        };
        let request_hash = secrets::digest(to_text(wish));
        loop {
            if let Some(used) = self.store.idempotency_key(account, key, now().into()).await? {
                if used.request_hash == request_hash {
                    return self.game(used.game_id).await;
                }
                return Err(
                    Code::IdempotencyMismatch.because("This `Idempotency-Key` came with another body. Use a new key.")
                );
            }
            let draft = self.draft(caller, wish).await?;
            let key = IdempotencyKey {
                account_id: account,
                key: key.to_vec(),
                request_hash: request_hash.clone(),
                game_id: draft.game.lifecycle().id,
                expires_at: now().plus_seconds(IDEMPOTENCY_SECONDS).into(),
            };
            if let Some(game) = self.insert_game(draft, &Occasion::Key(key)).await? {
                return Ok(game);
            }
        }
    }

    /// Nothing, if the occasion has led to another game.
    pub(super) async fn insert_game(&self, draft: Draft, occasion: &Occasion) -> Answer<Option<Arc<LiveGame>>> {
        let (new, game) = draft.finish(None)?;
        if !self.relay.watch_over(self.store.insert_game(&new, occasion)).await? {
            return self.discard(&game).await.map(|()| None);
        }
        self.committed(game.clone());
        Ok(Some(game))
    }

    async fn draft(&self, caller: &Caller, wish: &GameRequest) -> Answer<Draft> {
        let mut setup = wish.setup;
        setup.rules.check(&setup.terms)?;
        if let Some(names) = &wish.players {
            let (Some(group), [_, _], false) = (setup.terms.group, &names[..], wish.seats_someone()) else {
                return Err(Code::InvalidRequest
                    .because("`players` takes two usernames and a `group`, and no `opponent`, `house` or `invite`."));
            };
            let players = self.members_to_pair(caller, group, names).await?;
            setup.terms.paired = true;
            return self.draft_between(setup, [players[0], players[1]]).await;
        }
        if let Some(name) = &wish.opponent {
            let opponent = self.player_named(name).await?;
            if opponent.id == caller.id() || house::is_house(opponent.id) {
                return Err(Code::InvalidRequest
                    .because("Name another account as `opponent`. For the built-in player, send `house`."));
            }
            setup.terms.opponent = Some(opponent.id);
        }
        self.draft_by(caller.id(), Seat::Zero, setup).await
    }

    /// A game that one player asks for, with the built-in player seated if it is against that.
    async fn draft_by(&self, player: Uuid, seat: Seat, setup: Setup) -> Answer<Draft> {
        let mut draft = Draft::new(setup, seat, player)?;
        let Terms { group, opponent, house, .. } = setup.terms;
        if let Some(opponent) = opponent {
            let opponent = self.account(opponent).await?.filter(|account| account.username.is_some());
            let opponent = opponent
                .ok_or_else(|| Code::NotFound.because("That player's account is deleted. Challenge another."))?;
            self.require_able_to_play(&opponent).await?;
            self.require_unblocked(opponent.id, player).await?;
        }
        if let Some(group) = group {
            if house.is_some() {
                return Err(
                    Code::InvalidRequest.because("The built-in player is in no group. Leave `group` or `house` out.")
                );
            }
            self.require_members(group, &std::iter::once(player).chain(opponent).collect::<Vec<_>>()).await?;
        }
        self.check_quota(limits::UNFINISHED_GAMES, self.store.count_unfinished_games(player)).await?;
        let Some(level) = house else { return Ok(draft) };
        self.workers.thinking.run(move || house::take_seat(&mut draft.game, level).map(|()| draft)).await
    }

    /// A game with both seats taken from the start.
    pub(super) async fn draft_between(&self, setup: Setup, [first, second]: [Uuid; 2]) -> Answer<Draft> {
        let mut draft = Draft::new(setup, Seat::Zero, first)?;
        let counting = self.counting(&draft.game, [first, second]).await?;
        draft.game.table.act(second, Act::Join { nonce: None, counting }, now())?;
        Ok(draft)
    }

    async fn require_unblocked(&self, host: Uuid, guest: Uuid) -> Answer<()> {
        match self.store.has_blocked(host, guest).await? {
            true => Err(Code::Forbidden.because("That player has blocked you. Play someone else.")),
            false => Ok(()),
        }
    }

    pub async fn join(
        &self,
        caller: &Caller,
        id: Uuid,
        invite_code: Option<&str>,
        nonce: Option<&str>,
    ) -> Answer<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        let game = self.game(id).await?;
        let lifecycle = game.lifecycle();
        let joining = |counting| Act::Join { nonce: nonce.map(str::to_owned), counting };
        let mut counting = Counting::default();
        // In any other case the referee answers, with a refusal or as to a retry.
        if let Some(host) =
            lifecycle.players[lifecycle.creator].filter(|&host| host != player && lifecycle.status == Status::Open)
        {
            if game
                .invite_code
                .as_ref()
                .is_some_and(|code| !secrets::code_matches(invite_code.unwrap_or_default(), code))
            {
                return Err(
                    Code::Forbidden.because("This game is by invitation. Send the `invite_code` that its creator has.")
                );
            }
            if let Some(group) = lifecycle.terms.group {
                self.require_members(group, &[player, host]).await?;
            }
            if let Some(host) = self.account(host).await? {
                self.require_able_to_play(&host).await?;
            }
            self.require_unblocked(host, player).await?;
            self.check_quota(limits::UNFINISHED_GAMES, self.store.count_unfinished_games(player)).await?;
            // Tried on a copy first, so that a join that is refused takes none of the pair's rated games.
            game.table.clone().act(player, joining(counting), now())?;
            counting = self.counting(&game, [host, player]).await?;
        }
        self.act(caller, id, joining(counting)).await
    }

    pub async fn rematch(&self, caller: &Caller, id: Uuid) -> Answer<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        let last = self.game(id).await?;
        let seat = last.lifecycle().player_seat(player)?;
        if last.lifecycle().status != Status::Finished {
            return Err(Code::NotAllowedNow
                .because("Only a finished game has a rematch. Finish this one, or create a new game."));
        }
        // An offer that was not taken up leads on to the other player's.
        let (mut from, mut lapsed) = (id, None::<Arc<LiveGame>>);
        loop {
            if let Some(next) = self.store.rematch_of(from).await? {
                let offer = self.game(next).await?;
                let lifecycle = offer.lifecycle();
                match (lifecycle.status, lifecycle.players.0.contains(&None)) {
                    (Status::Open, _) if lifecycle.creator != seat => return self.join(caller, next, None, None).await,
                    (Status::Aborted, true) => (from, lapsed) = (next, Some(offer)),
                    _ => return Ok(offer),
                }
                continue;
            }
            if let Some(own) = lapsed.as_ref().filter(|offer| offer.lifecycle().creator == seat) {
                return Ok(own.clone());
            }
            let draft = self.draft_by(player, seat, rematch_setup(&last, seat)).await?;
            if let Some(next) = self.insert_game(draft, &Occasion::RematchOf(from)).await? {
                return Ok(next);
            }
        }
    }
}

impl GameRequest {
    pub(super) const fn seats_someone(&self) -> bool {
        self.opponent.is_some() || self.setup.terms.house.is_some() || self.setup.terms.invite
    }
}

/// Seats stay and the first move goes by lot. A guesser who won sets the next word.
fn rematch_setup(last: &LiveGame, asker: Seat) -> Setup {
    let (lifecycle, rules) = (last.lifecycle(), last.table.rules());
    let opponent = lifecycle.players[asker.other()].filter(|_| lifecycle.terms.house.is_none());
    let terms =
        Terms { first_move: Choice::Lot, opponent, invite: false, paired: false, tournament: None, ..lifecycle.terms };
    let setter = lifecycle
        .result
        .and_then(|result| result.winner)
        .map_or(last.table.holds_sheet(Seat::Zero), |winner| winner == Seat::Zero);
    let setter = if setter { Choice::Creator } else { Choice::Opponent };
    Setup { terms, rules: if rules.lone_owner().is_some() { rules.with_lone_owner(setter) } else { rules } }
}
