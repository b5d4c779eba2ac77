"""The static site in Chromium: `python benchmarks/site.py [FOLDER]`. It builds one if given none.

It needs the extras `site` and `test`. Chromium's own CPU throttling spares workers, so for the
slowed figures all the browser's processes are suspended three quarters of the time.
"""

import gzip
import json
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

sys.path.append(str(Path(__file__).parents[1]))

from draft_fusion import Deck
from draft_fusion.site.build import build
from tests.browser.person import Person, chromium
from tests.site.hosting import FileServer

VISITS = 5
SLICE_SECONDS = 0.01
SEARCH = """
import json, time
from draft_fusion import Game
from draft_fusion.bots import make_bot

def thinking():
    game, bot = Game(seed=1), make_bot("veteran", 1)
    while game.to_move:
        view, start = game.view(game.to_move[0]), time.perf_counter()
        move = bot.choose(view)
        yield time.perf_counter() - start
        game.play(move)

seconds = list(thinking())
result = json.dumps([sum(seconds), max(seconds)])
"""
# Notes when the form first shows, and when the worker can first answer.
WATCH = """{
  window.times = {};
  new MutationObserver(() => {
    if (document.querySelector(".setup")) times.form ??= performance.now();
  }).observe(document, {childList: true, subtree: true});
  window.Worker = class extends Worker {
    constructor(...all) {
      super(...all);
      this.addEventListener("message", ({data}) => {
        if (data.type === "reply") times.ready ??= performance.now();
      });
    }
  };
}"""
# All that the page asked for until the form showed, and the fonts that it then uses.
BEFORE_THE_FORM = """async () => {
  await document.fonts.ready;
  const early = (file) => file.startTime < times.form || file.name.endsWith(".ttf");
  return performance.getEntriesByType("resource").filter(early).map((file) => file.name);
}"""


def compressed(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def browser_processes():
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


@contextmanager
def slowed(times):
    done = threading.Event()

    def each(processes, action):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                action(process)

    def throttle(processes):
        while not done.wait(SLICE_SECONDS):
            each(processes, psutil.Process.suspend)
            time.sleep(SLICE_SECONDS * (times - 1))
            each(processes, psutil.Process.resume)

    thread = threading.Thread(target=throttle, args=[browser_processes() if times > 1 else []])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def visit(person):
    person.page.reload()
    return person.page.wait_for_function("() => times.ready && times.form && times").json_value()


def search_in_browser(page):
    run = "(code) => pyodide.runPython(`${code}result`)"
    return json.loads(page.workers[-1].evaluate(run, SEARCH))


def search_natively():
    exec(SEARCH, found := {})
    return json.loads(found["result"])


def memory_of_the_tab():
    """The largest renderer holds the page and its worker. Shared pages count in proportion."""
    tabs = [each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())]
    return max(getattr(info := tab.memory_full_info(), "pss", info.uss) for tab in tabs)


def measure(folder):
    everything = [file for file in folder.rglob("*") if file.is_file()]
    print(f"all files: {sum(f.stat().st_size for f in everything) / 1e6:.1f} MB", end=", ")
    print(f"compressed {compressed(everything) / 1e6:.1f} MB")
    search_natively()  # loads the compiled code
    native, _ = search_natively()
    server = FileServer(folder)
    with chromium() as browser:
        person = Person(browser, server.url, size="phone", language="hu")
        page = person.page
        page.set_default_timeout(600_000)
        page.add_init_script(WATCH)
        person.home()
        early = {url.removeprefix(server.url) for url in page.evaluate(BEFORE_THE_FORM)}
        size = compressed(folder / name for name in {"index.html", *early})
        print(f"before the start page is usable, in Hungarian: {size / 1e3:.0f} kB compressed")
        page.wait_for_selector(".kept")
        server.stop()

        person.start(baskets=3)
        person.play_until("result")
        person.press("a[href*=review]")
        page.wait_for_selector(".course .graph")
        print(f"the tab's memory after a game and its review: {memory_of_the_tab() / 1e6:.0f} MB")
        person.home()

        for times in (1, 4):
            with slowed(times):
                visits = [visit(person) for _ in range(VISITS)]
                total, slowest = search_in_browser(page)
            form, ready = (median(one[key] for one in visits) / 1000 for key in ("form", "ready"))
            print(f"CPU slowed {times}×: on a later visit the start page shows in {form:.2f} s")
            print(f"  and is ready to play in {ready:.2f} s (median of {VISITS})")
            print(f"  veteran takes {total / native:.2f}× native, at most {slowest:.2f} s a move")


def main():
    if len(sys.argv) > 1:
        return measure(Path(sys.argv[1]))
    with TemporaryDirectory() as folder:
        build(Path(folder), Deck.builtin())
        measure(Path(folder))


if __name__ == "__main__":
    main()
