"""Functions that read and write the tables, in a module for each kind of record."""
