"""Settings that are several names, given as a list or as "one,two"."""

from collections.abc import Collection


def names_in(given: str | Collection[str]) -> list[str]:
    """Return the names in lower case, in the order given."""
    text = given if isinstance(given, str) else ",".join(given)
    return text.lower().replace(",", " ").split()
