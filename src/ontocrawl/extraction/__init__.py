"""Pages to rows without a database, by the same reading and choosing as a crawl's. It does no I/O.

pages.py     reads one page, for a class that the user vouches for or by its verdict
things.py    chooses the values of each thing that the pages present or list, with site learning
rows.py      a thing as a row, with its evidence
unfilled.py  the fields that no page filled
call.py      `ontocrawl.extract`; schemas.py and record_classes.py compile what it is asked for
"""
