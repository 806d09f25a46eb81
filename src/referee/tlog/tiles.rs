//! The Merkle tree in tiles of 256 hashes, as c2sp.org/tlog-tiles lays it out.
//!
//! `tlog_tiles` does the arithmetic. Its own paths are those of Go's checksum database, so ours are written here.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use tlog_tiles::{Error, HASH_SIZE, Hash, HashReader, Tile};

use super::TreeHead;

const HEIGHT: u8 = 8;
pub const TILE_WIDTH: u64 = 1 << HEIGHT;
/// No tree comes near this size, and below it no index can overflow.
pub const LARGEST_TREE: u64 = 1 << 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileLevel {
    Entries,
    /// Level 0 holds the hashes of the entries, and each higher one the hashes of the full tiles below it.
    Hashes(u8),
}

/// The first `width` items of a tile. Its `Display` is its address under `tile/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId {
    pub level: TileLevel,
    pub index: u64,
    pub width: u64,
}

impl fmt::Display for TileId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            TileLevel::Entries => write!(out, "entries/")?,
            TileLevel::Hashes(level) => write!(out, "{level}/")?,
        }
        for place in (1..=self.index.max(1).ilog(1000)).rev() {
            write!(out, "x{:03}/", self.index / 1000_u64.pow(place) % 1000)?;
        }
        write!(out, "{:03}", self.index % 1000)?;
        if self.width < TILE_WIDTH { write!(out, ".p/{}", self.width) } else { Ok(()) }
    }
}

impl TileId {
    /// Takes only the one spelling that the specification allows.
    pub fn parse(address: &str) -> Option<Self> {
        let (level, rest) = address.split_once('/')?;
        let level = if level == "entries" { TileLevel::Entries } else { TileLevel::Hashes(level.parse().ok()?) };
        let (index, width) = rest.split_once(".p/").unwrap_or((rest, "256"));
        let tile = Self { level, index: index.replace(['x', '/'], "").parse().ok()?, width: width.parse().ok()? };
        let is_possible = tile.index < LARGEST_TREE && (1..=TILE_WIDTH).contains(&tile.width);
        (is_possible && tile.to_string() == address).then_some(tile)
    }

    /// The tiles that a tree of `size` needs for its root, and for any proof about one of these entries.
    pub fn needed(size: u64, entries: &[u64]) -> BTreeSet<Self> {
        let mut tiles = BTreeSet::new();
        for level in (0..).take_while(|level| size >> (HEIGHT * level) > 0) {
            let hashes = size >> (HEIGHT * level);
            for index in entries.iter().chain([&size]).map(|entry| entry >> (HEIGHT * (level + 1))) {
                let width = hashes.saturating_sub(index * TILE_WIDTH).min(TILE_WIDTH);
                tiles.extend((width > 0).then_some(Self { level: TileLevel::Hashes(level), index, width }));
            }
        }
        tiles
    }

    /// The size of a tile of hashes.
    pub const fn bytes(self) -> usize {
        self.width as usize * HASH_SIZE
    }
}

/// Some tiles of a tree, by level and index. Nothing in them is trusted until it has been checked against a head.
#[derive(Clone, Default)]
pub struct Tiles(pub BTreeMap<(u8, u64), Vec<u8>>);

impl HashReader for Tiles {
    fn read_hashes(&self, indexes: &[u64]) -> Result<Vec<Hash>, Error> {
        let read = |&index| {
            let tile = Tile::from_index(HEIGHT, index);
            tile.hash_at_index(self.0.get(&(tile.level(), tile.level_index())).ok_or(Error::InvalidTile)?, index)
        };
        indexes.iter().map(read).collect()
    }
}

impl Tiles {
    /// Adds a leaf to a tree of `size`, whose last tiles must be here.
    pub fn push(&mut self, size: u64, leaf: Hash) {
        let mut hash = leaf;
        for level in 0.. {
            let tile = self.0.entry((level, size >> (HEIGHT * (level + 1)))).or_default();
            tile.extend(hash.0);
            if tile.len() != TILE_WIDTH as usize * HASH_SIZE {
                return;
            }
            hash = Tile::subtree_hash(tile);
        }
    }

    /// The root of the first `size` entries.
    pub fn root(&self, size: u64) -> Option<Hash> {
        tlog_tiles::tree_hash(size, self).ok()
    }

    /// The path from the entry at `index` to the root.
    pub fn path(&self, size: u64, index: u64) -> Option<Vec<Hash>> {
        tlog_tiles::prove_record(size, index, self).ok()
    }

    /// The hash of the entry at `index`, if the tiles prove it against `head`.
    pub fn proven_leaf(&self, head: &TreeHead, index: u64) -> Option<Hash> {
        let leaf = self.read_hashes(&[tlog_tiles::stored_hash_index(0, index)]).ok()?.pop()?;
        tlog_tiles::check_record(&self.path(head.size, index)?, head.size, head.root, index, leaf).ok().map(|()| leaf)
    }

    /// The root of the first `size` entries and its consistency proof, if that holds against `head`.
    pub fn proven_root(&self, head: &TreeHead, size: u64) -> Option<(Hash, Vec<Hash>)> {
        if size == 0 {
            return Some((tlog_tiles::EMPTY_HASH, Vec::new()));
        }
        let (root, proof) = (self.root(size)?, tlog_tiles::prove_tree(head.size, size, self).ok()?);
        tlog_tiles::check_tree(&proof, head.size, head.root, size, root).ok().map(|()| (root, proof))
    }
}
