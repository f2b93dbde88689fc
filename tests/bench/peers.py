"""What an engineer would write in place of Ringside. Each peer imports only what it needs, and prints a CSV.

usage: peers.py NAME INPUT
"""

import csv
import gzip
import json
import os
import re
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

RENAMED = {"world_size": "ranks", "num_tokens": "tokens", "hidden_size": "hidden", "time (us)": "time_us"}
POINT = ["ranks", "dtype", "fusion", "tokens", "hidden", "strategy"]
PANEL_INCHES = (8, 6)


def print_rows(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    csv.writer(sys.stdout).writerows([header, *rows])


def sweep_pandas(path: str) -> None:
    import pandas as pd

    pd.read_csv(path).rename(columns=RENAMED).groupby(POINT)[["time_us"]].median().to_csv(sys.stdout)


def sweep_polars(path: str) -> None:
    import polars as pl

    print(pl.scan_csv(path).rename(RENAMED).group_by(POINT).agg(pl.col("time_us").median()).collect().write_csv())


def print_quartiles(times: dict[tuple[str, int], list[float]]) -> None:
    rows = ((*key, len(us), *statistics.quantiles(us, method="inclusive")) for key, us in times.items())
    print_rows(["op", "bytes", "count", "q1_us", "median_us", "q3_us"], rows)


def log_python(path: str) -> None:
    pattern = re.compile(r"comm op: (\w+) \|.*? time \(ms\): ([\d.]+) \| msg size: ([\d.]+) (\w+)")
    units = {"B": 1, "KB": 2**10, "MB": 2**20, "GB": 2**30}
    times = defaultdict(list)
    with open(path) as log:
        for found in filter(None, map(pattern.search, log)):
            op = found[1].removesuffix("_tensor").removesuffix("_single")
            times[op, round(float(found[3]) * units[found[4]])].append(float(found[2]) * 1000)
    print_quartiles(times)


def trace_python(path: str) -> None:
    with gzip.open(path) as trace:
        events = json.load(trace)["traceEvents"]
    times = defaultdict(list)
    for event in events:
        if event.get("cat") == "kernel" and event["name"].startswith("ncclDevKernel_AllReduce"):
            times["all_reduce", 4 * event["args"]["In msg nelems"]].append(event["dur"])
    print_quartiles(times)


def serving_runs(root: str) -> Iterator[dict[str, Any]]:
    deployments = {}
    for folder, _, files in os.walk(root):
        if "deployment_config.json" in files:
            deployments[folder] = json.loads(Path(folder, "deployment_config.json").read_bytes())
        if "profile_export_aiperf.json" in files:
            path = os.path.join(folder, "profile_export_aiperf.json")
            with open(path) as file:
                run = json.load(file)
            deployment = deployments[os.path.dirname(folder)]
            yield {
                "source": path,
                "label": f"{deployment['kind']}_{deployment['mode']}",
                "concurrency": run["input_config"]["loadgen"]["concurrency"],
                "tok_s_user": run["output_token_throughput_per_user"]["avg"],
                "tok_s_gpu": run["output_token_throughput"]["avg"] / deployment["tensor_parallelism"],
            }


def runs_python(root: str) -> None:
    runs = list(serving_runs(root))
    print_rows(list(runs[0]), (list(run.values()) for run in runs))


def pareto_seaborn(root: str) -> None:
    import matplotlib.pyplot as plt
    import pandas as pd
    import seaborn as sns

    runs = pd.DataFrame(serving_runs(root))
    figure, axes = plt.subplots(figsize=(10, 6))
    sns.scatterplot(runs, x="tok_s_user", y="tok_s_gpu", hue="label", ax=axes)
    for _, series in runs.groupby("label"):
        ordered = series.sort_values("tok_s_user", ascending=False)
        frontier = ordered[ordered["tok_s_gpu"] == ordered["tok_s_gpu"].cummax()]
        axes.plot(frontier["tok_s_user"], frontier["tok_s_gpu"])
    figure.savefig("pareto_plot.png", dpi=300)
    runs.to_csv(sys.stdout)


def grids_seaborn(folder: str) -> None:
    import matplotlib.pyplot as plt
    import pandas as pd
    import seaborn as sns

    def save(name: str, panels: dict[str, pd.DataFrame]) -> None:
        rows, columns = (2, 3) if len(panels) > 1 else (1, 1)
        size = (PANEL_INCHES[0] * columns, PANEL_INCHES[1] * rows)
        figure, grid = plt.subplots(rows, columns, figsize=size, squeeze=False)
        for axes, (title, cells) in zip(grid.flat, panels.items(), strict=False):
            sns.heatmap(cells, annot=True, fmt=".3g", ax=axes).set_title(title)
        figure.savefig(name, dpi=300)
        plt.close(figure)

    shares = []
    for path in sorted(Path(folder).glob("benchmark.tp*.csv")):
        for fusion, rows in pd.read_csv(path).rename(columns=RENAMED).groupby("fusion"):
            times = rows.pivot_table(index=["hidden", "tokens"], columns="strategy", values="time_us")
            rivals = times.drop(columns="AUTO")
            regret = times.div(rivals.min(axis=1), axis=0) * 100 - 100
            for view, table in (("heatmap", times), ("difference", regret)):
                save(
                    f"{path.stem}_{fusion}_{view}.png",
                    {name: pd.DataFrame(table[name].unstack()) for name in table.columns},
                )
            winners = pd.Series(rivals.to_numpy().argmin(axis=1), rivals.index)
            save(f"{path.stem}_{fusion}_best.png", {"Best": winners.unstack()})
            shares += [
                (rows["ranks"].iloc[0], fusion, *point, least)
                for point, least in zip(rivals.index, rivals.min(axis=1), strict=True)
            ]
    print_rows(["ranks", "fusion", "hidden", "tokens", "best_time_us"], shares)


PEERS = [sweep_pandas, sweep_polars, log_python, trace_python, runs_python, pareto_seaborn, grids_seaborn]

if __name__ == "__main__":
    {peer.__name__: peer for peer in PEERS}[sys.argv[1]](sys.argv[2])
