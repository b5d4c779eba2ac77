"""Words for every interface. English is the source; `hu/*.po` hold the Hungarian."""

from draft_fusion.locales.catalogue import LANGUAGES, catalogue, system_language
from draft_fusion.locales.text import InContext, Joined, Plural, Text

__all__ = ["LANGUAGES", "InContext", "Joined", "Plural", "Text", "catalogue", "system_language"]
