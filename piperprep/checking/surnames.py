"""Chinese surnames whose character has another reading in ordinary words."""

from collections.abc import Iterator

from piperprep.patterns import compiled

# Each with its pinyin, and with characters that are only ever said so.
_SURNAMES = {
    surname: (pinyin, same)
    for surname, pinyin, same in compiled(r"(\w+) (\w+) (\w+)").findall(
        """尉迟 yùchí 玉迟,尉遲 yùchí 玉遲,万俟 mòqí 莫齐,萬俟 mòqí 莫齊,长孙 zhǎngsūn 掌孙,
        長孫 zhǎngsūn 掌孫,单于 chányú 蝉于,單于 chányú 蟬于,单 shàn 善,單 shàn 善,曾 zēng 增,
        解 xiè 谢,仇 qiú 求,朴 piáo 瓢,区 ōu 欧,區 ōu 歐,查 zhā 渣,任 rén 人,华 huà 化,華 huà 化,
        缪 miào 妙,繆 miào 妙,乐 yuè 月,樂 yuè 月,翟 zhái 宅,燕 yān 烟,覃 qín 秦""",
    )
}
_SURNAME = "|".join(_SURNAMES)
_TITLE = "先生|女士|小姐|太太|夫人|老[师師板闆]|教授|[医醫]生|大夫|同[学學志]|[经經]理|[师師]傅"
_NAME = rf"(?P<surname>{_SURNAME})(?:{_TITLE}|\p{{Han}}{{0,2}}$)"


def surnames(text: str) -> Iterator[tuple[int, str, str, str]]:
    """Yield each such name's start, the name, its surname's pinyin, and a respelling of it."""
    if not compiled(_SURNAME).search(text):
        return
    import rjieba

    start = 0
    for word, tag in rjieba.tag(text):
        is_name = tag.startswith("nr") and len(word) > 1
        if is_name or word in _SURNAMES:
            found = compiled(_NAME).match(word if is_name else text[start : start + 4] + ".")
            if found:
                pinyin, same = _SURNAMES[found["surname"]]
                yield start, found[0], pinyin, same + found[0][len(same) :]
        start += len(word)
