//! The public archive: a transparency log with an entry for every game that has ended, and for every redacted sheet.

mod export;
mod messages;

use std::sync::Arc;
use std::time::Instant;

use crate::base::GameId;
use crate::referee::receipt::Jwk;
use crate::referee::tlog::{Hash, Proof, SignedCheckpoint, TILE_WIDTH, TileId, TileLevel, TreeHead, verifier_key};
use crate::service::accounts::Keyring;
use crate::service::common::{Context, Result, from_text, secrets, unreadable};
use crate::service::engine::no_such_game;
use crate::store::Store;
use messages::ArchiveRefusal;

pub struct Transparency {
    store: Store,
    keyring: Arc<Keyring>,
}

pub struct ArchiveFacts {
    pub head: TreeHead,
    pub verifier_keys: Vec<String>,
    pub vouchers: Vec<String>,
}

impl Transparency {
    pub(super) fn new(Context { store, .. }: Context, keyring: Arc<Keyring>) -> Self {
        Self { store, keyring }
    }

    /// Names the archive on the first start. Its checkpoints carry the name, so it never changes afterwards.
    pub(super) async fn name(&self, wanted: Option<&str>) -> Result<()> {
        let made_up = format!("paper-referee/{}", hex::encode(secrets::bytes::<12>()));
        self.store.offer_origin(wanted.unwrap_or(&made_up)).await?;
        let origin = self.head().await?.origin;
        if wanted.is_some_and(|wanted| wanted != origin) {
            tracing::warn!(origin, "REFEREE_ORIGIN is ignored, since the archive has its origin already");
        }
        Ok(())
    }

    /// It rests as long as each batch took, so that the games from before an upgrade leave the database to the moves.
    pub(super) async fn enter_ended_games(&self) -> Result<()> {
        const FEW: usize = 100;
        loop {
            let started = Instant::now();
            if self.store.enter_ended_games().await? <= FEW {
                return Ok(());
            }
            tokio::time::sleep(started.elapsed()).await;
        }
    }

    async fn head(&self) -> Result<TreeHead> {
        let stored = self.store.archive_head().await?;
        let root = Hash(stored.root[..].try_into().map_err(unreadable)?);
        Ok(TreeHead { origin: stored.origin.unwrap_or_default(), size: stored.size as u64, root })
    }

    /// The keys are read from the database, as another instance may already sign with one that this one has not loaded.
    pub async fn facts(&self) -> Result<ArchiveFacts> {
        let (head, keys) = (self.head().await?, self.store.signing_keys().await?);
        let vouchers = keys.iter().rev().filter_map(|key| key.voucher.clone()).collect();
        let keys = keys.into_iter().map(|key| verifier_key(&head.origin, &Jwk::new(key.kid, key.public_key)));
        Ok(ArchiveFacts { verifier_keys: keys.collect(), vouchers, head })
    }

    pub async fn checkpoint(&self) -> Result<SignedCheckpoint> {
        self.keyring.sign_checkpoint(self.head().await?)
    }

    /// `address` is what follows `tile/`.
    pub async fn tile(&self, address: &str) -> Result<Vec<u8>> {
        let tile = TileId::parse(address).ok_or(ArchiveRefusal::BadTileAddress)?;
        let bytes = if tile.level == TileLevel::Entries {
            let first = (tile.index * TILE_WIDTH) as i64;
            let entries = self.store.archive_entries(first..first + tile.width as i64).await?;
            let with_length = |(_, text): &(_, String)| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
            (entries.len() as u64 == tile.width).then(|| entries.iter().flat_map(with_length).collect())
        } else {
            let hashes = self.store.tiles([tile].into()).await?.0.into_values().next().unwrap_or_default();
            hashes.get(..tile.bytes()).map(Vec::from)
        };
        Ok(bytes.ok_or(ArchiveRefusal::NoSuchTile)?)
    }

    pub async fn proof(&self, game: GameId) -> Result<Proof> {
        let Some((position, entry)) = self.store.entry_of_game(game).await? else {
            self.store.game_version(game).await?.ok_or_else(no_such_game)?;
            return Err(ArchiveRefusal::NotEntered.into());
        };
        let (index, checkpoint) = (position as u64, self.checkpoint().await?);
        let tiles = self.store.tiles(TileId::needed(checkpoint.head.size, &[index])).await?;
        let path = tiles.path(checkpoint.head.size, index).ok_or_else(|| unreadable("a tile is missing"))?;
        Ok(Proof { entry: from_text(&entry)?, index, path, checkpoint })
    }
}
