"""A known position and a stand-in voice, for tests of the simple game."""

import json

from draft_fusion import Deck, Game, Rules

VOICES = [
    {"name": "Online", "lang": "en-US", "localService": False, "default": True},
    {"name": "English", "lang": "en-GB", "localService": True, "default": False},
    {"name": "Magyar", "lang": "hu_HU", "localService": True, "default": False},
]
_VOICE = """{
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  const synthesis = Object.assign(new EventTarget(), {
    getVoices: () => %s,
    cancel() {},
    speak(line) {
      if (line.text) spoken.push([line.text, line.voice.name]);
      setTimeout(() => line.onend?.());
    },
  });
  Object.defineProperty(window, "speechSynthesis", { value: synthesis });
}"""


def stand_in_voice(voices=VOICES):
    """A script that keeps each line, with its voice's name, in `window.spoken`."""
    return _VOICE % json.dumps(voices)


def first_shot(roll=8, shot=5, defence=4, baskets=1, **changes):
    """A record that stops before home's first shot. Every card has the same numbers."""
    numbers = {"roll": roll, "shot": shot, "defence": defence}
    deck = Deck(
        row | {name: numbers[name] for name in numbers if name in row and "id" in row}
        for row in Deck.builtin().rows()
    )
    game = Game(deck, Rules(mode="simple", draft=False, baskets=baskets), seed=1)
    while game.view().phase != "attack":
        game.play(game.legal_moves()[0])
    return game.to_json() | {"players": {"home": "Panni", "away": "Bence"}} | changes
