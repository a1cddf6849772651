#!/usr/bin/env python3
"""Writes the two embedded fonts. It needs fontTools, and takes the folder that holds Inter's .otf files."""

import struct
import sys
import unicodedata
from functools import partial
from pathlib import Path

from fontTools import subset
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable

CHARACTERS = subset.parse_unicodes(
    "20-7E A0-17F 18F 1A0 1A1 1AF 1B0 218-21B 259 2BB 2BC 384-3CE 400-45F 490 491 1EA0-1EF9"
    " 2013 2014 2018 2019 201C 201D 2022 2026 2070 2074-2079 2190-2193 2212 221A 221E 2248 2264 2265"
    " 25A0 25A1 25B2 25BC 25CB 25CF 25EF 2713 FFFD"
)
#: Inter has none of these, so they are drawn here. The three diagonals are left out.
BOX_SIGNS = [code for code in range(0x2500, 0x2580) if "DIAGONAL" not in unicodedata.name(chr(code))]
#: In ems: a box sign's width, the middle of its height, and how far it reaches up and down from there.
BOX_WIDTH, BOX_MIDDLE, BOX_REACH = 0.6, 0.36, 0.68
#: In ems from the middle: the two edges of each stroke of a line.
STROKES = {
    "LIGHT": [(-0.04, 0.04)],
    "SINGLE": [(-0.04, 0.04)],
    "HEAVY": [(-0.08, 0.08)],
    "DOUBLE": [(-0.11, -0.04), (0.04, 0.11)],
}
KERNED = range(0x20, 0x7F)


def kerning(tables, left, right):
    """What the first of GPOS's pair tables that knows the two glyphs says."""
    for table in tables:
        if left not in table.Coverage.glyphs:
            continue
        if table.Format == 2:
            row = table.Class1Record[table.ClassDef1.classDefs.get(left, 0)]
            pairs = [row.Class2Record[table.ClassDef2.classDefs.get(right, 0)]]
        else:
            row = table.PairSet[table.Coverage.glyphs.index(left)]
            pairs = [pair for pair in row.PairValueRecord if pair.SecondGlyph == right]
        if pairs:
            return getattr(pairs[0].Value1, "XAdvance", 0)
    return 0


def kern_table(source, glyphs):
    """fontdue cannot read GPOS. Of what it can, Apple's format 3, a matrix of classes, is the smallest."""
    lookups = source["GPOS"].table.LookupList.Lookup
    tables = [getattr(table, "ExtSubTable", table) for lookup in lookups for table in lookup.SubTable]
    tables = [table for table in tables if table.LookupType == 2]
    rows = [tuple(kerning(tables, left, right) for right in glyphs) for left in glyphs]
    columns = list(zip(*rows, strict=False))
    lefts, rights = list(dict.fromkeys(rows)), list(dict.fromkeys(columns))
    values = sorted({value for row in rows for value in row})
    body = struct.pack(f">H4B{len(values)}h", len(glyphs), len(values), len(lefts), len(rights), 0, *values)
    body += bytes(map(lefts.index, rows)) + bytes(map(rights.index, columns))
    body += bytes(values.index(left[columns.index(right)]) for left in lefts for right in rights)
    table = DefaultTable("kern")
    table.data = struct.pack(">IIIBBH", 0x10000, 1, 8 + len(body), 0, 3, 0) + body
    return table


def draw_box_sign(code, em, pen):
    """Its Unicode name says which arms it has, as in DOWN LIGHT AND RIGHT HEAVY."""
    name = unicodedata.name(chr(code)).replace("DOUBLE DASH", "")
    name = name.replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    strokes = None
    for part in name.split(" AND "):
        words = part.split()
        strokes = next((STROKES[word] for word in words if word in STROKES), strokes)
        for low, high in strokes:
            arms = {
                "LEFT": (-BOX_WIDTH / 2, low, 0.04, high),
                "RIGHT": (-0.04, low, BOX_WIDTH / 2, high),
                "DOWN": (low, -BOX_REACH, high, 0.04),
                "UP": (low, -0.04, high, BOX_REACH),
            }
            for left, bottom, right, top in (arms[word] for word in words if word in arms):
                corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
                first, *others = [((x + BOX_WIDTH / 2) * em, (y + BOX_MIDDLE) * em) for x, y in corners]
                pen.moveTo(first)
                for corner in others:
                    pen.lineTo(corner)
                pen.closePath()


def outline(draw):
    # No width, as hmtx has it, and no subroutines, which gzip does better.
    pen = T2CharStringPen(None, None)
    draw(pen)
    return pen.getCharString()


def number_glyphs(top):
    """Makes the font CID-keyed, so that it holds no names of glyphs."""
    part = FontDict()
    part.Private = top.Private
    del top.Private
    top.ROS, top.CIDCount = ("Adobe", "Identity", 0), len(top.charset)
    top.FDArray, top.FDSelect = FDArrayIndex(), FDSelect(format=3)
    top.FDArray.append(part)
    top.FDSelect.gidArray = [0] * top.CIDCount


def shrink(source, weight):
    known, shapes = source.getBestCmap(), source.getGlyphSet()
    em = source["head"].unitsPerEm
    codes = [code for code in CHARACTERS if code in known]
    originals = [".notdef", *(known[code] for code in codes)]
    drawings = [shapes[name].draw for name in originals] + [partial(draw_box_sign, code, em) for code in BOX_SIGNS]
    widths = [source["hmtx"][name][0] for name in originals] + [round(BOX_WIDTH * em)] * len(BOX_SIGNS)
    glyphs = [".notdef", *(f"cid{index:05}" for index in range(1, len(drawings)))]
    copyright_, name = map(source["name"].getDebugName, (0, 6))
    builder = FontBuilder(em, isTTF=False)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(dict(zip(codes + BOX_SIGNS, glyphs[1:], strict=True)))
    builder.setupCFF(name, {}, dict(zip(glyphs, map(outline, drawings), strict=True)), {})
    builder.setupHorizontalMetrics({glyph: (width, 0) for glyph, width in zip(glyphs, widths, strict=True)})
    builder.setupHorizontalHeader(ascent=source["hhea"].ascent, descent=source["hhea"].descent)
    names = {"copyright": copyright_, "licenseDescription": "OFL-1.1", "familyName": "Inter Subset", "psName": name}
    builder.setupNameTable(names, mac=False)
    builder.setupOS2(
        usWeightClass=weight,
        sTypoAscender=source["hhea"].ascent,
        sTypoDescender=source["hhea"].descent,
        sCapHeight=source["OS/2"].sCapHeight,
        fsType=0,
    )
    number_glyphs(builder.font["CFF "].cff.topDictIndex[0])
    builder.font["kern"] = kern_table(source, [".notdef", *(known[code] for code in KERNED)])
    return builder.font


# The second is matched with the system's bold fonts, since few of them have a semibold.
for file, weight in [("Inter-Regular.otf", 400), ("Inter-SemiBold.otf", 700)]:
    shrink(TTFont(Path(sys.argv[1], file)), weight).save(Path(__file__).parents[1] / "crates/draw/assets" / file)
