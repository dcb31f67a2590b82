"""Rereads lists of citations with the titles that other pages and libraries know."""
