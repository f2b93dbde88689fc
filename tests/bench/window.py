"""Times the window on an ordinary file and on huge invented ones. It needs a display, such as Xvfb's.

usage: window.py RINGSIDE_WINDOW_BENCH [FOLDER_THAT_KEEPS_THE_INPUTS]
"""

import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
import paired_logs
import served_requests
import traced_job

ORDINARY = Path(__file__).resolve().parents[2] / "resources/examples/invented.tp8.sm90.csv"
BOARD = ("Heatmap", "Strategy map", "Behind best", "Curves")
noise = random.Random(5)


def call(_number: int) -> str:
    op = noise.choice(["all_reduce", "all_gather", "reduce_scatter", "broadcast"])
    return f"{op},{4 << 4 * noise.randrange(6)},{noise.lognormvariate(7, 0.6):.3f}"


def serving_run(number: int) -> str:
    load = number // 20 + 1
    per_user = 200 / (1 + load / 900) * noise.uniform(0.6, 1.2)
    return f"deployment {number % 20},{load},8,{per_user:.3f},{per_user * load:.1f}"


def training_run(_number: int) -> str:
    tp, pp, mbs = (1 << noise.randrange(4) for _ in range(3))
    dp = 512 // (tp * pp)
    return f"{dp},{tp},{pp},{mbs},{4096 // (dp * mbs)},4096,{noise.uniform(500, 9000) / tp**0.3:.1f}"


def step(number: int) -> str:
    return f"{'ab'[number % 2]},{number},{noise.gauss(5 + number % 2 * 3, 0.5):.4f}"


def latencies(_number: int) -> str:
    return f"{noise.gauss(200, 30):.4f},{noise.gauss(20, 3):.4f}"


def write_table(rows: int, header: str, row: Callable[[int], str], path: Path) -> None:
    with path.open("w") as out:
        out.write(f"{header}\n")
        out.writelines(f"{row(number)}\n" for number in range(rows))


SERVING = "series,concurrency,gpus,tok_s_user,output_tok_s"
TRAINING = "dp,tp,pp,mbs,gradacc,seq_len,tok_s_gpu"
# A file's name, what writes it, and the bench's arguments after it. Hardly a time repeats in `nanoseconds.csv`.
CASES: list[tuple[str, Callable[[Path], None], str]] = [
    ("deepspeed.log", partial(inputs.write_log, scale=10, ranks=4), "time_us 900"),
    ("nanoseconds.csv", partial(write_table, 10_000_000, "op,bytes,time_us", call), "time_us 300 comm-log"),
    ("traces", partial(traced_job.write_job, rank_count=64, steps=1202, layers=32), "iteration 1"),
    ("serving.csv", partial(write_table, 100_000, SERVING, serving_run), "concurrency 500 serving"),
    (
        "requests",
        partial(served_requests.write_run, requests=1_000_000, rate=300, is_full=False),
        "--view Requests --view 'Single requests' --view 'Over time'",
    ),
    ("pairs.log", partial(paired_logs.write_one_file, hosts=1024, sizes=1), "--view Links --view Nodes"),
    ("training.csv", partial(write_table, 100_000, TRAINING, training_run), "tok_s_gpu 900 training"),
    ("lines.csv", partial(write_table, 1_000_000, "kernel,step,time_ms", step), "step 1"),
    ("points.csv", partial(write_table, 1_000_000, "ttft_ms,itl_ms", latencies), "itl_ms 1"),
]


def run(command: list[str]) -> tuple[float, list[str]]:
    """The seconds from the start of the process to its first figure, and its other lines."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bench:
        assert bench.stdout and bench.stdout.readline() == "first figure\n"
        return time.perf_counter() - start, bench.stdout.read().splitlines()


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        starts = [run([sys.argv[1], str(ORDINARY)])[0] for _ in range(5)]
        print(f"An ordinary sweep: first figure {statistics.median(starts):.2f} s")
        views = [word for view in BOARD for word in ("--view", view)]
        print("Its board of four:", *run([sys.argv[1], "--board", *views, str(ORDINARY), "time_us", "5"])[1])
        overview = [sys.argv[1], "--overview", str(ORDINARY.parent)]
        print("The overview of the examples:", subprocess.check_output(overview, text=True), end="")
        for name, write, arguments in CASES:
            path = Path(sys.argv[2] if len(sys.argv) == 3 else folder, name)
            if not path.exists():
                write(path.with_suffix(".draft"))
                path.with_suffix(".draft").rename(path)
            seconds, lines = run([sys.argv[1], str(path), *shlex.split(arguments)])
            print(f"{name}: first figure {seconds:.2f} s", *lines, sep="\n  ")


if __name__ == "__main__":
    main()
