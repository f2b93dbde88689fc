"""Writes the benchmarks' inputs. Every number in them is invented. `scale` multiplies their size."""

import gzip
import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path

FUSIONS = ["NONE", "RESIDUAL_RMS_NORM", "RESIDUAL_RMS_NORM_QUANT_FP8", "RESIDUAL_RMS_NORM_QUANT_NVFP4"]
STRATEGIES = ["NCCL", "NCCL_SYMMETRIC", "ONESHOT", "TWOSHOT", "AUTO"]


def write_points(path: Path, ranks: list[int], rows: int) -> None:
    """TensorRT-LLM's grid, repeated in turn."""
    noise = random.Random(1)
    tokens = [2**power for power in range(15)]
    hidden = [2**power for power in range(7, 14)]
    points = itertools.cycle(itertools.product(ranks, FUSIONS, tokens, hidden, STRATEGIES))
    with path.open("w") as out:
        out.write("world_size,dtype,size,num_tokens,hidden_size,strategy,fusion,time (us)\n")
        for world, fusion, count, width, strategy in itertools.islice(points, rows):
            size = 2 * count * width
            time_us = (5 + size / 2e5) * noise.uniform(1, 1.3)
            out.write(f"{world},bfloat16,{size},{count},{width},{strategy},{fusion},{time_us:.6f}\n")


def write_sweep(path: Path, scale: float) -> None:
    write_points(path, [2, 4, 8], round(2_100_000 * scale))


def write_grids(folder: Path, scale: float) -> None:
    folder.mkdir()
    for ranks in (2, *range(4, round(12 * scale), 4)):
        write_points(folder / f"benchmark.tp{ranks}.sm90.csv", [ranks], 4 * 15 * 7 * 5)


def write_log(path: Path, scale: float, ranks: int = 1) -> None:
    """A million lines of calls, in iterations of 200 calls. Each rank logs every call."""
    noise = random.Random(2)
    ops = ["all_reduce", "reduce_scatter_tensor", "all_to_all_single", "broadcast"]
    sizes = ["4.0 B", "1.5 KB", "64.0 KB", "2.0 MB", "16.0 MB", "476.5 MB"]
    prefix = "[2025-03-01 09:00:00,120] [INFO] [logging.py:96:log_dist]"
    with path.open("w") as out:
        out.write("After initializing ZeRO optimizer\n")
        for call in range(1, round(1_000_000 * scale / ranks) + 1):
            op, size = noise.choice(ops), noise.choice(sizes)
            for rank in range(ranks):
                out.write(
                    f"{prefix} [Rank {rank}] comm op: {op} | [Caller Func: reduce_gradient_partitions] | "
                    f"time (ms): {noise.lognormvariate(1, 0.6):.2f} | msg size: {size} | "
                    "algbw (Gbps): 134.22 | busbw (Gbps): 117.44\n"
                )
            if call % 200 == 0:
                forward = noise.uniform(260, 300)
                out.write(
                    f"{prefix} [Rank 0] time (ms) | fwd: {forward:.2f} | bwd: 550.20 | bwd_inner: 420.00 | step: 9.00\n"
                )


def trace_event(category: str, name: str, start: float, duration: float, args: str) -> str:
    return (
        f'  {{\n    "ph": "X", "cat": "{category}", "name": "{name}", "pid": 6583, "tid": 6583,\n'
        f'    "ts": {start:.3f}, "dur": {duration:.3f},\n    "args": {{\n      {args}\n    }}\n  }},\n'
    )


def trace_events(noise: random.Random, number: int) -> Iterator[str]:
    """One kernel, with about as many other events as a training step has for each."""
    start = 1365627866261.886 + 400 * number
    for call in range(20):
        name = f"torch/nn/modules/module.py({noise.randrange(1700)}): _call_impl"
        args = f'"Python parent id": {number * 20}, "Python id": {number * 20 + call}, "Ev Idx": {number * 31 + call}'
        yield trace_event("python_function", name, start + call, noise.uniform(1, 90), args)
    for call in range(6):
        args = (
            f'"External id": {number * 6 + call},"Record function id": 0, "Concrete Inputs": ["", "0", "0", "888"], '
            f'"Input type": ["float", "Scalar"], "Input Strides": [[1], []], "Input Dims": [[{number % 8192}], []]'
        )
        yield trace_event("cpu_op", noise.choice(["aten::slice", "aten::mm", "aten::add_"]), start + call, 1.896, args)
    ids = f'"External id": {number}, "correlation": {number}'
    yield trace_event("cuda_runtime", "cudaLaunchKernel", start + 30, noise.uniform(3, 9), f'{ids}, "cbid": 211')
    name, about = "void at::native::vectorized_elementwise_kernel<4>(int)", ""
    if number % 10 == 0:
        name = "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)"
        count = noise.choice([1024, 65536, 4194304])
        about = (
            f', "Collective name": "allreduce", "In msg nelems": {count}, "Out msg nelems": {count}, '
            '"Group size": 8, "dtype": "Float", "Process Group Name": "0"'
        )
    args = f'{ids}, "device": 0, "stream": 7, "grid": [24, 1, 1], "block": [544, 1, 1]{about}'
    yield trace_event("kernel", name, start + 40, noise.lognormvariate(4, 0.5), args)


def write_trace(path: Path, scale: float) -> None:
    """A gigabyte of a PyTorch profiler's JSON, gzipped."""
    noise = random.Random(3)
    with gzip.open(path, "wt", compresslevel=4) as out:
        written = out.write('{"schemaVersion": 1, "distributedInfo": {"rank": 0, "world_size": 8}, "traceEvents": [\n')
        for number in itertools.count():
            written += out.write("".join(trace_events(noise, number)))
            if written >= 1e9 * scale:
                break
        out.write('  {"name": "Record Window End", "ph": "i", "pid": "", "tid": "", "ts": 1}\n]}\n')


def write_run(folder: Path, concurrency: int, noise: random.Random) -> None:
    """About 6 KB, as aiperf 0.3 writes."""

    def block(unit: str, mean: float) -> dict[str, str | float]:
        names = ["p1", "p5", "p10", "p25", "p50", "p75", "p90", "p95", "p99", "min", "max", "std"]
        return {"unit": unit, "avg": mean, **{name: mean * noise.uniform(0.5, 1.5) for name in names}}

    per_user = 200 / (1 + concurrency / 20) * noise.uniform(0.8, 1.2)
    summary = {
        "request_throughput": {"unit": "requests/sec", "avg": per_user * concurrency / 200},
        "request_count": {"unit": "requests", "avg": 10 * concurrency},
        "output_token_throughput": {"unit": "tokens/sec", "avg": per_user * concurrency},
        "output_token_throughput_per_user": block("tokens/sec/user", per_user),
        "inter_token_latency": block("ms", 1000 / per_user),
        "request_latency": block("ms", 200_000 / per_user),
        "time_to_first_token": block("ms", 90 + 3 * concurrency),
        "time_to_second_token": block("ms", 9),
        "inter_chunk_latency": block("ms", 1000 / per_user),
        "input_sequence_length": block("tokens", 2000),
        "output_sequence_length": block("tokens", 200),
        "output_token_count": block("tokens", 200),
        "prefill_throughput_per_user": block("tokens/sec/user", 9000),
        "error_summary": [],
        "input_config": {"endpoint": {"model_names": ["Invented/Model"]}, "loadgen": {"concurrency": concurrency}},
    }
    folder.mkdir(parents=True)
    (folder / "profile_export_aiperf.json").write_text(json.dumps(summary, indent=2))


def write_deployments(folder: Path, runs: int, runs_of_each: int) -> None:
    noise = random.Random(4)
    for number in range(runs):
        deployment, place = divmod(number, runs_of_each)
        root = folder / f"artifacts_{deployment}"
        write_run(root / f"concurrency{1 + 8 * place}", 1 + 8 * place, noise)
        if place == 0:
            config = {
                "kind": f"invented{deployment}",
                "mode": "aggregated",
                "model": "Invented/Model",
                "input_sequence_length": 2000,
                "output_sequence_length": 200,
                "tensor_parallelism": 4,
                "data_parallelism": 1,
            }
            (root / "deployment_config.json").write_text(json.dumps(config))


def write_few_runs(folder: Path, scale: float) -> None:
    write_deployments(folder, round(17 * scale), 6)


def write_many_runs(folder: Path, scale: float) -> None:
    write_deployments(folder, round(10_000 * scale), 50)
