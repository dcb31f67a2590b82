"""Finds the values of slots that have no written rules, with a model that was fitted on other kinds of things.

`survey` describes a page's spans and markup fields, `proposals` proposes a slot's values among them, `features` says
how each relates to the slot's words, and `ranker` scores and explains them. No feature names a class or a slot.
"""
