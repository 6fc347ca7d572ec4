#!/usr/bin/env python3
"""Runs the Rapfi named as its argument, and holds back what is sent just after a move.

Rapfi drops such a command, and would then lose on time through no fault of its play. Its own
clock starts when the command reaches it, so the wait costs it no thinking time.
"""

import subprocess
import sys
import threading
import time

DEAF_SECONDS = 0.05


def main() -> int:
    rapfi = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    deaf_until = 0.0

    def pass_commands() -> None:
        assert rapfi.stdin
        with rapfi.stdin:
            for command in sys.stdin:
                time.sleep(max(0.0, deaf_until - time.monotonic()))
                print(command, end="", file=rapfi.stdin, flush=True)
                if command.strip() == "END":
                    break

    threading.Thread(target=pass_commands, daemon=True).start()
    for reply in rapfi.stdout or ():
        if reply[0].isdigit():
            deaf_until = time.monotonic() + DEAF_SECONDS
        print(reply, end="", flush=True)
    return rapfi.wait()


if __name__ == "__main__":
    sys.exit(main())
