#!/usr/bin/env python3
"""Times the explorer as a user meets it: the real program, on a terminal.

    tests/bench/explorer.py build/lode Compound_422.txt

The targets are for that file at the default support. The exit status is 1 if one is missed.
"""

import argparse
import codecs
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROWS, COLUMNS = 40, 140
PATIENCE = 60.0  # seconds without any output
TOKEN = re.compile(r"\x1b\[([0-9;?]*)([A-Za-z])|\x1b[()][A-Z0-9]|\x1b([=>78M])|([^\x1b])")

# What TERM=vt100 can do is little enough to follow here, with no emulator's delay in the figures.
TERMINAL = "vt100"


class Screen:
    """The characters on a VT100."""

    def __init__(self) -> None:
        self.cells = [[" "] * COLUMNS for _ in range(ROWS)]
        self.x = self.y = 0
        self.saved = (0, 0)
        self.top, self.bottom = 0, ROWS - 1  # of the part that scrolls
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.unfinished = ""

    def feed(self, data: bytes) -> None:
        text, at = self.unfinished + self.decoder.decode(data), 0
        while token := TOKEN.match(text, at):
            at = token.end()
            if token[4]:
                self.put(token[4])
            elif token[3]:
                self.escape(token[3])
            elif token[2] and "?" not in token[1]:
                self.obey(token[2], [int(number or 0) for number in token[1].split(";")])
        self.unfinished = text[at:]

    def step(self, down: int) -> None:
        edge, other = (self.bottom, self.top) if down > 0 else (self.top, self.bottom)
        if self.y == edge:
            del self.cells[other]
            self.cells.insert(edge, [" "] * COLUMNS)
        else:
            self.y += down

    def escape(self, command: str) -> None:
        if command == "M":
            self.step(-1)
        elif command == "7":
            self.saved = (self.x, self.y)
        elif command == "8":
            self.x, self.y = self.saved

    def put(self, character: str) -> None:
        if character == "\r":
            self.x = 0
        elif character == "\n":
            self.step(1)
        elif character == "\b":
            self.x = max(self.x - 1, 0)
        elif character == "\t":
            self.x = min(self.x // 8 * 8 + 8, COLUMNS - 1)
        elif character >= " ":
            if self.x == COLUMNS:
                self.x, self.y = 0, min(self.y + 1, ROWS - 1)
            self.cells[self.y][self.x] = character
            self.x += 1

    def obey(self, command: str, numbers: list[int]) -> None:
        count = max(numbers[0], 1)
        if command == "H":
            self.y, self.x = count - 1, max([*numbers, 1][1], 1) - 1
        elif command == "r":
            self.top, self.bottom = count - 1, numbers[1] - 1
        elif command in "AB":
            self.y += count if command == "B" else -count
        elif command in "CD":
            self.x = min(self.x, COLUMNS - 1) + (count if command == "C" else -count)
        elif command in "JK":
            start, end = (0, self.x + 1) if numbers[0] == 1 else (self.x, COLUMNS)
            self.cells[self.y][start:end] = " " * (end - start)
            if command == "J":
                self.cells[self.y + 1 :] = [[" "] * COLUMNS for _ in range(self.y + 1, ROWS)]

    def text(self) -> str:
        return "\n".join("".join(row) for row in self.cells)


class Explorer:
    """One run of the program."""

    def __init__(self, command: list[str]) -> None:
        self.screen = Screen()
        self.terminal, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = {**os.environ, "TERM": TERMINAL, "LC_ALL": "C.UTF-8"}
        environment |= {"NCURSES_NO_PADDING": "1", "LINES": str(ROWS), "COLUMNS": str(COLUMNS)}
        self.since = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment)
        os.close(theirs)

    def press(self, keys: str) -> None:
        self.since = time.perf_counter()
        os.write(self.terminal, keys.encode())

    def read(self, seconds: float) -> bool:
        ready = bool(select.select([self.terminal], [], [], seconds)[0])
        if ready:
            self.screen.feed(os.read(self.terminal, 1 << 16))
        return ready

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def shows(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.screen.text(), re.DOTALL)

    def wait(self, pattern: str) -> float:
        """Seconds from the last key, or the start, until the screen shows this."""
        while True:
            while self.read(0):
                pass
            if self.shows(pattern):
                return time.perf_counter() - self.since
            if not self.read(PATIENCE):
                sys.exit(f"{self.screen.text()}\nThe screen never showed: {pattern}")

    def count(self) -> int:
        found = self.shows(r"([\d,]+) patterns? ·")
        return int(found[1].replace(",", "")) if found else 0

    def settle(self, keys: str, heading: str) -> float:
        """Seconds until the new query is complete, which must change the number of patterns."""
        before = self.count()
        self.press(keys)
        return self.wait(rf"{heading}.*\n (?!{before:,} )[\d,]+ patterns? · complete")

    def type_support(self, support: int) -> float:
        self.press(f"s{support}")
        self.wait(f"support: {support}")
        return self.settle("\r", f"≥ {support:,} ")

    def memory(self, field: str) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(status.split(f"{field}:")[1].split()[0])

    def processor_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def running(arguments: argparse.Namespace, *options: str) -> Iterator[Explorer]:
    explorer = Explorer([arguments.program, arguments.data, "--all", *options])
    try:
        yield explorer
    finally:
        explorer.process.kill()
        explorer.process.wait()
        os.close(explorer.terminal)


Figure = tuple[str, float, float, str]  # what, measured, at most, unit


def first_rows(arguments: argparse.Namespace) -> Iterator[Figure]:
    times = []
    for _ in range(5):
        with running(arguments, "-s", str(arguments.support)) as explorer:
            times.append(explorer.wait(r"▸ +\d"))
    yield "first rows (median of 5)", 1000 * statistics.median(times), 200, "ms"


def increments(arguments: argparse.Namespace) -> Iterator[Figure]:
    support = arguments.support
    with running(arguments, "-s", str(support - 1), "--no-mine-ahead") as explorer:
        fresh = explorer.wait("· complete")
        expected = explorer.count()
    with running(arguments, "-s", str(10 * support), "--no-mine-ahead") as explorer:
        explorer.wait("· complete")
        explorer.rest(1)
        baseline = explorer.memory("VmRSS")
        explorer.type_support(support)
        patterns = explorer.count()
        yield "raising the support", 1000 * explorer.type_support(support + 1), 100, "ms"
        explorer.type_support(support)
        explorer.press("/edges <= 20")
        explorer.wait("where: edges <= 20 .*Esc")
        yield "a narrower size filter", 1000 * explorer.settle("\r", "edges <= 20"), 100, "ms"
        explorer.settle("u", "where: none")
        # The peak has the search's own memory in it too, so it can only overstate the store.
        growth = explorer.memory("VmHWM") - baseline
        yield f"peak memory a million patterns ({patterns:,})", growth / patterns, 64, "MB"
        lowering = explorer.type_support(support - 1)
        if explorer.count() != expected:
            sys.exit(f"Lowering gave {explorer.count():,} patterns, and a fresh run {expected:,}")
        what = f"lowering ({lowering:.2f} s) over a fresh run ({fresh:.2f} s)"
        yield what, lowering / fresh, 0.25, ""


def idling(arguments: argparse.Namespace) -> Iterator[Figure]:
    with running(arguments, "-s", str(2 * arguments.support)) as explorer:
        explorer.wait("· complete")
        while explorer.read(2) or explorer.shows("looking ahead"):
            pass
        before = explorer.processor_seconds()
        explorer.rest(3)
        used = explorer.processor_seconds() - before
        yield "processor time in 3 idle seconds", 1000 * used, 0, "ms"


def key_times(explorer: Explorer) -> list[float]:
    """Moves the cursor and opens a prompt, then closes it. Only keys change the bottom line."""
    times: list[float] = []
    while len(times) < 400 and explorer.shows("· mining"):
        for keys, pattern in (("js", "support: a number"), ("\a", "q quit")):
            explorer.press(keys)
            times.append(explorer.wait(pattern))
            explorer.rest(0.02)
    if len(times) < 100:
        sys.exit("The search ended before enough keys were timed; give more --memory")
    return times


def runaway(arguments: argparse.Namespace) -> Iterator[Figure]:
    with running(arguments, "-s", "1", "--memory", arguments.memory) as explorer:
        explorer.wait(r"\d,\d\d\d,\d\d\d patterns · mining")
        times = key_times(explorer)
        what = f"key to repaint while mining (99th percentile of {len(times)})"
        yield what, 1000 * statistics.quantiles(times, n=100)[98], 50, "ms"
        explorer.wait("· stopped")
        what = f"support {3 * arguments.support} after a runaway of {explorer.count():,}"
        yield what, 1000 * explorer.type_support(3 * arguments.support), 500, "ms"


BENCHMARKS: dict[str, Callable[[argparse.Namespace], Iterator[Figure]]] = {
    benchmark.__name__: benchmark for benchmark in (first_rows, increments, idling, runaway)
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program")
    parser.add_argument("data")
    parser.add_argument("--support", type=int, default=22, help="gives about a million patterns")
    parser.add_argument("--memory", default="2G", help="the budget that the runaway fills")
    parser.add_argument("--only", choices=BENCHMARKS, action="append")
    arguments = parser.parse_args()
    missed = False
    for name in arguments.only or BENCHMARKS:
        for what, measured, most, unit in BENCHMARKS[name](arguments):
            verdict = "" if measured <= most else "  MISSED"
            print(f"{what:58}{measured:9.2f} {unit:2}  at most {most:g}{verdict}", flush=True)
            missed |= measured > most
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
