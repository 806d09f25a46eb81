"""Cut Andika Italic down to the letters of Europe, add Greek from Noto Sans, and rename it as its licence requires.

Usage: python subset.py Andika-Italic.ttf NotoSans-Italic.ttf
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.pens.recordingPen import DecomposingRecordingPen  # type: ignore[import-untyped]
from fontTools.pens.transformPen import TransformPen  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

CHARACTERS = (
    "20-7E,A0-17F,218-21B,2B9,2BB-2BC,400-45F,490-493,49A-49B,4A2-4A3,4AE-4B3,4BA-4BB,4D8-4D9,4E8-4E9,1E9E,"
    "2010-2014,2018-201E,2026,2116"
)
# Every SVG carries the font, and Hangman is written in lower case. So these blocks keep only their small letters.
SMALL_LETTERS = "192,1C6-1F5,1F9-1FF,21F,227-233,259,292,463,48B-4FF,511-527,1E03-1E97,1EB9-1EBD,1ECD,1EF3-1EF9"
# Andika has only a few Greek letters, and no big yus.
BORROWED = "386,388-38A,38C,38E-3A1,3A3-3CE,46B"
NAMES = {
    0: "Copyright (c) 2004-2022 SIL International. Copyright 2015 Google LLC.",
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


def borrow(font: TTFont, lender: TTFont) -> None:
    """Copy the borrowed letters into the font, scaled to its x-height."""
    scale = font["OS/2"].sxHeight / lender["OS/2"].sxHeight
    glyphs, names = lender.getGlyphSet(), lender.getBestCmap()
    for code in subset.parse_unicodes(BORROWED):
        name, outline, pen = f"borrowed{code:04X}", DecomposingRecordingPen(glyphs), TTGlyphPen(None)
        glyphs[names[code]].draw(outline)
        outline.replay(TransformPen(pen, (scale, 0, 0, scale, 0, 0)))
        font["glyf"][name] = pen.glyph()
        font["hmtx"][name] = tuple(round(scale * length) for length in lender["hmtx"][names[code]])
        for table in font["cmap"].tables:
            if table.isUnicode():
                table.cmap[code] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)


def main() -> None:
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["GDEF", "GPOS", "GSUB"]
    cutter = subset.Subsetter(options)
    small = [code for code in subset.parse_unicodes(SMALL_LETTERS) if chr(code).islower()]
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS) + small)
    cutter.subset(font)
    borrow(font, TTFont(sys.argv[2]))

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
