"""Rules for every language."""

from piperprep.text.rules import Rule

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
