"""What a voice expects to be given."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Alphabet:
    """The keys of a voice's config that turn text into ids."""

    espeak_voice: str
    phoneme_type: str = "espeak"
    ids: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Empty when no voice is at hand: symbols can then be shown, but not spoken."""
    vowel_clusters: frozenset[tuple[str, ...]] = frozenset()
