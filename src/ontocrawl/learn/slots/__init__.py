"""Learns about slots from right answers."""
