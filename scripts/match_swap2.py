#!/usr/bin/env python3
"""Manages games of Swap2 between stoneproof and Rapfi, over the Gomocup protocol.

    scripts/match_swap2.py --rapfi PATH

The two take turns to open. Exits with 1 if either forfeits a game, by a late or illegal reply.
"""

import queue
import re
import sys
import time
from collections import Counter

from engines import Process, argument_parser, existing_file, gomocup_stones
from referee import Referee, vertex

SIDE = 15
GRACE_SECONDS = 0.1


class Forfeit(Exception):
    """Its arguments are the brain and the cause."""


class Brain:
    def __init__(self, process: Process, seconds: float) -> None:
        self.process, self.seconds = process, seconds
        process.send(f"INFO timeout_turn {1000 * seconds:.0f}", "INFO timeout_match 0")
        process.send("INFO thread_num 1")

    def start(self) -> None:
        time.sleep(0.02)
        self.process.send(f"START {SIDE}")
        while self.process.receive(10) != "OK":
            pass

    def ask(self, lines: list[str], game: Referee, counts: set[int]) -> int:
        """Plays the stones of its reply, and counts them. A swap has none."""
        # Rapfi drops what it is sent just after a move.
        time.sleep(0.005)
        deadline = time.perf_counter() + self.seconds + GRACE_SECONDS
        self.process.send(*lines, "DONE")
        try:
            reply = "MESSAGE"
            while reply.startswith(("MESSAGE", "DEBUG")):
                reply = self.process.receive(max(0, deadline - time.perf_counter()))
            points = re.findall(r"(\d+),(\d+)", reply)
            if len(points) not in counts or not (points or reply == "SWAP"):
                raise ValueError(f"it replied {reply}")
            for x, y in points:
                game.play(vertex((int(x), int(y))))
        except (queue.Empty, ValueError, IndexError) as cause:
            raise Forfeit(self, repr(cause)) from cause
        return len(points)


def play(opener: Brain, chooser: Brain) -> Brain | None:
    """The winner."""
    game = Referee(SIDE, SIDE)
    opener.start()
    chooser.start()
    opener.ask(["SWAP2BOARD"], game, {3})
    waiter, mover = chooser, opener
    if chooser.ask(["SWAP2BOARD", *gomocup_stones(game.position.moves)], game, {0, 1, 2}) == 2:
        opener.ask(["SWAP2BOARD", *gomocup_stones(game.position.moves)], game, {0, 1})
        waiter, mover = opener, chooser
    # Whoever has swapped is Black, and whoever has moved is White. Either way the other is to move.
    while not game.result:
        mover.ask(["BOARD", *gomocup_stones(game.position.moves)], game, {1})
        waiter, mover = mover, waiter
    return None if game.result == "draw" else waiter


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--rapfi", type=existing_file, required=True)
    parser.add_argument("--games", type=int, default=100, help="(default: 100)")
    parser.add_argument("--timelimit", type=float, default=0.2, help="a move (default: 0.2)")
    arguments = parser.parse_args()
    ours = Brain(Process(arguments.engine, "gomocup"), arguments.timelimit)
    rapfi = Brain(Process(arguments.rapfi), arguments.timelimit)

    results: Counter[str] = Counter()
    for number in range(arguments.games):
        try:
            winner = play(rapfi, ours) if number % 2 else play(ours, rapfi)
            results["drawn" if winner is None else "won" if winner is ours else "lost"] += 1
        except Forfeit as forfeit:
            brain, cause = forfeit.args
            print(f"game {number + 1}: {brain.process.name} forfeits: {cause}", flush=True)
            results["forfeited" if brain is ours else "won by forfeit"] += 1
    print("stoneproof:", ", ".join(f"{count} {name}" for name, count in results.items()))
    return 1 if results["forfeited"] or results["won by forfeit"] else 0


if __name__ == "__main__":
    sys.exit(main())
