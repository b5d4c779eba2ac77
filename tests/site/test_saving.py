"""Nothing is lost: closed tabs, two tabs, a full or blocked storage, and released databases."""

import json

import pytest
from playwright.sync_api import expect

from draft_fusion import Game
from tests.browser.person import before
from tests.site.player import DATABASE, WorkerVisitor
from tests.web.servers import wait_for
from tests.web.visitors import GAMES

pytestmark = pytest.mark.site
QUICK = {"service_workers": "block"}


def test_a_tab_closed_in_the_computers_turn_resumes_and_a_crash_is_survived(arrive):
    first = arrive(**QUICK)
    first.start(baskets=1)
    first.play_until("choose")
    first.step()
    address, moves = first.page.url, first.stored_moves()
    second = arrive(beside=first)
    first.page.close()
    second.page.goto(address)
    second.play_until("lineup")

    second.in_worker(
        "() => { setTimeout(() => pyodide._api.on_fatal(new Error('out of memory'))); }"
    )
    expect(second.find(".site-loading")).to_contain_text("The game has stopped")
    second.click("Try again")
    second.play_until("result")
    assert second.download()["moves"][: len(moves)] == moves


def test_two_tabs_show_one_game_and_cannot_fork_it(arrive):
    one = arrive(**QUICK)
    one.sit_down(before("simple", "shoot"))
    table, n = one.table_id, len(one.stored_moves())
    other = arrive(beside=one)
    other.page.goto(one.page.url)
    other.asks()

    asked = one.find(".prompt").text_content()
    other.act("shoot")
    expect(one.find(".prompt")).not_to_have_text(asked)
    one.step()  # Either tab goes on with the game.
    one.page.wait_for_function("() => !document.querySelector('.offline')")
    assert one.stored_moves()[n].endswith("shoot")

    # Now neither hears of the other, and both answer the same state at the same instant.
    game = before("bonuses-off", "defend")
    table, n = WorkerVisitor(one.page).upload(game), len(game["moves"])
    sockets = []
    for player in (one, other):
        player.in_worker("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
        sockets.append(WorkerVisitor(player.page).sit(table))
    moves = [move["move"] for move in sockets[0].state["moves"]][:2]
    for socket, move in zip(sockets, moves, strict=True):
        socket.send("move", n=n, move=move)
    answers = [socket.next("ack", "closed")["type"] for socket in sockets]
    assert sorted(answers) == ["ack", "closed"]
    assert one.stored_moves(table)[n:] == [moves[answers.index("ack")]]

    # A write that is overtaken after it has read the game is stopped by the database itself.
    overtaken = """async ([name, row]) => {
      const { Database } = await import("./database.js");
      const rows = JSON.stringify({ tables: [row], decks: [] });
      return new Database(name, () => {}).call("write", rows);
    }"""
    row = next(row for row in one.stored()["stores"]["tables"] if row["id"] == table)
    answer = one.in_worker(overtaken, ["draft-fusion /family/game/", row | {"moves": ["other"]}])
    assert json.loads(answer) == {"error": "Conflict"}


def test_a_full_or_blocked_storage_is_named_and_plays_no_move(arrive):
    player = arrive(**QUICK)
    asked = "navigator.storage.persist = async () => { window.askedToPersist = true; }"
    player.page.add_init_script(asked)
    player.sit_down(before("simple", "shoot"))
    assert player.page.evaluate("() => askedToPersist")
    moves = player.stored_moves()
    player.in_worker("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    player.act("shoot")
    expect(player.find("body")).to_contain_text("The storage is full")
    assert player.stored_moves() == moves

    player.in_worker("() => { IDBObjectStore.prototype.put = put; }")
    player.act("shoot")
    wait_for(lambda: len(player.stored_moves()) > len(moves))

    player.in_worker("""() => {
      const block = () => { throw new DOMException("", "SecurityError"); };
      IDBFactory.prototype.open = IDBDatabase.prototype.transaction = block;
    }""")
    player.home()
    player.press(".play")
    expect(player.find(".setup .warning")).to_contain_text("does not let the game save")


def test_the_released_database_opens_whole_and_a_newer_one_is_left_alone(arrive, rng):
    released = json.loads((GAMES.parent / "site" / "indexeddb-1.json").read_bytes())
    player = arrive(**QUICK)
    blank = '<!doctype html><link rel="icon" href="data:,">'
    player.page.route("**/blank", lambda route: route.fulfill(body=blank, content_type="text/html"))
    player.page.goto(player.url + "blank")
    fill = """({ version, stores }) => new Promise((resolve) => {
      const opening = indexedDB.open("draft-fusion /family/game/", version);
      opening.onupgradeneeded = () => {
        for (const [name, keyPath] of [["tables", "id"], ["decks", "key"]]) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const row of stores[name]) store.put(row);
        }
      };
      opening.onsuccess = () => resolve(opening.result.close());
    })"""
    player.page.evaluate(fill, released)
    player.home()
    visitor, rows = WorkerVisitor(player.page), released["stores"]["tables"]
    assert {game["id"] for game in visitor.games()} == {row["id"] for row in rows}
    assert {game["status"] for game in visitor.games()} == {"playing", "over"}
    for row in rows:
        visitor.sit(row["id"]).finish(rng)
        record = visitor.get(f"api/tables/{row['id']}/record").json()
        assert record["moves"][: len(row["moves"])] == row["moves"]
        assert Game.from_json(record).result

    kept = player.stored()["stores"]
    upgrade = f"""async () => {{
      const db = {DATABASE};
      db.close();
      const opening = indexedDB.open(db.name, db.version + 1);
      await new Promise((resolve) => (opening.onsuccess = resolve));
    }}"""
    player.page.evaluate(upgrade)
    assert (
        "newer version" in visitor.post("api/tables", {"kind": "shared"}).json()["error"]["message"]
    )
    assert player.stored()["stores"] == kept
