"""Every message has its Hungarian, with the same places to fill."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import draft_fusion
from draft_fusion.locales import Joined, Plural, Text, catalogue, system_language

PACKAGE = Path(draft_fusion.__file__).parent
EXTRACTORS = {
    ".py": ("python", {"Text": None, "Plural": (1, 2)}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}),
}


@cache
def messages():
    """Each message in the source, with its last English form and its file."""
    found = {}
    for path in PACKAGE.rglob("*"):
        if path.suffix in EXTRACTORS:
            method, keywords = EXTRACTORS[path.suffix]
            options = {"parse_template_string": True, "jsx": False}
            for _, message, _, _ in extract_from_file(method, path, keywords, options=options):
                forms = (message,) if isinstance(message, str) else message
                found[forms[0]] = (forms[-1], str(path.relative_to(PACKAGE)))
    return found


def places(template):
    return set(re.findall(r"\{(\w+)", template))


def test_every_message_is_translated():
    missing = [f"{file}: {m}" for m, (_, file) in messages().items() if m not in catalogue("hu")]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    unused = sorted(catalogue("hu").keys() - messages().keys())
    assert not unused, "\n".join(unused)


def test_translations_fill_the_same_places():
    for message, (english, _) in messages().items():
        for hungarian in catalogue("hu").get(message, ())[-1:]:
            assert places(hungarian) == places(english), message


def test_the_files_of_a_language_agree():
    translations = defaultdict(dict)
    for path in (PACKAGE / "locales" / "hu").glob("*.po"):
        with path.open("rb") as file:
            for entry in read_po(file, abort_invalid=True):
                if entry.id:
                    translations[entry.id][path.name] = entry.string
    assert not {m: files for m, files in translations.items() if len(set(files.values())) > 1}


def test_no_hungarian_article_or_suffix_is_glued_to_a_value():
    # They vary with the value: az 1-es, a 3-as, az 5-ös.
    glued = re.compile(r"\}-?[^\W\d_]|\b[Aa]z? „?\{")
    assert not [form for forms in catalogue("hu").values() for form in forms if glued.search(form)]


def test_a_value_is_never_read_as_a_template():
    assert Text("{a} or {b}", a="{b}", b="%s").render("hu") == "{b} vagy %s"


def test_texts_nest_and_count():
    assert Joined([Text("red"), "R07"]).render("hu") == "piros, R07"
    assert [str(Plural("{n} owl", "{n} owls", n)) for n in (1, 2)] == ["1 owl", "2 owls"]


def test_the_system_language_is_used_where_we_speak_it(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "hu_HU:en")
    assert system_language() == "hu"
    monkeypatch.setenv("LANGUAGE", "de_DE")
    assert system_language() == "en"
