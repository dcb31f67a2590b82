"""Finds the values of slots that have no written rules, with models that were fitted on other kinds of things.

Each step is dearer than the one before, and is taken for less. No feature names a class or a slot.

stated.py     the slots that the markup decides, which need no further step
lines.py      the lines in which another slot is likely to have its value
proposals.py  its possible values: among the spans of `survey`, and the markup's `fields`
features.py   how each relates to the slot's words, by its `cues`
ranker.py     their scores, and the claims that say why they won
"""
