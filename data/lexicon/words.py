"""What the three languages share: the normal form, reasons and curated lists."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

# Why a form is not a legal word. The server reads these bits from forms.fst.
PLURAL = 1
INFLECTED = 2
PROPER_NAME = 4
NOT_A_NOUN = 8

REASONS = {
    "unknown": 0,
    "plural": PLURAL,
    "inflected": INFLECTED,
    "proper_name": PROPER_NAME,
    "not_a_noun": NOT_A_NOUN,
}

ALPHABETS = {
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "en": "abcdefghijklmnopqrstuvwxyz",
}
_SHAPES = {
    language: re.compile(f"[{letters}]+(?:['-][{letters}]+)*")
    for language, letters in ALPHABETS.items()
}


def is_playable(word: str, language: str) -> bool:
    """Whether `word` is 3 to 32 letters, with any hyphen or apostrophe inside."""
    letters = len(word) - word.count("-") - word.count("'")
    return 3 <= letters <= 32 and _SHAPES[language].fullmatch(word) is not None


def fold(word: str) -> str:
    """The spelling by which the server looks `word` up."""
    return word.replace("ё", "е")


def sort_key(word: str) -> tuple[bytes, bytes]:
    """The order of nouns.txt, which the server binary-searches."""
    return fold(word).encode(), word.encode()


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 file."""
    return path.read_text(encoding="utf-8").splitlines()


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """The first column of each tab-separated line, and the rest of that line."""
    return [line.partition("\t")[::2] for line in read_lines(path)]


@dataclass(frozen=True)
class Curated:
    """One language's corrections to its sources."""

    supplement: frozenset[str]
    exclude: frozenset[str]
    reasons: dict[str, int]
    # The supplement of the version before, whose nouns may lack their forms.
    earlier: frozenset[str] = frozenset()

    @classmethod
    def read(cls, folder: Path) -> "Curated":
        """Read the three lists in a language's folder."""
        return cls(
            supplement=frozenset(read_lines(folder / "supplement.txt")),
            exclude=frozenset(read_lines(folder / "exclude.txt")),
            reasons={
                word: sum(REASONS[name] for name in names.split(","))
                for word, names in read_pairs(folder / "reasons.tsv")
            },
        )


@dataclass
class Lexicon:
    """The legal words, and the reasons against every other known form."""

    nouns: set[str] = field(default_factory=set)
    forms: dict[str, int] = field(default_factory=dict)

    def mark(self, forms: Iterable[str], reason: int) -> None:
        """Add `reason` to each of `forms`."""
        for form in forms:
            self.forms[form] = self.forms.get(form, 0) | reason

    def has(self, form: str, reasons: int) -> bool:
        """Whether `form` has any of `reasons`."""
        return bool(self.forms.get(form, 0) & reasons)
