//! Who is calling. Tokens and accounts are remembered until the heartbeat reports a change, so a move reads nothing.

use std::collections::HashMap;
use std::sync::Arc;

use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::tokens::API_TOKEN_PREFIX;
use super::{Account, Answer, Service, limits, secrets, username};
use crate::base::{Code, Refusal, named, typed};
use crate::store::StoreError;

/// How many of one account's credentials are remembered as alive.
const REMEMBERED_CREDENTIALS: usize = 64;

named! {
    /// What an API token may do. `read`: see the account and its games, but no unopened sheet. `play`: also play. `manage`: run managed players, groups, tournaments and blocks.
    Scope {
        Read = "read",
        Play = "play",
        Manage = "manage",
    }
}

/// What a token stands for. These are also the claims of an access token, and of a ticket.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    pub sub: Uuid,
    /// The session or the API token.
    pub sid: Uuid,
    pub exp: i64,
    /// Absent for a session, which may do everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<Scope>>,
    /// Present only in a ticket: the account that it was asked for, which may be a managed player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket_for: Option<Uuid>,
}

#[derive(Clone, Debug)]
pub struct Caller {
    /// A managed player, if the owner acts as one.
    pub account: Arc<Account>,
    pub(super) grant: Arc<Grant>,
}

#[derive(Clone)]
struct Known {
    account: Arc<Account>,
    credentials: Arc<[Uuid]>,
}

pub struct Identities {
    grants: Cache<String, Arc<Grant>>,
    accounts: Cache<Uuid, Known>,
}

impl Identities {
    pub fn new() -> Self {
        Self { grants: Cache::new(limits::CACHED_ACCOUNTS), accounts: Cache::new(limits::CACHED_ACCOUNTS) }
    }

    pub fn forget(&self, account: Uuid) {
        self.accounts.remove(&account);
    }

    pub fn forget_all(&self) {
        self.accounts.clear();
    }
}

impl Caller {
    pub fn id(&self) -> Uuid {
        self.account.id
    }

    /// Acting as a managed player took `manage`, and is for playing.
    pub fn may(&self, scope: Scope) -> bool {
        self.account.owner_id.is_some() || self.grant.scopes.as_ref().is_none_or(|scopes| scopes.contains(&scope))
    }

    pub(super) fn require(&self, scope: Scope) -> Answer<Uuid> {
        if self.may(scope) {
            return Ok(self.id());
        }
        Err(Code::Forbidden.because(format!("This API token lacks the scope `{scope}`. Create one that has it.")))
    }

    /// For what only the holder of the password may do.
    pub(super) fn require_session(&self) -> Answer<Uuid> {
        self.require_own()?;
        match self.grant.scopes {
            None => Ok(self.grant.sid),
            Some(_) => {
                Err(Code::Forbidden.because("An API token cannot manage the account. Sign in with the password."))
            }
        }
    }

    pub(super) fn require_own(&self) -> Answer<()> {
        match self.account.owner_id {
            None => Ok(()),
            Some(_) => Err(Code::Forbidden.because("A managed player cannot do this. Leave `Referee-As` out.")),
        }
    }
}

fn bad_token() -> Refusal {
    Code::Unauthenticated
        .because("The token is not valid, or has expired or been revoked. Refresh it, or sign in again.")
}

pub fn check_not_suspended(account: &Account) -> Answer<()> {
    if account.suspended { Err(suspended(account)) } else { Ok(()) }
}

fn suspended(account: &Account) -> Refusal {
    let name = account.username.as_deref().unwrap_or_default();
    Code::Forbidden.because(format!("The account {name} is suspended. Ask the server's operator."))
}

impl Service {
    /// `acting_as` is the `Referee-As` header.
    pub async fn authenticate(&self, token: &str, acting_as: Option<&str>) -> Answer<Caller> {
        let grant = self.grant(token).await?;
        if grant.ticket_for.is_some() {
            return Err(Code::Unauthenticated.because("A ticket works only as `?ticket=`. Send an access token."));
        }
        let caller = self.admit(grant, None).await?;
        let Some(acting_as) = acting_as else { return Ok(caller) };
        caller.require(Scope::Manage)?;
        self.admit(caller.grant, Some(acting_as.trim().parse().unwrap_or_default())).await
    }

    pub async fn authenticate_ticket(&self, ticket: &str) -> Answer<Caller> {
        let grant = self.grant(ticket).await?;
        let not_a_ticket = || Code::Unauthenticated.because("This is no ticket. Get one from POST /v1/me/tickets.");
        let account = grant.ticket_for.ok_or_else(not_a_ticket)?;
        let managed = (account != grant.sub).then_some(account);
        self.admit(grant, managed).await
    }

    /// For a stream, which outlives its token's expiry but not its revocation.
    pub(super) async fn readmit(&self, caller: &Caller) -> Answer<Caller> {
        self.admit(caller.grant.clone(), caller.account.owner_id.map(|_| caller.id())).await
    }

    async fn grant(&self, token: &str) -> Answer<Arc<Grant>> {
        let grant = match self.identities.grants.get(token) {
            Some(grant) => grant,
            None => {
                let found = match token.starts_with(API_TOKEN_PREFIX) {
                    true => Box::pin(self.store.api_token(&secrets::digest(token))).await?.map(super::tokens::grant),
                    false => Box::pin(self.keyring.verify::<Grant>(&self.store, token)).await?,
                };
                let grant = Arc::new(found.ok_or_else(bad_token)?);
                self.identities.grants.insert(token.to_owned(), grant.clone());
                grant
            }
        };
        if grant.exp > chrono::Utc::now().timestamp() { Ok(grant) } else { Err(bad_token()) }
    }

    async fn admit(&self, grant: Arc<Grant>, managed: Option<Uuid>) -> Answer<Caller> {
        // With the database away, nobody would hear of a revocation.
        if self.store.is_away() {
            return Err(StoreError::Away.into());
        }
        let mut known = self.known(grant.sub).await?.ok_or_else(bad_token)?;
        if !known.credentials.contains(&grant.sid) {
            if !Box::pin(self.store.credential_exists(grant.sid, grant.sub)).await? {
                return Err(bad_token());
            }
            let others = known.credentials.iter().copied().take(REMEMBERED_CREDENTIALS);
            known.credentials = std::iter::once(grant.sid).chain(others).collect();
            self.identities.accounts.insert(grant.sub, known.clone());
        }
        check_not_suspended(&known.account)?;
        let Some(managed) = managed else { return Ok(Caller { account: known.account, grant }) };
        let own = |account: &Arc<Account>| account.owner_id == Some(grant.sub) && account.username.is_some();
        let Some(account) = self.account(managed).await?.filter(own) else {
            return Err(
                Code::Forbidden.because("`Referee-As` names none of your managed players. Send the `id` of one.")
            );
        };
        check_not_suspended(&account)?;
        Ok(Caller { account, grant })
    }

    async fn known(&self, id: Uuid) -> Answer<Option<Known>> {
        if let Some(known) = self.identities.accounts.get(&id) {
            return Ok(Some(known));
        }
        Ok(Box::pin(self.store.accounts(&[id])).await?.pop().map(|account| self.remember(account)))
    }

    fn remember(&self, account: Account) -> Known {
        let known = Known { account: Arc::new(account), credentials: Arc::new([]) };
        self.identities.accounts.insert(known.account.id, known.clone());
        known
    }

    pub(super) async fn account(&self, id: Uuid) -> Answer<Option<Arc<Account>>> {
        Ok(self.known(id).await?.map(|known| known.account))
    }

    /// At most one query, for those that are not remembered.
    pub async fn accounts(&self, ids: impl IntoIterator<Item = Uuid>) -> Answer<HashMap<Uuid, Arc<Account>>> {
        let (mut found, mut missing) = (HashMap::new(), Vec::new());
        for id in ids {
            match self.identities.accounts.get(&id) {
                Some(known) => drop(found.insert(id, known.account)),
                None => missing.push(id),
            }
        }
        if !missing.is_empty() {
            let loaded = Box::pin(self.store.accounts(&missing)).await?;
            found.extend(loaded.into_iter().map(|account| (account.id, self.remember(account).account)));
        }
        Ok(found)
    }

    /// For a player whom someone else would seat. A managed one is suspended with its owner.
    pub(super) async fn require_able_to_play(&self, player: &Account) -> Answer<()> {
        let by_owner = self.accounts(player.owner_id).await?.values().any(|owner| owner.suspended);
        if by_owner { Err(suspended(player)) } else { check_not_suspended(player) }
    }

    pub async fn player_named(&self, name: &str) -> Answer<Account> {
        player_named(&self.store, name).await
    }

    /// This instance acts on a change at once. The others hear of it with their next heartbeat.
    pub(super) fn account_changed(&self, account: Uuid) {
        self.identities.forget(account);
        self.hub.poke(account);
    }
}

pub async fn player_named(store: &crate::store::Store, name: &str) -> Answer<Account> {
    let found = store.account_named(&username::key(name)).await?.map(|(account, _)| account);
    found.ok_or_else(|| {
        Code::NotFound.because(format!("No player is called {}. Check the spelling.", typed::quoted(name)))
    })
}
