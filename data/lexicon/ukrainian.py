"""Ukrainian, from the Hunspell dictionary.

Hunspell has no parts of speech, so they are read off the affix flags. The
flags' meanings hold for the pinned version only.
"""

import re
from pathlib import Path

from hunspell import Affixes, Models, read_entries
from words import (
    INFLECTED,
    NOT_A_NOUN,
    PLURAL,
    PROPER_NAME,
    Curated,
    Lexicon,
)

NOUN_FLAGS = frozenset("01234%ACDFQV")
PLURAL_ONLY_FLAGS = frozenset("nop")
PLURAL_FLAGS = frozenset("$(-.89;<BIOSTUW[\\_bdfmvw")
ADJECTIVE_FLAG = "j"
# Nouns that decline as adjectives: the singular, its feminine and its plural.
SUBSTANTIVE_FLAGS = frozenset("Ee_")

# Contractions such as к-сть and вид-во, as against compounds such as е-пошта.
CONTRACTION = re.compile(r".{1,4}-(сть|в[оа]|ка|ра|ще|[трндк])")
# The rest describe entries without flags, which may be any part of speech.
COMPOUND_NOUN = re.compile(
    r".{3,}(ательє|бюро|журі|інтерв'ю|кафе|купе|леді|лобі|ралі|реле|сафарі|таксі"
    r"|фентезі|шоу|[оеє]лов|ослов|позов)"
)
VERB_OR_ADVERB = re.compile(
    r".+(ся|сь|[аяую]чи|вши|[аиіяу]ти|[йьеєи](мо|те)|[еєи]ш|[ую]ть|[аиі](в|л[аои])"
    r"|[ауюя]є|[сцз]ьки|еро|[ое]ньк[ои]|(будь|небудь))"
    r"|(по-|будь-|що|аби|ані|чим|якнай|хтозна-|казна-|бозна-).+"
    r"|(в|у|на|за|до|з|по|від|не|ні|спо).{3,}"
)
CASE_ENDING = "(?:[аяуюіиїе]|[ое]ві|[оеєая]м|[оеє]ю|[ії]в|ей|[ая]ми|[ая]х)"

# These took a hyphen before the spelling of 2019, and have been joined since.
PREFIXED = re.compile(
    r"(арт|веб|віце|екс|лейб|максі|міні|обер|поп|прес|смарт|топ|унтер|флеш|фолк|штабс)"
    r"(-?)([^-]{4,})"
)


def build(root: Path, curated: Curated) -> Lexicon:
    """Derive the lexicon from the package unpacked under `root`."""
    affixes = Affixes(root / "usr/share/hunspell/uk_UA.aff")
    lexicon = Lexicon(nouns=set(curated.supplement))
    flagless: set[str] = set()
    substantives: dict[str, frozenset[str]] = {}
    declined: set[str] = set()

    for word, flags in read_entries(root / "usr/share/hunspell/uk_UA.dic"):
        if word.isupper() or CONTRACTION.fullmatch(word):
            continue
        if word[0].isupper():
            forms = affixes.expand(word, flags) | {word}
            lexicon.mark(map(str.lower, forms), PROPER_NAME)
        elif not word.islower():
            continue
        elif not flags:
            flagless.add(word)
        elif _is_noun(flags):
            # An excluded plural, such as квіти, still has cases.
            if word not in curated.exclude or curated.reasons.get(word) == PLURAL:
                _add_noun(lexicon, affixes, word, flags)
                declined.add(word)
        else:
            if "E" in flags:
                substantives[word] = flags & SUBSTANTIVE_FLAGS
            if "E" not in flags or ADJECTIVE_FLAG in flags:
                lexicon.mark(affixes.expand(word, flags) | {word}, NOT_A_NOUN)

    _add_substantives(lexicon, affixes, substantives, curated)
    _add_flagless(lexicon, flagless, curated.supplement - declined)
    return lexicon


def extend(root: Path, first: Lexicon, curated: Curated) -> Lexicon:
    """The nouns that version 2 adds to `first`, with their forms."""
    nouns = first.nouns | curated.supplement
    added = {other for word in nouns for other in _spellings(word, nouns)}
    added = (added - curated.exclude) | curated.supplement

    affixes = Affixes(root / "usr/share/hunspell/uk_UA.aff")
    entries = list(read_entries(root / "usr/share/hunspell/uk_UA.dic"))
    models = Models(
        (word, flags)
        for word, flags in entries
        if word in first.nouns and flags & NOUN_FLAGS
        # The plural of a masculine mass noun is still a plural.
        if flags & PLURAL_FLAGS or word.endswith(tuple("аяеоь"))
    )
    listed = {word for word, _ in entries}
    lexicon = Lexicon()
    for word in (added - first.nouns) | (curated.earlier - listed):
        _add_noun(lexicon, affixes, word, models.flags(word))
    return lexicon


def _spellings(word: str, nouns: set[str]) -> set[str]:
    """The other usual spellings of a noun."""
    spellings = {
        word.replace("ґ", "г"),
        word.replace("проєк", "проек"),
        word.replace("проек", "проєк"),
    }
    if match := PREFIXED.fullmatch(word):
        prefix, hyphen, rest = match.groups()
        if hyphen:
            spellings.add(prefix + ("'" if rest[0] in "яюєї" else "") + rest)
        # The other prefixes also begin plain words, such as екстракт and попит.
        elif prefix in {"веб", "віце", "міні", "смарт", "флеш"} and rest in nouns:
            spellings.add(f"{prefix}-{rest}")
    return spellings - {word}


def _is_noun(flags: frozenset[str]) -> bool:
    # R alone also declines pronouns and numerals; with a or v it is ім'я or теля.
    neuter = "R" in flags and not flags.isdisjoint("av")
    return neuter or not flags.isdisjoint(NOUN_FLAGS | PLURAL_ONLY_FLAGS)


def _add_noun(
    lexicon: Lexicon, affixes: Affixes, word: str, flags: frozenset[str]
) -> None:
    singular = affixes.expand(word, flags - PLURAL_FLAGS)
    plural = affixes.expand(word, flags & PLURAL_FLAGS)
    # An instrumental in -ми has a locative in -х beside it; рами has none.
    nominative = {
        form
        for form in plural
        if form.endswith(tuple("иіїая"))
        and not form.endswith("ьми")
        and not (form.endswith("ми") and form[:-2] + "х" in plural)
    }
    if plural and not nominative:
        # The rules leave it out where it equals the genitive singular: ночі, вікна.
        endings = tuple("ая" if word.endswith(tuple("оея")) else "і")
        nominative = {form for form in singular if form.endswith(endings)} - {word}
    lexicon.nouns.add(word)
    lexicon.mark(nominative, PLURAL)
    lexicon.mark(singular | (plural - nominative), INFLECTED)


def _add_substantives(
    lexicon: Lexicon,
    affixes: Affixes,
    substantives: dict[str, frozenset[str]],
    curated: Curated,
) -> None:
    """Add the nouns that decline as adjectives.

    The source lets almost any adjective stand as a noun (старий, нове, інші),
    so one that is also an adjective counts only if the supplement names it.
    """
    for word in curated.supplement:
        if word.endswith("ий"):
            substantives.setdefault(word, frozenset("E_"))
    for word, flags in substantives.items():
        doubtful = lexicon.has(word, NOT_A_NOUN) or word.endswith("і")
        if word in curated.supplement or not (doubtful or word in curated.exclude):
            _add_noun(lexicon, affixes, word, flags)
            if "e" in flags:
                feminine = affixes.expand(word, frozenset("e"))
                lexicon.nouns.update(f for f in feminine if f.endswith(("а", "я")))


def _add_flagless(
    lexicon: Lexicon, flagless: set[str], undeclined: frozenset[str]
) -> None:
    """Sort the entries that are listed form by form, leaving the unclear unknown."""
    simple = {word for word in flagless if "-" not in word}
    compounds = {word for word in simple if COMPOUND_NOUN.fullmatch(word)}
    lexicon.nouns |= compounds
    stems = {
        re.sub("[аяь]$", "", word)
        for word in undeclined | compounds
        if not word.endswith(tuple("оеєиіїую"))
    }
    case_form = re.compile(f"(?:{'|'.join(sorted(stems))}){CASE_ENDING}")

    for word in sorted(simple - lexicon.nouns):
        if case_form.fullmatch(word):
            is_plural = word.endswith("и") and not word.endswith(("ами", "ями"))
            lexicon.mark([word], PLURAL if is_plural else INFLECTED)
        elif _is_verb_or_adverb(lexicon, word):
            lexicon.mark([word], NOT_A_NOUN)

    for word in sorted(flagless - simple):
        parts = word.split("-")
        if all(part in lexicon.nouns for part in parts) and len(set(parts)) > 1:
            lexicon.nouns.add(word)
        elif all(lexicon.has(part, PLURAL) for part in parts):
            lexicon.mark([word], PLURAL)
        elif all(lexicon.has(part, PLURAL | INFLECTED) for part in parts):
            lexicon.mark([word], INFLECTED)
        elif not any(part in lexicon.nouns for part in parts[1:]) and (
            _is_verb_or_adverb(lexicon, word)
        ):
            lexicon.mark([word], NOT_A_NOUN)


def _is_verb_or_adverb(lexicon: Lexicon, word: str) -> bool:
    from_adjective = word.endswith(("о", "е")) and any(
        lexicon.has(word[:-1].removesuffix("ь") + ending, NOT_A_NOUN)
        for ending in ("ий", "ій")
    )
    return from_adjective or VERB_OR_ADVERB.fullmatch(word) is not None
