"""The rules as the client shows them."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt


@cache
def rules_html(language: str) -> str:
    source = Path(__file__).with_name(f"rules.{language}.md").read_text(encoding="utf-8")
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(source)
    # Aligned columns come as style attributes, which the content security policy forbids.
    return html.replace(' style="text-align:', ' class="align-')
