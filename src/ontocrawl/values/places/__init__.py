"""Places: the gazetteer, towns and countries in text, and postal addresses."""

from ontocrawl.values.places.finding import find_places, is_place, place_in_field, place_key

__all__ = ["find_places", "is_place", "place_in_field", "place_key"]
