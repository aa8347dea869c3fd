"""Reading back the pictures that the tests draw."""

import math
from xml.etree import ElementTree

from pypdf import PdfReader


def elements(svg, tag=None):
    found = ElementTree.fromstring(svg).iter()
    return [each for each in found if tag in (None, each.tag.partition("}")[2])]


def texts(svg):
    return [each.text for each in elements(svg, "text")]


def by_id(svg):
    named = [each for each in elements(svg) if each.get("id")]
    found = {each.get("id"): each for each in named}
    assert len(found) == len(named)
    return found


def colors(svg, tag=None):
    """The fills of one kind of element, or else every fill and stroke."""
    paints = ["fill"] if tag else ["fill", "stroke"]
    return {each.get(paint) for each in elements(svg, tag) for paint in paints} - {None, "none"}


def pages(pdf):
    return [page.extract_text() for page in PdfReader(pdf).pages]


def printed(pdf):
    """For each page, its pieces of text with their sizes in points."""

    def note(text, matrix, _text_matrix, _font, size):
        if text.strip():
            found[-1].append((text.strip(), size * math.hypot(*matrix[:2])))

    found = []
    for page in PdfReader(pdf).pages:
        found.append([])
        page.extract_text(visitor_text=note)
    return found
