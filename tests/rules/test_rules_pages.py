"""The two languages' rules pages keep in step."""

import re
from pathlib import Path

from draft_fusion import locales


def outline(language, ruling):
    page = Path(locales.__file__).with_name(f"rules.{language}.md").read_text(encoding="utf-8")
    return re.findall(
        r"^(?:#+|\||\d\.|-|> \*\*R)", page.replace(f"**{ruling}", "**R"), re.MULTILINE
    ), page


def test_both_pages_have_the_same_headings_steps_rows_and_rulings():
    assert outline("en", "Ruling")[0] == outline("hu", "Értelmezés")[0]


def test_every_ruling_gives_its_reason():
    for language, ruling, why in (("en", "Ruling", "*Why: "), ("hu", "Értelmezés", "*Miért? ")):
        rulings = [p for p in outline(language, ruling)[1].split("\n\n") if p.startswith("> ")]
        assert rulings
        assert [p for p in rulings if why not in p] == []
