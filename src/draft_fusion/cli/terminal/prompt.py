"""Asks a person for one move, through as many menus as it takes."""

from collections.abc import Callable
from itertools import combinations

from draft_fusion.cards.words import fold
from draft_fusion.cli.terminal import board, menu
from draft_fusion.cli.terminal.layout import plain, table
from draft_fusion.cli.terminal.parser import (
    Command,
    NotUnderstoodError,
    PartialMove,
    command_in,
    parse_move,
)
from draft_fusion.cli.terminal.screen import Screen
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.narration import describe
from draft_fusion.game.previews import lined_up
from draft_fusion.game.view import POSITIONS, Phase, View
from draft_fusion.locales import Text

_EXCHANGES = list(combinations(range(4), 2))
_LONGEST_LINE = 400


class Prompt:
    """It has the mover's view and nothing more."""

    def __init__(
        self,
        screen: Screen,
        view: View,
        names: board.Names,
        language: str,
        odds: View | None,
        run_command: Callable[[Command, str], None],
    ) -> None:
        assert view.side
        self._screen, self._view, self._names, self._side = screen, view, names, view.side
        self._language, self._odds, self._run_command = language, odds, run_command
        self._name = board.name_of(view.side, names)
        self._partial = PartialMove()
        self._order = _standing(view)

    def move(self, *, with_board: bool) -> Move:
        lining_up = self._view.phase is Phase.LINEUP
        if self._view.phase in (Phase.PREPARE, Phase.DRAFT) or (with_board and self._view.ball):
            self._show_board(with_hand=self._view.phase is not Phase.DEFEND)
        self._show_menu()
        while True:
            line = self._screen.ask()[:_LONGEST_LINE]
            command, rest = command_in(line)
            if command:
                self._run_command(command, rest)
                if command is Command.BOARD and not lining_up:
                    self._show_board()
                if command in (Command.BOARD, Command.RULES):
                    self._show_menu()
                continue
            try:
                if move := self._line_up(line) if lining_up else self._choose(line):
                    return move
            except NotUnderstoodError as error:
                self._screen.say(error.text, colour="red")
            else:
                self._show_menu()

    def _show_board(self, *, with_hand: bool = True) -> None:
        view, screen = self._view, self._screen
        screen.gap()
        if view.phase is Phase.DRAFT:
            if view.picks:
                screen.show(board.cards(view, view.picks, Text("Your picks")))
            elif colour := view.coaches[self._side]:
                screen.say(Text("Your Star: {star}", star=board.leaders(view, colour)))
            return
        own = lined_up(view, self._order) if view.phase is Phase.LINEUP else None
        screen.show(board.court(view, self._side, self._names, own))
        if view.hand and with_hand:
            screen.gap()
            screen.show(board.cards(view, view.hand, Text("Your hand")))

    def _show_menu(self) -> None:
        if self._view.phase is Phase.LINEUP:
            self._show_board()
            self._show_exchanges()
            return
        view, screen, offered = self._view, self._screen, menu.choices(self._view, self._partial)
        screen.gap()
        if self._partial == PartialMove():
            screen.say(menu.question(view, self._name), bold=True)
        else:
            screen.say(Text("Which one? Enter goes back."), bold=True)
        if self._forced():
            screen.say(Text("Press Enter: {move}", move=describe(view.legal_moves[0], view.deck)))
        else:
            screen.show(menu.lines(view, offered, self._language, odds=self._odds))

    def _forced(self) -> bool:
        return len(self._view.legal_moves) == 1

    def _choose(self, line: str) -> Move | None:
        view, offered = self._view, menu.choices(self._view, self._partial)
        if not line:
            self._partial = PartialMove()
            return view.legal_moves[0] if self._forced() else None
        if number := _number(line, len(offered)):
            partial = offered[number - 1].partial
        else:
            spelt = [
                m for m in view.legal_moves if fold(plain(describe(m, view.deck))) == fold(line)
            ]
            partial = (
                PartialMove.of(spelt[0])
                if len(spelt) == 1
                else parse_move(line, view, self._partial)
            )
        fitting = [move for move in view.legal_moves if partial.fits(move)]
        if not fitting:
            raise NotUnderstoodError(_why_not(view, partial))
        # A bare name is enough for a pass. Nothing else is played on half a sentence.
        if len(fitting) == 1 and (
            partial == PartialMove.of(fitting[0]) or fitting[0].verb is Verb.PASS
        ):
            return fitting[0]
        self._partial = partial
        return None

    def _show_exchanges(self) -> None:
        names = [self._view.deck[card].name for card in self._order]
        labels = [Text("Confirm the line-up")]
        labels += [Text("Exchange {a} and {b}", a=names[a], b=names[b]) for a, b in _EXCHANGES]
        asked = Text(
            "{name}, set your secret line-up. Choose a number, or type the four names from "
            "left to right.",
            name=self._name,
        )
        self._screen.gap()
        self._screen.say(asked, bold=True)
        self._screen.show(table(list(enumerate(labels, 1)), left=2))

    def _line_up(self, line: str) -> Move | None:
        order = self._order
        if not line:
            return None
        if number := _number(line, 1 + len(_EXCHANGES)):
            if number == 1:
                return Move(self._side, Verb.LINEUP, cards=tuple(order))
            a, b = _EXCHANGES[number - 2]
            order[a], order[b] = order[b], order[a]
            return None
        partial = parse_move(line, self._view, PartialMove())
        if partial.verb is not Verb.LINEUP:
            raise NotUnderstoodError(_why_not(self._view, partial))
        return Move(self._side, Verb.LINEUP, cards=partial.cards or tuple(order))


def _standing(view: View) -> list[str]:
    """The Rookies to line up, as they stand now if they are on court."""
    five = view.side and view.court[view.side]
    return [p.card.id for p in five if p.card.id in view.picks] if five else list(view.picks)


def _number(line: str, last: int) -> int | None:
    digits = line.removesuffix(".")
    if not (digits.isascii() and digits.isdecimal()):
        return None
    if not 1 <= int(digits) <= last:
        raise NotUnderstoodError(Text("The menu runs from 1 to {last}.", last=last))
    return int(digits)


def _why_not(view: View, partial: PartialMove) -> Text:
    """The game's own reason against the likeliest move that the words could mean."""
    assert view.side
    verb = partial.verb
    if verb is None:
        attack = Verb.DRIBBLE if partial.cards else Verb.PASS
        verb = Verb.SUB if view.phase is Phase.PREPARE else attack
    stand_in = view.hand[:1] or (view.deck.rookies[0].id,)
    colour = (partial.colour or next(iter(view.deck.coaches))) if verb is Verb.COACH else None
    counts = {Verb.LINEUP: 4, Verb.PICK: 1, Verb.REFILL: 1, Verb.SUB: 1, Verb.DRIBBLE: 1}
    cards = ((partial.cards or stand_in) * 4)[: counts.get(verb, 0)]
    places: list[int | None] = [None]
    if verb in (Verb.SUB, Verb.SWAP, Verb.PASS):
        taken = view.ball if verb is Verb.PASS else view.star_positions[view.side]
        places = [partial.position] if partial.position else [n for n in POSITIONS if n != taken]
    move = min((Move(view.side, verb, place, cards, colour) for place in places), key=view.cost)
    reason = view.refusal(move)
    if reason and reason.values.get("card") and not view.hand:
        return Text("You have no cards in hand.")
    return reason or Text("That is not one move. Type a number from the menu.")
