import pytest

from piperprep import prepare
from piperprep.errors import SettingError


@pytest.mark.parametrize(
    ("text", "lang", "spoken"),
    [
        ("Well done👍🏽👍🏽!", "en-US", "Well done thumbs up!"),
        ("Us: 👨‍👩‍👧", "en-GB", "Us: family man woman girl."),
        ("Te quiero ❤️", "es-MX", "Te quiero corazón rojo."),
        ("A ★ has no name", "en-US", "A has no name."),
    ],
)
def test_emoji_are_said_by_name(text, lang, spoken):
    assert prepare(text, lang, emoji="speak").spoken == spoken


def test_a_spoken_emoji_is_shown():
    (segment,) = prepare("Go 🚀", emoji="speak")
    assert [(word.text, word.spoken) for word in segment.words] == [("Go", "Go"), ("🚀", "rocket.")]


@pytest.mark.parametrize(("lang", "mode"), [("sv", "speak"), ("en", "shout")])
def test_what_cannot_be_done_is_refused(lang, mode):
    with pytest.raises(SettingError, match="emoji"):
        prepare("Hej", lang, emoji=mode)
