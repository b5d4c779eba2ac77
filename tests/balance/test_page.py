"""The HTML report."""

import re
from html.parser import HTMLParser

import pytest

from draft_fusion.game.rules import Rules
from draft_fusion.workshop.balance import Trial, Variant, report_html
from tests.balance.planted import GIANT, bonus, even_deck

NAME = '<script>"a"&amp;</script>{n}[b]'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return {value for key, value in self.attributes if key == name}


@pytest.fixture(scope="module")
def report():
    deck = even_deck(bonus("red", shot=5), R17=GIANT | {"name": NAME}, CR={"name": NAME})
    other = Variant(deck, Rules(head_start=(0, 4)), "<img src=x>")
    return Trial(
        Variant(deck, name="</title><script>"), against=other, games=3000, seed=1, check=60
    ).run()


@pytest.mark.parametrize("language", ["en", "hu"])
def test_the_page_stands_alone_and_names_stay_text(report, language):
    html = report_html(report, language)
    page = Page(html)
    assert not page.tags & {"script", "img", "link", "iframe"}
    assert page.values("href") <= {f"#{name}" for name in page.values("id")}
    assert re.findall(r"url\((?!data:)|@import", html) == []
    assert f"{NAME} (R17)" in page.text and "<img src=x>" in page.text
    assert page.values("lang") == {language}


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("hu", ",")])
def test_the_page_has_the_findings_and_the_figures_with_their_intervals(report, language, mark):
    text, data = Page(report_html(report, language)).text, report.to_json(language)
    assert all(finding["text"] in text for finding in data["findings"])
    for topic in ("home", "coaches", "matchups", "picks", "shots", "scoring", "margins", "skill"):
        for figure in data["figures"][topic].values():
            assert f"{100 * figure['value']:.1f}% ±".replace(".", mark) in text
    assert "playbook" in text


def test_the_hungarian_page_is_hungarian(report):
    text = Page(report_html(report, "hu").partition("</style>")[2]).text
    assert "Egyensúlyjelentés" in text
    assert not re.findall(r"\b(?:the|and|of|games?)\b", text, re.IGNORECASE)
