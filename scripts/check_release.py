"""Installs the project as a user would, and uses it from a read-only folder outside the checkout.

`wheel` builds a wheel from the working tree; `git` installs the last commit by its URL.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PROJECT = Path(__file__).resolve().parent.parent
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def install(way, folder):
    venv.create(folder / "env", with_pip=True)
    python, source = folder / "env" / "bin" / "python", f"git+{PROJECT.as_uri()}"
    if way == "wheel":
        subprocess.run([python, *PIP, "wheel", "--no-deps", "-w", folder, PROJECT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([python, *PIP, "install", source], check=True)
    return folder / "env"


def contents(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def use(command, home):
    variables = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    settings = {"cwd": home, "env": variables}

    def run(*arguments, typed=""):
        done = subprocess.run(
            [command, *arguments], input=typed, stdout=subprocess.PIPE, encoding="utf-8", **settings
        )
        done.check_returncode()
        return done.stdout

    run("play", "--against", "rookie", "--seed", "1", "--save", "game.json", typed="1\n" * 300)
    assert json.loads(run("replay", "--trace", "game.json"))["positions"][-1]["result"]

    run("deck", "export", "cards.xlsx")
    run("print", "cards.pdf", "--deck", "cards.xlsx")
    assert b"BarlowCondensed" in (home / "cards.pdf").read_bytes()

    serving = [command, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE, text=True, **settings) as server:
        try:
            visit(re.search(r"http://\S+", server.stdout.readline())[0].rstrip("/"))
        finally:
            server.terminate()


def visit(url):
    def get(path):
        with build_opener(ProxyHandler({})).open(f"{url}/{path}", timeout=120) as reply:
            return reply.read()

    files = re.findall(r'(?:src|href)="([^":#]+)"', get("").decode())
    fonts = re.findall(r'url\("(.*?)"\)', get("fonts.css").decode())
    assert files and all(map(get, files))
    assert fonts and all(len(get(font)) > 10_000 for font in fonts)
    assert json.loads(get("api/messages/hu"))["Basket!"] == ["Kosár!"]
    assert "Taktikai pont" in get("api/rules/hu").decode()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["wheel", "git"])
    way = parser.parse_args().way
    with tempfile.TemporaryDirectory() as name:
        environment, home = install(way, Path(name)), Path(name) / "home"
        home.mkdir()
        subprocess.run(["chmod", "-R", "a-w", environment], check=True)
        before = contents(environment)
        use(environment / "bin" / "draft-fusion", home)
        if contents(environment) != before:  # permissions do not stop root
            sys.exit("Something was written into the install folder.")
    print(f"Installed by {way}, it plays, prints and serves the table.")


if __name__ == "__main__":
    main()
