"""Derive both versions of each language's lexicon from the pinned sources.

Also checks the curated lists, the pools and the categories.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import ducer  # type: ignore[import-untyped]

import english
import russian
import sources
import ukrainian
from words import (
    NOT_A_NOUN,
    PROPER_NAME,
    Curated,
    Lexicon,
    fold,
    is_playable,
    read_lines,
    read_pairs,
    sort_key,
)

HERE = Path(__file__).resolve().parent
LANGUAGES = {
    "uk": (ukrainian.build, ukrainian.extend, [sources.HUNSPELL_UK]),
    "ru": (russian.build, russian.extend, [sources.OPENCORPORA, sources.HUNSPELL_RU]),
    "en": (english.build, english.extend, [sources.WORDNET, sources.SCOWL]),
}
# The genitive of a specialist often names the field too, as агротехника does.
SCIENCE_ENDINGS = ("ика", "іка")
MIN_POOL_WORDS = 1000
MIN_CATEGORY_WORDS = 15


def derive(language: str, cache: Path) -> tuple[Lexicon, Lexicon]:
    """One language's version 1, and the changes that version 2 makes to it."""
    build, extend, packages = LANGUAGES[language]
    curated = Curated.read(HERE / language)
    revised = Curated.read(HERE / language / "v2")
    # What version 1 excluded comes back only through the supplement of version 2.
    exclude = revised.exclude | curated.exclude
    revised = replace(revised, exclude=exclude, earlier=curated.supplement)
    with tempfile.TemporaryDirectory() as root:
        for package in packages:
            package.unpack(cache, Path(root))
        first = first_version(language, build(Path(root), curated), curated)
        added = extend(Path(root), first, revised)
    return first, second_version(language, first, added, revised)


def first_version(language: str, raw: Lexicon, curated: Curated) -> Lexicon:
    """Apply the curated lists to what the sources give."""
    # The server prefers a name to another part of speech, but nearly every
    # adjective is somebody's surname. reasons.tsv restores the famous names.
    forms = {
        form: NOT_A_NOUN if reasons == PROPER_NAME | NOT_A_NOUN else reasons
        for form, reasons in raw.forms.items()
    } | curated.reasons
    return Lexicon(
        nouns={w for w in raw.nouns - curated.exclude if is_playable(w, language)},
        forms={f: r for f, r in forms.items() if r and is_playable(f, language)},
    )


def second_version(
    language: str, first: Lexicon, added: Lexicon, revised: Curated
) -> Lexicon:
    """The new nouns, and the forms whose reasons differ from those in `first`."""
    nouns = {word for word in added.nouns - first.nouns if is_playable(word, language)}
    legal = set(map(fold, first.nouns | nouns))
    forms = {
        form: first.forms.get(form, 0) | reasons
        for form, reasons in added.forms.items()
        # A guessed form must not convict a word that may be something else.
        if not first.has(form, NOT_A_NOUN) and not form.endswith(SCIENCE_ENDINGS)
    } | revised.reasons
    return Lexicon(
        nouns=nouns,
        forms={
            form: reasons
            for form, reasons in forms.items()
            if reasons != first.forms.get(form, 0)
            and form not in legal
            and is_playable(form, language)
        },
    )


def render(lexicon: Lexicon) -> tuple[bytes, bytes]:
    """The content of the list of nouns, and of the map of forms."""
    nouns = "".join(f"{word}\n" for word in sorted(lexicon.nouns, key=sort_key))
    items = sorted((form.encode(), bits) for form, bits in lexicon.forms.items())
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "forms.fst")
        ducer.Map.build(path, items)
        return nouns.encode(), path.read_bytes()


def list_faults(language: str, first: Lexicon, second: Lexicon) -> Iterator[str]:
    """What is wrong with the curated lists of either version."""
    folder = HERE / language
    lists = ("supplement.txt", "exclude.txt", "reasons.tsv")
    for name in (*lists, *(f"v2/{name}" for name in lists), "pool.tsv"):
        words = [word for word, _ in read_pairs(folder / name)]
        if words != sorted(set(words), key=sort_key):
            yield f"{name} is not sorted, or repeats a word"
        for word in words:
            if not is_playable(word, language):
                yield f"{name}: {word!r} is not in normal form"

    for version, nouns in (("", first.nouns), ("v2/", first.nouns | second.nouns)):
        curated = Curated.read(folder / version)
        for word in sorted(curated.supplement & curated.exclude):
            yield f"{version}exclude.txt: {word} is both added and excluded"
        legal = set(map(fold, nouns))
        for word in curated.reasons:
            if word in legal or word != fold(word):
                yield f"{version}reasons.tsv: {word} would never be looked up"
    for word in sorted(Curated.read(folder / "v2").supplement - second.nouns):
        yield f"v2/supplement.txt: {word} adds nothing"


def pool_faults(language: str) -> Iterator[str]:
    """What is wrong with the pool, given nouns.txt and the categories."""
    nouns = set(read_lines(HERE / language / "nouns.txt"))
    categories = dict(read_pairs(HERE / "categories.tsv"))
    pool = read_pairs(HERE / language / "pool.tsv")
    if len(pool) < MIN_POOL_WORDS:
        yield f"pool.tsv has only {len(pool)} words"
    for word, category in pool:
        if word not in nouns:
            yield f"pool.tsv: {word} is not in nouns.txt"
        if not (word.isalpha() and 4 <= len(word) <= 12):
            yield f"pool.tsv: {word} is not 4 to 12 letters"
        if category not in categories:
            yield f"pool.tsv: {word} has the unknown category {category!r}"
    sizes = Counter(category for _, category in pool)
    for category in categories:
        if sizes[category] < MIN_CATEGORY_WORDS:
            yield f"pool.tsv has only {sizes[category]} words in {category}"


def process(language: str, cache: Path, *, check: bool) -> list[str]:
    """Write or compare one language's files, and return the faults found."""
    first, second = derive(language, cache)
    print(
        f"{language}: {len(first.nouns)} nouns, {len(first.forms)} forms; version 2"
        f" adds {len(second.nouns)} nouns and changes {len(second.forms)} forms"
    )
    names = ("nouns.txt", "forms.fst", "v2/added.txt", "v2/forms.fst")
    faults = []
    for name, content in zip(names, (*render(first), *render(second)), strict=True):
        path = HERE / language / name
        if not check:
            path.write_bytes(content)
        elif path.read_bytes() != content:
            faults.append(f"{name} differs from what the sources give")
    return [*faults, *list_faults(language, first, second), *pool_faults(language)]


def main() -> int:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, do not write")
    parser.add_argument("--language", choices=LANGUAGES, help="only this language")
    parser.add_argument("--cache", type=Path, help="keep the downloads in this folder")
    arguments = parser.parse_args()

    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        cache = arguments.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        for language in [arguments.language] if arguments.language else LANGUAGES:
            for fault in process(language, cache, check=arguments.check):
                print(f"{language}: {fault}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
