"""English: parts of speech from WordNet, current spellings from SCOWL."""

import re
from collections import defaultdict
from pathlib import Path

from words import (
    INFLECTED,
    NOT_A_NOUN,
    PLURAL,
    PROPER_NAME,
    Curated,
    Lexicon,
    read_lines,
)

# SCOWL ranks its words from level 10, the commonest, to 95.
NOUN_LEVEL = 80
NAME_LEVEL = 70
EVERYDAY_LEVEL = 60


def build(root: Path, curated: Curated) -> Lexicon:
    """Derive the lexicon from the packages unpacked under `root`."""
    wordnet = root / "usr/share/wordnet"
    scowl = root / "usr/share/dict/scowl"
    known = _scowl(scowl, "words", NOUN_LEVEL)
    common, names = _wordnet_nouns(wordnet)
    others = _other_parts_of_speech(wordnet, known)

    # SCOWL has no hyphens, so a compound counts if it knows the parts.
    candidates = {word for word in common if known.issuperset(word.split("-"))}
    # A possessive in SCOWL finds nouns that WordNet lacks.
    everyday = _scowl(scowl, "words", EVERYDAY_LEVEL)
    candidates |= {w for w in everyday if f"{w}'s" in everyday and w not in others}
    candidates = (candidates | curated.supplement) - curated.exclude

    irregular = _exceptions(wordnet / "noun.exc")
    plurals: set[str] = set()
    for noun in candidates:
        if len(noun) > 2:
            regular = _regular_plurals(noun)
            if noun in known and noun not in curated.supplement:
                regular &= known
            plurals |= (regular | irregular[noun]) - {noun}

    lexicon = Lexicon(nouns=(candidates - plurals) | curated.supplement)
    lexicon.mark(plurals, PLURAL)
    lexicon.mark((f"{noun}'s" for noun in candidates | plurals), INFLECTED)
    lexicon.mark(others, NOT_A_NOUN)
    contractions = _scowl(scowl, "contractions", EVERYDAY_LEVEL)
    lexicon.mark(map(str.lower, contractions), NOT_A_NOUN)

    names |= _scowl(scowl, "upper", NAME_LEVEL)
    names |= _scowl(scowl, "proper-names", NOUN_LEVEL)
    # A name that is also a lower-case word of unknown kind may be a noun.
    unclear = everyday - lexicon.forms.keys()
    capitalised = {name.lower() for name in names if not name.isupper()}
    lexicon.mark(capitalised - (unclear - common), PROPER_NAME)
    return lexicon


def extend(root: Path, first: Lexicon, curated: Curated) -> Lexicon:
    """The nouns that version 2 adds to `first`, with their forms."""
    irregular = _exceptions(root / "usr/share/wordnet/noun.exc")
    lexicon = Lexicon(nouns=set(curated.supplement))
    for noun in curated.supplement:
        # A noun such as headphones is a plural already.
        if not re.search("[^isu]s$", noun):
            plurals = _regular_plurals(noun) | irregular[noun]
            lexicon.mark(plurals, PLURAL)
            lexicon.mark([f"{noun}'s"], INFLECTED)
    return lexicon


def _scowl(folder: Path, kind: str, level: int) -> set[str]:
    """The entries of one kind, in every spelling variety, up to `level`."""
    return {
        word
        for path in folder.glob(f"*-{kind}.*")
        if int(path.suffix[1:]) <= level
        for word in read_lines(path)
    }


def _synsets(path: Path) -> list[tuple[list[str], bool]]:
    """Each synset's words, and whether it is an instance, as London is of city."""
    synsets = []
    for line in read_lines(path):
        if not line.startswith(" "):
            fields = line.partition("|")[0].split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            # An adjective may carry its position, as in galore(ip).
            synsets.append(([w.partition("(")[0] for w in words], "@i" in fields))
    return synsets


def _wordnet_nouns(folder: Path) -> tuple[set[str], set[str]]:
    """The common nouns, and the names in their own capitals."""
    common: set[str] = set()
    names: set[str] = set()
    for words, is_instance in _synsets(folder / "data.noun"):
        for word in words:
            if word.islower() and not is_instance:
                common.add(word)
            elif word[0].isupper() and is_instance:
                names.add(word)
    return common, names


def _exceptions(path: Path) -> defaultdict[str, set[str]]:
    """The irregular forms of each base word."""
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for line in read_lines(path):
        form, *bases = line.split()
        for base in bases:
            forms[base].add(form)
    return forms


def _other_parts_of_speech(folder: Path, known: set[str]) -> set[str]:
    """Verbs, adjectives and adverbs, with the forms of them that SCOWL knows."""
    endings = {"verb": ("ed", "ing"), "adj": ("er", "est", "ly"), "adv": ()}
    found: set[str] = set()
    for part, suffixes in endings.items():
        irregular = _exceptions(folder / f"{part}.exc")
        for words, _ in _synsets(folder / f"data.{part}"):
            for word in filter(str.islower, words):
                stems = {word, word.removesuffix("e"), re.sub("y$", "i", word)}
                regular = {stem + suffix for stem in stems for suffix in suffixes}
                if part == "verb":
                    regular |= _regular_plurals(word)
                found |= {word} | irregular[word] | (regular & known)
    return found


def _regular_plurals(noun: str) -> set[str]:
    """The spellings that a regular plural of `noun` could have."""
    if compound := re.fullmatch(r"([a-z]+)(-(?:in|of|at)-.+)", noun):
        return {head + compound[2] for head in _regular_plurals(compound[1])}
    if noun.endswith("sis"):
        return {noun[:-2] + "es"}
    if noun.endswith(("s", "x", "z", "sh")):
        return {noun + "es"}
    if noun.endswith(("ch", "o")):
        return {noun + "es", noun + "s"}
    if re.search("([^aeiou]|qu)y$", noun):
        return {noun[:-1] + "ies"}
    if noun.endswith("man"):
        return {noun[:-2] + "en", noun + "s"}
    return {noun + "s"}
