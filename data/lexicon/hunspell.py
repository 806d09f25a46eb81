"""Reading a Hunspell dictionary, and declining words that it lacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from words import read_lines

Entry = tuple[str, frozenset[str]]

# A shorter shared ending says too little about how a word declines.
ENDING_LENGTHS = range(6, 1, -1)
# Most nouns with these endings never decline, or have no singular.
UNDECLINED = tuple("оуюэєыиії")
# A noun with one of these endings declines as an adjective, as курсовая does.
ADJECTIVAL = ("ая", "яя")


def read_entries(path: Path) -> Iterator[Entry]:
    """Each word of a .dic file, with its affix flags."""
    for line in read_lines(path)[1:]:
        word, _, letters = line.partition("/")
        yield word, frozenset(letters)


@dataclass(frozen=True)
class Suffix:
    """One Hunspell SFX rule."""

    strip: str
    add: str
    condition: re.Pattern[str]


class Affixes:
    """The suffix rules of a Hunspell .aff file."""

    def __init__(self, path: Path) -> None:
        self._rules: dict[tuple[str, str], list[Suffix]] = defaultdict(list)
        for line in read_lines(path):
            match line.split():
                case ["SFX", flag, strip, add, condition, *_]:
                    strip, add = strip.strip("0"), add.strip("0")
                    rule = Suffix(strip, add, re.compile(f"{condition}$"))
                    self._rules[flag, strip].append(rule)

    def expand(self, word: str, flags: frozenset[str]) -> set[str]:
        """The forms that `flags` make of `word`."""
        return {
            word[:cut] + rule.add
            for flag in flags
            for cut in range(len(word) + 1)
            for rule in self._rules.get((flag, word[cut:]), ())
            if rule.condition.search(word)
        }


class Models:
    """Guesses a noun's affix flags from the known nouns that end as it does."""

    def __init__(self, nouns: Iterable[Entry]) -> None:
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        for word, flags in nouns:
            for length in ENDING_LENGTHS:
                self._votes[word[-length:]]["".join(sorted(flags))] += 1

    def flags(self, word: str) -> frozenset[str]:
        """The commonest flags for the longest known ending, or none."""
        if not word.endswith(UNDECLINED + ADJECTIVAL):
            for length in ENDING_LENGTHS:
                if votes := self._votes.get(word[-length:]):
                    return frozenset(max(sorted(votes), key=votes.__getitem__))
        return frozenset()
