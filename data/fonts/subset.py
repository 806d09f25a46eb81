"""Cut Andika Italic down to Latin and Cyrillic, and rename it as its licence requires.

Usage: python subset.py /usr/share/fonts/truetype/andika/Andika-Italic.ttf
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

CHARACTERS = "20-7E,A0-17F,218-21B,2BC,400-45F,490-493,49A-49B,4A2-4A3,4AE-4B3,4BA-4BB,4D8-4D9,4E8-4E9,2010-2014,2018-201E,2026,2116"
NAMES = {
    0: "Copyright (c) 2004-2022 SIL International",
    1: "Copybook",
    2: "Regular",
    3: "Copybook Regular",
    4: "Copybook",
    6: "Copybook-Regular",
    13: "Licensed under the SIL Open Font License, Version 1.1.",
    14: "http://scripts.sil.org/OFL",
}
WINDOWS_ENGLISH = (3, 1, 0x409)
REGULAR = 0x40


def main() -> None:
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["GDEF", "GPOS", "GSUB"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)

    font["name"].names = []
    for number, text in NAMES.items():
        font["name"].setName(text, number, *WINDOWS_ENGLISH)
    # It is the only face of its family, so it is the regular one.
    font["OS/2"].fsSelection = REGULAR
    font["head"].macStyle = 0
    font["post"].italicAngle = 0
    font.save(Path(__file__).with_name("Copybook.ttf"))


if __name__ == "__main__":
    main()
