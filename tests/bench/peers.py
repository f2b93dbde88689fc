"""What an engineer would write with pandas in place of `ringside table VIEW FILE`."""

import re
import sys

import pandas as pd


def heatmap(path: str) -> pd.DataFrame:
    names = {"world_size": "ranks", "num_tokens": "tokens", "hidden_size": "hidden", "time (us)": "time_us"}
    rows = pd.read_csv(path).rename(columns=names)
    return rows.groupby(["ranks", "dtype", "fusion", "tokens", "hidden", "strategy"])[["time_us"]].median()


def boxplot(path: str) -> pd.DataFrame:
    pattern = re.compile(r"comm op: (\w+) \|.*? time \(ms\): ([\d.]+) \| msg size: ([\d.]+) (\w+)")
    units = {"B": 1, "KB": 2**10, "MB": 2**20, "GB": 2**30}
    with open(path) as log:
        calls = [
            (
                found[1].removesuffix("_tensor").removesuffix("_single"),
                round(float(found[3]) * units[found[4]]),
                float(found[2]) * 1000,
            )
            for found in map(pattern.search, log)
            if found
        ]
    summary = pd.DataFrame(calls, columns=["op", "bytes", "time_us"]).groupby(["op", "bytes"])["time_us"].describe()
    return summary.rename(columns={"25%": "q1_us", "50%": "median_us", "75%": "q3_us"})


if __name__ == "__main__":
    {"heatmap": heatmap, "boxplot": boxplot}[sys.argv[1]](sys.argv[2]).to_csv(sys.stdout)
