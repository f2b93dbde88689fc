"""Times Ringside beside a peer on two large invented inputs, and checks that their answers agree.

usage: large_inputs.py RINGSIDE [RUNS]      The Python that runs it needs pandas. GNU time must be installed.
"""

import csv
import io
import itertools
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PEERS = Path(__file__).with_name("peers.py")


def write_sweep(path: Path) -> None:
    """2.1 million rows: 6,300 points, repeated in turn."""
    noise = random.Random(1)
    fusions = ["NONE", "RESIDUAL_RMS_NORM", "RESIDUAL_RMS_NORM_QUANT_FP8", "RESIDUAL_RMS_NORM_QUANT_NVFP4"]
    strategies = ["NCCL", "NCCL_SYMMETRIC", "ONESHOT", "TWOSHOT", "AUTO"]
    tokens = [2**power for power in range(15)]
    hidden = [2**power for power in range(7, 14)]
    points = itertools.cycle(itertools.product([2, 4, 8], fusions, tokens, hidden, strategies))
    with path.open("w") as out:
        out.write("world_size,dtype,size,num_tokens,hidden_size,strategy,fusion,time (us)\n")
        for ranks, fusion, rows, width, strategy in itertools.islice(points, 2_100_000):
            size = 2 * rows * width
            time_us = (5 + size / 2e5) * noise.uniform(1, 1.3)
            out.write(f"{ranks},bfloat16,{size},{rows},{width},{strategy},{fusion},{time_us:.6f}\n")


def write_log(path: Path) -> None:
    """A million calls, in iterations of 200."""
    noise = random.Random(2)
    ops = ["all_reduce", "reduce_scatter_tensor", "all_to_all_single", "broadcast"]
    sizes = ["4.0 B", "1.5 KB", "64.0 KB", "2.0 MB", "16.0 MB", "476.5 MB"]
    prefix = "[2025-03-01 09:00:00,120] [INFO] [logging.py:96:log_dist] [Rank 0]"
    with path.open("w") as out:
        out.write("After initializing ZeRO optimizer\n")
        for call in range(1, 1_000_001):
            out.write(
                f"{prefix} comm op: {noise.choice(ops)} | [Caller Func: reduce_gradient_partitions] | "
                f"time (ms): {noise.lognormvariate(1, 0.6):.2f} | msg size: {noise.choice(sizes)} | "
                "algbw (Gbps): 134.22 | busbw (Gbps): 117.44\n"
            )
            if call % 200 == 0:
                out.write(f"{prefix} time (ms) | fwd: 270.10 | bwd: 550.20 | bwd_inner: 420.00 | step: 9.00\n")


@dataclass
class Work:
    view: str
    write: Callable[[Path], None]
    keys: list[str]
    values: list[str]


WORKS = [
    Work("heatmap", write_sweep, ["ranks", "fusion", "tokens", "hidden", "strategy"], ["time_us"]),
    Work("boxplot", write_log, ["op", "bytes"], ["count", "q1_us", "median_us", "q3_us"]),
]


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    return Run(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout)


def answers(work: Work, output: str) -> dict[tuple[str, ...], float]:
    rows = list(csv.DictReader(io.StringIO(output)))
    return {(*(row[key] for key in work.keys), name): float(row[name]) for row in rows for name in work.values}


def compare(work: Work, ringside: str, runs: int, path: Path) -> None:
    work.write(path)
    commands = {
        "ringside": [ringside, "table", work.view, str(path)],
        "pandas": [sys.executable, str(PEERS), work.view, str(path)],
    }
    turns = [{name: run(command) for name, command in commands.items()} for _ in range(runs)]
    ours, theirs = (answers(work, done.output) for done in turns[0].values())
    if not ours or ours.keys() != theirs.keys() or not all(math.isclose(ours[key], theirs[key]) for key in ours):
        sys.exit(f"{work.view}: the answers differ")
    print(f"{work.view} of {path.stat().st_size / 1e6:.0f} MB: {len(ours)} answers agree")
    for name in commands:
        seconds = [turn[name].seconds for turn in turns]
        peak = max(turn[name].mebibytes for turn in turns)
        print(
            f"  {name:9}{statistics.median(seconds):6.2f} s ({min(seconds):.2f} to {max(seconds):.2f}){peak:6.0f} MiB"
        )


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for work in WORKS:
            compare(work, sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 5, Path(folder) / "input")


if __name__ == "__main__":
    main()
