#!/usr/bin/env python3
"""Writes the two embedded fonts. It needs fontTools, and takes the folder that holds Inter's .otf files."""

import struct
import sys
from pathlib import Path

from fontTools import subset
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable

CHARACTERS = subset.parse_unicodes(
    "20-7E A0-17F 391-3C9 401 410-44F 451 2013 2014 2018 2019 201C 201D 2022 2026 2070 2074-2079"
    " 2190-2193 2212 221E 2248 2264 2265 25CB 2713 FFFD"
)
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


def outline(glyph):
    # No width, as hmtx has it, and no subroutines, which gzip does better.
    pen = T2CharStringPen(None, None)
    glyph.draw(pen)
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


def shrink(source):
    known, shapes = source.getBestCmap(), source.getGlyphSet()
    codes = [code for code in CHARACTERS if code in known]
    glyphs = {".notdef": ".notdef"} | {f"cid{index:05}": known[code] for index, code in enumerate(codes, 1)}
    copyright_, name = map(source["name"].getDebugName, (0, 6))
    builder = FontBuilder(source["head"].unitsPerEm, isTTF=False)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(zip(codes, list(glyphs)[1:], strict=False)))
    builder.setupCFF(name, {}, {new: outline(shapes[old]) for new, old in glyphs.items()}, {})
    builder.setupHorizontalMetrics({new: (source["hmtx"][old][0], 0) for new, old in glyphs.items()})
    builder.setupHorizontalHeader(ascent=source["hhea"].ascent, descent=source["hhea"].descent)
    builder.setupNameTable({"copyright": copyright_, "licenseDescription": "OFL-1.1", "psName": name}, mac=False)
    number_glyphs(builder.font["CFF "].cff.topDictIndex[0])
    builder.font["kern"] = kern_table(source, [".notdef", *(known[code] for code in KERNED)])
    return builder.font


for file in ["Inter-Regular.otf", "Inter-SemiBold.otf"]:
    shrink(TTFont(Path(sys.argv[1], file))).save(Path(__file__).parents[1] / "crates/draw/assets" / file)
