#!/usr/bin/env python3
"""Plays each level of the strong player against the one below, from the empty board.

    scripts/match_levels.py --game renju --size 15

Colours alternate. Exits with 1 if a level scores under 65%.
"""

import sys

from engines import Stoneproof, argument_parser, color_at

FLOOR = 0.65


def play(black: Stoneproof, white: Stoneproof) -> str:
    """The winner: b, w or draw."""
    players = (black, white)
    for player in players:
        player.ask("clear_board")
    ply = 0
    while not (result := black.result()):
        color, mover, waiter = color_at(ply), players[ply % 2], players[1 - ply % 2]
        if (move := mover.ask(f"genmove {color}")) == "resign":
            return color_at(ply + 1)
        waiter.ask(f"play {color} {move}")
        ply += 1
    return result


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--game", default="gomoku", help="any but go (default: gomoku)")
    parser.add_argument("--size", default="15", help="(default: 15)")
    parser.add_argument("--games", type=int, default=100, help="for each level (default: 100)")
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, 11), help="the higher")
    parser.add_argument("--timelimit", type=float, default=1.0, help="a move (default: 1)")
    arguments = parser.parse_args()
    options = {key: vars(arguments)[key] for key in ("game", "size", "timelimit")}

    scores = []
    for level in arguments.levels:
        higher, lower = (
            Stoneproof(arguments.engine, level=it, seed=it, threads=1, **options)
            for it in (level, level - 1)
        )
        points = 0.0
        for number in range(arguments.games):
            winner = play(lower, higher) if number % 2 else play(higher, lower)
            points += 0.5 if winner == "draw" else winner == color_at(number)
        scores.append(points / arguments.games)
        print(f"level {level} scored {scores[-1]:.1%} against level {level - 1}", flush=True)
    return 0 if min(scores) >= FLOOR else 1


if __name__ == "__main__":
    sys.exit(main())
