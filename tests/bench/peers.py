#!/usr/bin/env python3
"""Time `lode mine` beside the fastest other miners, and print the ratios as a Markdown table.

    peers.py build/lode DATA                    lode's own times
    peers.py build/lode DATA --peers FOLDER     beside the peers
    peers.py build/lode DATA graphs closed      only these sets of rows

DATA holds graphs/*.txt (gSpan text) and trees/*.txt (Zaki's format); lode-performance(7) names the
data sets. FOLDER holds any of the programs gaston, gaston-wide (Gaston with 16-bit edge labels),
treeminer, patternmatcher, sleuth, freqt and hybridtreeminer, and the class folders moss and parsemis.

Times are wall-clock, for the whole process. Both sides only count, except where the peer cannot
help writing its patterns; then lode writes them too.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path


def nested_trees(text: str) -> Iterator[list[tuple[int, int]]]:
    """Each tree as (label, parent) in preorder."""
    for line in text.splitlines():
        nodes: list[tuple[int, int]] = []
        current = -1
        for token in line.split()[3:]:
            if token == "-1":
                current = nodes[current][1]
            else:
                nodes.append((int(token), current))
                current = len(nodes) - 1
        yield nodes


def as_brackets(text: str) -> str:
    lines = []
    for line in text.splitlines():
        lines.append("".join(")" if token == "-1" else f"({token}" for token in line.split()[3:]) + ")\n")
    return "".join(lines)


def as_hybrid(text: str) -> str:
    lines: list[object] = []
    for number, nodes in enumerate(nested_trees(text), 1):
        lines += [number, len(nodes), *(label + 1 for label, _ in nodes)]
        lines += [f"1 {parent + 1} {child + 1}" for child, (_, parent) in enumerate(nodes) if child]
    return "".join(f"{line}\n" for line in lines)


def graphs_in(text: str) -> Iterator[tuple[list[str], list[tuple[int, int, str]]]]:
    for block in f"\n{text}".split("\nt ")[1:]:
        fields = [line.split() for line in block.splitlines()[1:] if line]
        if labels := [line[2] for line in fields if line[0] == "v"]:
            yield labels, [(int(line[1]), int(line[2]), line[3]) for line in fields if line[0] == "e"]


def as_node_edge_list(text: str) -> str:
    lines = []
    for number, (labels, edges) in enumerate(graphs_in(text)):
        lines += [f"n {v + 1} {label}" for v, label in enumerate(labels)]
        lines += [f"e {a + 1} {b + 1} {label}" for a, b, label in edges]
        lines += [f"g {number}", "x 0", ""]
    return "\n".join(lines) + "\n"


def as_graphml(text: str) -> str:
    """ParSeMiS reads gSpan text as directed."""
    lines = ['<?xml version="1.0"?>', "<graphml>"]
    for number, (labels, edges) in enumerate(graphs_in(text)):
        lines.append(f'<graph id="g{number}" edgedefault="undirected">')
        lines += [f'<node id="{v}"><data key="label">{label}</data></node>' for v, label in enumerate(labels)]
        lines += [f'<edge source="{a}" target="{b}"><data key="label">{x}</data></edge>' for a, b, x in edges]
        lines.append("</graph>")
    return "\n".join([*lines, "</graphml>", ""])


@dataclass(frozen=True)
class Peer:
    name: str
    program: str
    command: str  # with {program}, {file} and {support}
    convert: Callable[[str], str] = str
    ending: str = "txt"
    lode_output: str = "counts"


def zaki_miner(name: str, flags: str = "") -> Peer:
    return Peer(name, name.lower(), f"{{program}} -i {{file}} -S {{support}} {flags}")


def moss(flags: str) -> Peer:
    command = f"java -cp {{program}} moss.Miner -inel -onel -s-{{support}} -S100 -m2 -q {flags} {{file}} /dev/null"
    return Peer("MoSS", "moss", command, as_node_edge_list, lode_output="gspan")


GASTON = Peer("Gaston", "gaston", "{program} {support} {file}")
WIDE_GASTON = Peer("Gaston", "gaston-wide", GASTON.command)
FREQT = Peer("FREQT", "freqt", "{program} -m {support}", as_brackets, lode_output="zaki")
HYBRID = Peer("HybridTreeMiner", "hybridtreeminer", "{program} {support} {file} /dev/null", as_hybrid)
PARSEMIS = Peer(
    "ParSeMiS",
    "parsemis",
    "java -cp {program}:{program}/* de.parsemis.Miner --graphFile={file} --minimumFrequency={support}"
    " --minimumEdgeCount=1 --closeGraph=true",
    as_graphml,
    ending="graphml",
)


@dataclass(frozen=True)
class Row:
    group: str
    file: str
    support: int
    options: str
    peer: Peer


ROWS = [
    Row("graphs", "Compound_422", 22, "", GASTON),
    Row("graphs", "Chemical_340", 7, "", GASTON),
    Row("graphs", "MUTAG", 6, "", GASTON),
    Row("graphs", "NCI1", 580, "", GASTON),
    Row("graphs", "HIV", 1200, "", WIDE_GASTON),
    Row("graphs", "ENZYMES", 400, "", GASTON),
    Row("closed", "Compound_422", 22, "--closed", PARSEMIS),
    Row("closed", "Chemical_340", 7, "--closed", moss("")),
    Row("directed", "PyCFG", 26, "--directed", moss("-D -C")),
    Row("trees", "cslog", 16, "", zaki_miner("TreeMiner")),
    Row("trees", "ewt", 1600, "", zaki_miner("PatternMatcher")),
    Row("trees", "d10", 39, "", zaki_miner("TreeMiner")),
    Row("trees", "cslog", 35, "--unordered", zaki_miner("SLEUTH")),
    Row("trees", "ewt", 5400, "--unordered", zaki_miner("SLEUTH")),
    Row("trees", "ewt", 8, "--subtrees induced", FREQT),
    Row("trees", "d10", 3, "--subtrees induced", FREQT),
    Row("trees", "ewt", 20, "--subtrees induced --unordered", HYBRID),
    Row("trees", "cslog", 31, "--subtrees induced --unordered", zaki_miner("SLEUTH", "-I")),
]


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str], given: Path, scratch: Path) -> Cost:
    """GNU time gives the peak memory: a child of this script would start with the script's own."""
    report = scratch / "memory"
    with given.open() as standard_input:
        start = time.perf_counter()
        run = subprocess.run(
            ["time", "-f", "%M", "-o", str(report), *command],
            stdin=standard_input,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=scratch,
        )
        seconds = time.perf_counter() - start
    if run.returncode != 0:
        sys.exit(f"{' '.join(command)} failed: {run.stderr.decode(errors='replace')[-500:]}")
    return Cost(seconds, int(report.read_text()) / 1024)


def measure_peer(row: Row, data: Path, peers: Path, scratch: Path) -> Cost:
    file = scratch / f"input.{row.peer.ending}"
    file.write_text(row.peer.convert(data.read_text()))
    words = row.peer.command.split()
    command = [word.format(program=peers / row.peer.program, file=file, support=row.support) for word in words]
    return measure(command, file, scratch)


def time_row(row: Row, args: argparse.Namespace, scratch: Path) -> float | None:
    """Prints the row, and returns how many times faster lode is."""
    data = args.data / ("trees" if row.group == "trees" else "graphs") / f"{row.file}.txt"
    query = f"-s {row.support} {row.options}".split()

    def lode(*more: str) -> Cost:
        command = [str(args.lode), "mine", str(data), *query, "--to", row.peer.lode_output, *more]
        return min(measure(command, data, scratch) for _ in range(args.runs))

    one, two = lode("-j", "1"), lode("-j", "2")
    cells = [row.file, f"`{' '.join(query)}`", f"{one.seconds:.3f}", f"{one.megabytes:.0f}"]
    cells.append(f"{one.seconds / two.seconds:.2f}")
    cells.append(f"{lode('-j', '1', '--closed').seconds / one.seconds:.2f}" if row.group == "graphs" else "")
    ratio = None
    if args.peers and (args.peers / row.peer.program).exists():
        peer = measure_peer(row, data, args.peers, scratch)
        ratio = peer.seconds / one.seconds
        cells += [row.peer.name, f"{peer.seconds:.2f}", f"{peer.megabytes:.0f}", f"{ratio:.1f}"]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio


def main() -> None:
    groups = list(dict.fromkeys(row.group for row in ROWS))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lode", type=lambda text: Path(text).resolve())
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("groups", nargs="*", help=" ".join(groups))
    parser.add_argument("--peers", type=lambda text: Path(text).resolve())
    parser.add_argument("--runs", type=int, default=3, help="of lode, whose best counts; a peer runs once")
    args = parser.parse_intermixed_args()
    if unknown := set(args.groups) - set(groups):
        parser.error(f"no such set: {' '.join(sorted(unknown))}")
    columns = ["data", "query", "s", "MB", "2 threads", "closed/all"]
    columns += ["peer", "s", "MB", "ratio"] if args.peers else []
    with tempfile.TemporaryDirectory() as scratch:
        for group in args.groups or groups:
            print(f"\n{group}\n\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
            timed = [time_row(row, args, Path(scratch)) for row in ROWS if row.group == group]
            if ratios := [ratio for ratio in timed if ratio]:
                print(f"\ngeometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
