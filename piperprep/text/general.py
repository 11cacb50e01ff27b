"""Rules for every language."""

from piperprep.text.rules import Reading, Rule

_NOT_ASCII = r"[^\x00-\x7f]"
# The signs among pictographs, such as © and ↔, are left to be read.
_PICTURE = r"[[\p{Extended_Pictographic}★☆♡♪♫\p{Regional_Indicator}]--[©®™‼⁉↔-↙]]"


EMOJI = Rule(
    "emoji",
    "emoji",
    rf"(?V1)(?={_PICTURE}|\p{{Emoji_Modifier}}|.\ufe0f?\u20e3)\X",
    lambda _: Reading("", hidden=True),
    needs=_NOT_ASCII,
)

LAST_RULES = (
    Rule(
        "web prefix",
        "addresses",
        r"(?i)\b(?:https?://(?:www\.)?|www\.)(?=\w)",
        lambda _: "",
        needs=r"(?i)://|www\.",
    ),
    Rule(
        "initial",
        "abbreviations",
        r"(?<![^\s(\"'])(?!I\. \p{Lu}[^.])(\p{Lu})\.(?= \p{Lu})",
        lambda initial: initial[1],
        needs=r"\p{Lu}\. ",
    ),
)
