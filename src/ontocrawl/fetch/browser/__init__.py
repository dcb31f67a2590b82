"""Rendering pages that scripts build. It needs the `browser` extra."""
