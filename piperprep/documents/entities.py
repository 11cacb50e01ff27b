"""Character references, such as `&amp;` and `&#233;`."""

import html

import regex

from piperprep.documents.traced import Traced

# Without its semicolon, "R&copy" is text.
_ENTITY = regex.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[a-zA-Z][a-zA-Z\d]{1,31});")


def unescaped(text: Traced) -> Traced:
    return text.sub(_ENTITY, lambda entity: html.unescape(entity[0]))
