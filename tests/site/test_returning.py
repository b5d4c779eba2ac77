"""A later visit is quick, and what makes it so can be lost or damaged."""

import pytest
from playwright.sync_api import expect

from tests.site.player import WorkerVisitor
from tests.web.servers import wait_for

pytestmark = pytest.mark.site
QUICK = {"service_workers": "block"}

COPIES = """async () => {
  const name = (await caches.keys()).find((name) => name.startsWith("start"));
  return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
}"""
DAMAGE = """async (urls) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("start")));
  for (const url of urls) {
    const copy = await cache.match(url);
    const bytes = new Uint8Array(await copy.arrayBuffer());
    bytes[bytes.length - 5_000] ^= 1;
    await cache.put(url, new Response(bytes, { headers: copy.headers }));
  }
}"""


def test_starts_from_one_snapshot_differ_and_a_damaged_one_is_passed_over(arrive):
    player = arrive(**QUICK)
    page = player.page
    player.home()
    wait_for(lambda: any("?" in url for url in page.evaluate(COPIES)))

    def start():
        page.reload()
        visitor = WorkerVisitor(page)
        table = visitor.post("api/tables", {"kind": "shared"}).json()["id"]
        (row,) = (row for row in player.stored()["stores"]["tables"] if row["id"] == table)
        restored = player.in_worker("() => Boolean(pyodide._api.config._loadSnapshot)")
        drawn = player.in_worker("() => pyodide.runPython('import random; random.random()')")
        return restored, row["chance"], drawn

    one, other = start(), start()
    assert one[0] and other[0] and one[1] != other[1] and one[2] != other[2]
    page.evaluate(DAMAGE, page.evaluate(COPIES))
    assert not start()[0]


def test_the_board_shows_without_python_keeps_a_move_and_hides_a_shared_hand(arrive):
    player = arrive(**QUICK)
    page = player.page

    def without_the_worker():
        page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
        page.reload()
        expect(player.find(".site-loading")).to_contain_text("Loading the game")

    player.start(draft=False)
    player.play_until("shoot")
    n = len(player.stored_moves())
    without_the_worker()
    player.act("shoot")
    without_the_worker()
    expect(player.find(".board")).to_be_visible()
    assert len(player.stored_moves()) == n and not player.offered()
    page.unroute("**/worker.js")
    page.reload()
    player.asks()
    assert player.stored_moves()[n].endswith("shoot")

    # Its cards are scaled, so the site has no drawings of them.
    player.start(mode="simple")
    player.asks()
    assert len(player.stored()["stores"]["decks"]) == 2
    without_the_worker()
    expect(player.find(".board .row .card").first).to_be_visible()
    page.unroute("**/worker.js")
    page.reload()

    player.start("shared", draft=False)
    player.play_until("shoot")
    hand = player.keys(".hand button.card")
    assert hand
    without_the_worker()
    assert player.asks() == ["look"]
    kept = page.evaluate("() => Object.entries(localStorage).find(([k]) => k.includes('.board '))")
    assert '"hand":[]' in kept[1] and not player.keys(".hand button.card")

    page.evaluate("([key, text]) => localStorage.setItem(key, text.replace('[', '[0,'))", kept)
    without_the_worker()
    assert not player.find(".board").count()
