"""Words with a letter drawn out, as in "nooo", which espeak-ng would say letter by letter."""

import re

DRAWN_OUT = re.compile(r"([a-z])\1{2,}")

# Words that people draw out, and whose usual spelling has that letter twice.
_WITH_DOUBLE = re.compile(
    r"[btwz]oo|[mp]oo|oo(?:h|ps)|whoo(?:sh|ps)?|[gf]ood|[cf]ool|[lt]ook|[ms]oon|[bdr]oom|poor"
    r"|s?ee|w?h?ee|free|three|(?:sl|d|k|b)eep|sweet|need|feel|indeed|[gj]eez|eek|cheese"
    r"|(?:we|he|a|sti|wi|ki|chi)ll|hello|off|(?:mi|ki|hi|bo|gue)ss|buzz|sorry"
)
_INNER_CONSONANT = re.compile(r"([ls])\1\1(?!\1)[a-z]")  # "wallless", "reallly"
_NOT_A_WORD = re.compile(r"[^aeiouy]+|[ivxlcdm]+|(.)\1+")


def usual_spelling(word: str) -> str | None:
    """Return the usual spelling of a word in lower case, or None if it is not drawn out."""
    if not DRAWN_OUT.search(word) or _NOT_A_WORD.fullmatch(word):
        return None
    doubled = DRAWN_OUT.sub(r"\1\1", word)
    has_double = _WITH_DOUBLE.fullmatch(doubled) or _INNER_CONSONANT.search(word)
    return doubled if has_double else DRAWN_OUT.sub(r"\1", word)
