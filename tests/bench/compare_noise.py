"""Measures how often `ringside compare` cries wolf, and how often it finds a planted 20 % slowdown, on real launches.

usage: compare_noise.py RINGSIDE [SWEEP_FLAG...]
"""

import csv
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

Point = dict[str, Any]
LAUNCHES = 36


def verdicts(ringside: str, folder: Path, baseline: list[Point], candidate: list[Point], factor: float) -> list[str]:
    for name, points, scale in (("baseline", baseline, 1), ("candidate", candidate, factor)):
        lines = (json.dumps({**point, "samples_us": [scale * us for us in point["samples_us"]]}) for point in points)
        (folder / f"{name}.jsonl").write_text("".join(f"{line}\n" for line in lines))
    command = [ringside, "compare", str(folder / "baseline.jsonl"), str(folder / "candidate.jsonl")]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [row["verdict"] for row in csv.DictReader(io.StringIO(output))]


def report(name: str, ringside: str, folder: Path, pairs: list[tuple[list[Point], list[Point]]]) -> None:
    plain = [verdict for pair in pairs for verdict in verdicts(ringside, folder, *pair, 1)]
    slowed = [verdict for pair in pairs for verdict in verdicts(ringside, folder, *pair, 1.2)]
    alarms = 100 * sum(verdict != "same" for verdict in plain) / len(plain)
    found = 100 * slowed.count("worse") / len(slowed)
    print(f"{name}: {len(plain)} points, false alarms {alarms:.1f} %, slowdown found {found:.1f} %")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    ringside = sys.argv[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plan = ["--tokens", "1,8,64", "--hidden", "1024,4096", "--launches", str(LAUNCHES), *sys.argv[2:]]
        subprocess.run([ringside, "sweep", "-o", str(folder / "run"), *plan], capture_output=True, check=True)
        points = [json.loads(line) for line in (folder / "run/points.jsonl").read_text().splitlines()]

        def launched(numbers: Iterable[int]) -> list[Point]:
            return [point for number in numbers for point in points if point["launch"] == number]

        def every_other(number: int, first: int) -> list[Point]:
            return [{**point, "samples_us": point["samples_us"][first::2]} for point in launched([number])]

        numbers = range(1, LAUNCHES + 1)
        within = [(every_other(number, 0), every_other(number, 1)) for number in numbers]
        report("Interleaved samples of one launch", ringside, folder, within)
        for count in (1, 5, 9):
            sides = [launched(numbers[first : first + count]) for first in range(0, LAUNCHES - count + 1, count)]
            report(f"Launches, {count} against the next {count}", ringside, folder, list(pairwise(sides)))


if __name__ == "__main__":
    main()
