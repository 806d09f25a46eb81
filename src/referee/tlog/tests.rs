use ed25519_dalek::SigningKey;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::*;
use crate::base::GameId;
use crate::games::Seat;
use crate::referee::audit::Signature;
use crate::referee::receipt::Jwk;

const ORIGIN: &str = "games.example/v1/archive";

fn entry(number: u64) -> Entry {
    Entry::Game { game_id: GameId(Uuid::from_u128(number.into())), hash: "ab".repeat(32), seq: 9 }
}

/// RFC 6962's definition, word for word.
fn plain_root(leaves: &[Hash]) -> Hash {
    match leaves {
        [] => Hash(Sha256::digest([]).into()),
        [leaf] => *leaf,
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            Hash(Sha256::digest([&[1][..], &plain_root(left).0, &plain_root(right).0].concat()).into())
        }
    }
}

fn tree(size: u64) -> (Vec<Hash>, Tiles, TreeHead) {
    let (leaves, mut tiles): (Vec<Hash>, _) =
        ((0..size).map(|number| entry(number).leaf()).collect(), Tiles::default());
    (0..).zip(&leaves).for_each(|(index, &leaf)| tiles.push(index, leaf));
    let head = TreeHead { origin: ORIGIN.to_owned(), size, root: plain_root(&leaves) };
    (leaves, tiles, head)
}

fn only_needed(all: &Tiles, size: u64, entry: u64) -> Tiles {
    let copy = |tile: TileId| {
        let TileLevel::Hashes(level) = tile.level else { panic!("{tile}") };
        assert_eq!(all.0[&(level, tile.index)].len(), tile.bytes());
        ((level, tile.index), all.0[&(level, tile.index)].clone())
    };
    Tiles(TileId::needed(size, &[entry]).into_iter().map(copy).collect())
}

fn keys(seed: u8) -> (SigningKey, [String; 1]) {
    let key = SigningKey::from_bytes(&[seed; 32]);
    let verifier = verifier_key(ORIGIN, &Jwk::of_public_key(key.verifying_key().as_bytes()));
    (key, [verifier])
}

fn proof_text() -> String {
    let (_, tiles, head) = tree(7);
    let checkpoint = head.sign(&keys(1).0).unwrap();
    Proof { entry: entry(2), index: 2, path: tiles.path(7, 2).unwrap(), checkpoint }.to_string()
}

#[test]
fn the_needed_tiles_prove_any_entry_and_any_earlier_tree() {
    let mut rng = StdRng::seed_from_u64(1);
    for size in [0, 1, 2, 255, 256, 257, 512, 700, 65_536, 70_000] {
        let (leaves, all, head) = tree(size);
        assert_eq!(only_needed(&all, size, size).root(size), Some(head.root), "{size}");
        let random: Vec<u64> = (0..4).map(|_| rng.random_range(0..=size)).collect();
        for index in [0, 254, 255, 256, 65_535, size.max(1) - 1].into_iter().chain(random).filter(|&at| at < size) {
            let mut tiles = only_needed(&all, size, index);
            assert_eq!(tiles.proven_leaf(&head, index), Some(leaves[index as usize]), "{index} of {size}");
            assert_eq!(
                tiles.proven_root(&head, index + 1).map(|(root, _)| root),
                Some(plain_root(&leaves[..=index as usize]))
            );

            tiles.0.get_mut(&(0, index / 256)).unwrap()[(index % 256 * 32) as usize] ^= 1;
            assert_eq!(tiles.proven_leaf(&head, index), None, "{index} of {size}");
        }
    }
}

#[test]
fn a_tile_has_one_address() {
    for address in ["0/000", "1/x001/x234/067", "entries/x001/000.p/255", "63/999.p/1"] {
        assert_eq!(TileId::parse(address).unwrap().to_string(), address);
    }
    assert_eq!(TileId::parse("1/x001/x234/067").unwrap().index, 1_234_067);
    let huge = format!("0/{}999", "x999/".repeat(6));
    for address in
        ["0/0", "00/000", "0/x000/001", "0/001/002", "0/000.p/0", "0/000.p/256", "0/000.p/01", "0/+00", &huge]
    {
        assert_eq!(TileId::parse(address), None, "{address}");
    }
}

#[test]
fn entries_are_canonical_json() {
    for entry in [entry(1), Entry::Redaction { game_id: GameId::default(), redacted: Seat::One }] {
        assert_eq!(entry.text(), serde_json_canonicalizer::to_string(&entry).unwrap());
    }
}

#[test]
fn a_proof_holds_however_it_was_saved_but_only_under_its_own_key() {
    let text = proof_text();
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [text.clone(), text.replace('\n', "\r\n"), text.trim_end().to_owned(), format!("\u{FEFF}{text}\n\n")];
    for file in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let check = Proof::read(&file).unwrap().check(&keys(1).1, None).unwrap();
        assert_eq!((check.valid, check.index, check.size, check.entry), (true, 2, 7, entry(2)));
    }
    let check = Proof::read(text.as_bytes()).unwrap().check(&keys(2).1, None).unwrap();
    assert_eq!((check.valid, check.signature), (false, Signature::Unchecked));
}

#[test]
fn no_changed_character_leaves_a_proof_valid() {
    let (text, (_, keys)) = (proof_text(), keys(1));
    for (at, old) in text.char_indices() {
        let changed = format!("{}{}{}", &text[..at], if old == '3' { '4' } else { '3' }, &text[at + old.len_utf8()..]);
        let check = Proof::read(changed.as_bytes()).and_then(|proof| proof.check(&keys, None));
        assert!(!check.is_ok_and(|check| check.valid), "{changed}");
    }
}
