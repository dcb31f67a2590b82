"""Reads a page that lists things of a class: the claims about each of them.

targets.py     what each slot looks for
cells.py       a record's lines, with their headers and labels
options.py     a value that a cell offers to a slot, and what its labels say
typed.py, texts.py, links.py   the options of each kind of slot
matching.py    which column goes to which slot
selecting.py   which of the page's lists hold the things
inheriting.py  values from the headings and remarks around the rows
markup.py      things that the structured data lists
detection.py   whether the page is a listing at all, and of this class
reading.py     all of it in order
"""

from ontocrawl.agents.listings.reading import listed_things, read_listing

__all__ = ["listed_things", "read_listing"]
