"""Every screen, at every size and in both languages: it fits, and axe-core finds nothing."""

import pytest

from tests.browser import tour
from tests.browser.inspection import axe_violations, layout_faults
from tests.browser.person import SIZES

# The rules of axe-core hardly depend on the words, so each language takes one layout.
AUDITED = {"en": "laptop", "hu": "phone"}
# A tablet and a small phone on their sides, in the longer language.
SIDEWAYS = {"en": [], "hu": [(1024, 768), (667, 375)]}


@pytest.mark.parametrize("language", AUDITED)
@pytest.mark.parametrize("part", tour.PARTS, ids=lambda part: part.__name__)
def test_every_screen_fits_and_is_accessible(visit, part, language):
    person, faults, screens = visit(language=language), {}, 0
    for screen in part(person, visit()):
        screens += 1
        for size in (*SIZES, *SIDEWAYS[language]):
            person.resize(size)
            found = layout_faults(person.page)
            if size == AUDITED[language]:
                found += axe_violations(person.page)
            if found:
                faults[screen, size] = found
    assert screens
    assert not faults, "\n".join(f"{place}: {found}" for place, found in faults.items())


def test_the_inspection_finds_planted_faults(person):
    person.home()
    person.page.evaluate("""() => {
      const button = document.body.appendChild(document.createElement("button"));
      button.style.cssText = "width: 3000px; height: 20px";
    }""")
    assert len(layout_faults(person.page)) == 2
    assert [found.split(":")[0] for found in axe_violations(person.page)] == ["button-name"]
