"""Russian, from the OpenCorpora dictionary as compiled for pymorphy3.

Version 2 also takes nouns from the Hunspell dictionary, by their affix flags.
"""

from collections.abc import Iterator
from pathlib import Path

from pymorphy3.opencorpora_dict import Dictionary  # type: ignore[import-untyped]

from hunspell import Affixes, Models, read_entries
from words import INFLECTED, NOT_A_NOUN, PLURAL, PROPER_NAME, Curated, Lexicon, fold

NAME_TAGS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
# Initials, misspellings and distortions.
NOISE_TAGS = frozenset({"Init", "Erro", "Dist"})
# Hunspell's flags for nouns that are listed in the singular.
NOUN_FLAGS = frozenset("FGHIJKN")


def build(root: Path, curated: Curated) -> Lexicon:
    """Derive the lexicon from the package unpacked under `root`."""
    lexicon = Lexicon(nouns=set(curated.supplement))
    adjectives: set[str] = set()
    possessives: set[str] = set()
    for word, tags, lemma in _entries(root):
        if tags & NOISE_TAGS:
            continue
        if "Poss" in tags:
            possessives.add(fold(word))
            continue
        if "NOUN" not in tags:
            if "ADJF" in tags and word == lemma:
                adjectives.add(fold(word))
            reason = NOT_A_NOUN
        elif tags & NAME_TAGS:
            reason = PROPER_NAME
        elif lemma in curated.exclude or {"Abbr", "Fixd"} <= tags:
            continue
        elif "nomn" not in tags:
            reason = INFLECTED
        elif "sing" in tags or ("Pltm" in tags and word == lemma):
            # Any singular, not only the lemma: счастье and счастие share a lexeme.
            if word == lemma or "Abbr" not in tags:
                lexicon.nouns.add(word)
            continue
        else:
            reason = PLURAL
        lexicon.mark([fold(word)], reason)

    # Иванов is a surname first, and a possessive adjective only second.
    lexicon.mark(
        [form for form in possessives if not lexicon.has(form, PROPER_NAME)], NOT_A_NOUN
    )
    # Whoever types второй does not mean a case of the rare noun втора.
    for form in adjectives:
        lexicon.forms[form] &= ~INFLECTED

    # Both spellings stay only where the supplement says that they are two words.
    with_yo = {word for word in lexicon.nouns - curated.exclude if "ё" in word}
    lexicon.nouns -= set(map(fold, with_yo)) - curated.supplement
    return lexicon


def extend(root: Path, first: Lexicon, curated: Curated) -> Lexicon:
    """The nouns that version 2 adds to `first`, with their forms."""
    entries: dict[str, frozenset[str]] = {}
    for word, flags in read_entries(root / "usr/share/hunspell/ru_RU.dic"):
        # Hunspell lists some instrumentals, such as лужей, as nouns of their own.
        instrumental = "H" in flags and word.endswith("й")
        if word.islower() and flags & NOUN_FLAGS and not instrumental:
            entries[word] = flags & NOUN_FLAGS

    # A word that OpenCorpora knows as something else counts only if it is listed.
    added = {word for word in entries if fold(word) not in first.forms}
    added = (added - curated.exclude) | curated.supplement
    added -= {fold(word) for word in added if "ё" in word}

    affixes = Affixes(root / "usr/share/hunspell/ru_RU.aff")
    # J is the singular of K. The plural of a mass noun is still a plural.
    models = Models(
        (word, frozenset("K") if flags == {"J"} else flags)
        for word, flags in entries.items()
    )
    legal = set(map(fold, first.nouns))
    lexicon = Lexicon(nouns={word for word in added if fold(word) not in legal})
    undeclined = {
        word
        for word in curated.earlier
        if first.forms.keys().isdisjoint(map(fold, _instrumentals(word)))
    }
    for word in lexicon.nouns | undeclined:
        flags = entries.get(word) or models.flags(word)
        forms = set(map(fold, affixes.expand(word, flags)))
        lexicon.mark(forms, INFLECTED)
        if any(form.endswith(("ами", "ями")) for form in forms):
            endings = ("а", "я") if word.endswith("е") else ("ы", "и")
            plurals = (
                f for f in forms if f.endswith(endings) and f[:-2] + "х" not in forms
            )
            lexicon.mark(plurals, PLURAL)
    return lexicon


def _instrumentals(word: str) -> set[str]:
    """The likely forms of the instrumental, by which a declined noun is known."""
    return {
        stem + end for stem in (word, word[:-1]) for end in ("ом", "ем", "ой", "ей")
    }


def _entries(root: Path) -> Iterator[tuple[str, frozenset[str], str]]:
    """Every word form, with its tags and its lemma."""
    dictionary = Dictionary(str(root / "pymorphy3_dicts_ru/data"))
    for word, tag, lemma, _, _ in dictionary.iter_known_words():
        yield word, tag.grammemes, lemma
