"""Inputs of many shapes for bench_features.py. A scale of 1 is a usual size."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Union

import numpy as np

START_SECONDS = 1_767_225_600
DAY_ROWS = 1440
FAULT_ROWS = 30
RANDOM = np.random.default_rng(1)


@dataclass
class Metrics:
    """A history, and what came after it, with a fault."""

    path: Path
    newer: Path
    lag_rows: int = 0
    workload: str = "m0"
    resources: str = "m1*"
    example: str = "m19"  # A metric's name.
    search: str = "m19"


@dataclass
class Traces:
    path: Path
    is_log: bool = False  # A scheduler's, which also has causes of failures, and metrics.


Input = Union[Metrics, Traces]


def make_loads(rows: int, count: int, day_rows: int = DAY_ROWS) -> np.ndarray:
    """A daily cycle, on which each load wanders in its own way."""
    noise = np.fft.rfft(RANDOM.standard_normal((rows, count)), axis=0)
    memory = np.fft.rfft(0.9 ** np.arange(rows))[:, None]
    daily = np.sin(2 * np.pi * np.arange(rows) / day_rows)[:, None]
    return 100 + 30 * daily + 5 * np.fft.irfft(noise * memory, rows, axis=0)


def make_system(rows: int, metrics: int, n_loads: int, lag_rows: int = 0,
                day_rows: int = DAY_ROWS) -> np.ndarray:
    """The loads, and metrics that follow one of them or, every fourth, the sum of two."""
    loads = make_loads(rows, n_loads, day_rows)
    count = metrics - n_loads
    first, second = RANDOM.integers(n_loads, size=(2, count))
    added = np.roll(loads, lag_rows, axis=0)[:, second] * (np.arange(count) % 4 == 0)
    clean = (loads[:, first] + added) * RANDOM.uniform(1, 50, count)
    noise = 0.02 * clean.std(axis=0) * RANDOM.standard_normal(clean.shape, np.float32)
    return np.hstack([loads, clean + noise])


def format_cells(values: np.ndarray) -> bytes:
    """As ",00123.45" each, and "," for a gap. NumPy's own writer would take most of the run."""
    hundredths = (100 * np.nan_to_num(values)).clip(0, 9_999_999).astype(np.uint32)
    cells = np.tile(np.frombuffer(b",00000.00", np.uint8), (*values.shape, 1))
    for place in (8, 7, 5, 4, 3, 2, 1):
        hundredths, digit = np.divmod(hundredths, 10)
        cells[..., place] += digit.astype(np.uint8)
    cells[np.isnan(values), 1:] = 0
    return cells.tobytes()


def write_table(name: str, values: np.ndarray, seconds: np.ndarray) -> Path:
    width = len(format_cells(values[0]))
    with open(name, "wb") as file:
        file.write(",".join(["time", *(f"m{i}" for i in range(values.shape[1]))]).encode() + b"\n")
        for rows in np.array_split(np.arange(len(values)), 1 + values.size // 200_000):
            text = format_cells(values[rows])
            file.write(b"".join(b"%d%b\n" % (time, text[i * width:(i + 1) * width])
                                for i, time in enumerate(seconds[rows])).replace(b"\0", b""))
    return Path(name).resolve()


def lengthen(rows: int) -> int:
    """With the newer rows."""
    return rows + rows // 5


def write_metrics(values: np.ndarray, lag_rows: int = 0, step_seconds: int = 60) -> Metrics:
    """The last sixth of the rows is the newer data. In it, every 19th metric fails for a while."""
    seconds = START_SECONDS + step_seconds * np.arange(len(values))
    end = len(values) * 5 // 6
    values[-FAULT_ROWS * 2:-FAULT_ROWS, 19::19] *= 2
    return Metrics(write_table("in.csv", values[:end], seconds[:end]),
                   write_table("newer.csv", values[end:], seconds[end:]), lag_rows)


def write_system(rows: int, metrics: int, n_loads: int, lag_rows: int = 0) -> Metrics:
    return write_metrics(make_system(lengthen(rows), metrics, n_loads, lag_rows), lag_rows)


def write_noise(scale: int) -> Input:
    return write_metrics(RANDOM.normal(50, 5, (lengthen(DAY_ROWS), 1000 * scale)))


def write_years(scale: int) -> Input:
    """Two years of hours that grow, in which a release makes every tenth metric dearer."""
    hours = np.arange(lengthen(2 * 8760))[:, None]
    values = make_system(len(hours), 50 * scale, 4, day_rows=24) * 1.3 ** (hours / 8760)
    values[12_000:, 10::10] *= 1.25
    return write_metrics(values, step_seconds=3600)


def write_pods(scale: int) -> Input:
    """Two weeks of services whose four pods are each replaced every seven hours. A release makes
    every fifth service dearer."""
    rows, services, life_rows = 4032, 10 * scale, 80
    loads = make_loads(lengthen(rows), services, day_rows=288)
    cores = np.repeat(loads, 4, axis=1) * RANDOM.normal(0.004, 0.00004, (len(loads), 4 * services))
    cores[rows // 2:, np.arange(4 * services) // 4 % 5 == 0] *= 1.25
    cores[-FAULT_ROWS * 2:-FAULT_ROWS, 4:8] *= 2

    for name, span in ("in.csv", range(rows)), ("newer.csv", range(rows, len(loads))):
        with open(name, "w") as file:
            file.write("time,metric,service,pod,value\n")
            for row in span:
                time = START_SECONDS + 300 * row
                file.writelines(f"{time},requests,app{service},,{value:.2f}\n"
                                for service, value in enumerate(loads[row].tolist()))
                file.writelines(f"{time},container_cpu_cores,app{slot // 4},"
                                f"app{slot // 4}-7c9d6b5f44-"
                                f"{20_000 + (row + slot) // life_rows * 4 + slot % 4},{value:.4f}\n"
                                for slot, value in enumerate(cores[row].tolist()))

    workload = 'requests{service="app0"}'
    return Metrics(Path("in.csv").resolve(), Path("newer.csv").resolve(), workload=workload,
                   resources="container_cpu_cores*", example=workload, search="app1")


def write_scheduler_log(scale: int) -> Input:
    """Slurm's accounting, with one node and one user whose jobs mostly fail."""
    count = 20_000 * scale
    users, nodes = RANDOM.integers(200, size=count), RANDOM.integers(50 * scale, size=count)
    fails = RANDOM.random(count) < np.where((users == 7) | (nodes == 7), 0.8, 0.03)
    submitted = np.sort(RANDOM.integers(30 * 86_400, size=count))
    delays = np.vstack([np.zeros(count), RANDOM.exponential([[600], [3600]], (2, count))])
    times = (START_SECONDS + submitted + delays.cumsum(axis=0)).astype("datetime64[s]").astype(str)

    with open("in.txt", "w") as file:
        file.write("JobID|User|Partition|Submit|Start|End|State|ExitCode|NodeList|AllocCPUS\n")
        file.writelines(f"{job + 1}|user{user}|queue{user % 4}|{submit}|{start}|{end}|"
                        f"{'FAILED|1:0' if failed else 'COMPLETED|0:0'}|node{node}|"
                        f"{1 + user % 16}\n"
                        for job, (user, node, failed, submit, start, end) in enumerate(zip(
                            users.tolist(), nodes.tolist(), fails.tolist(), *times.tolist())))
    return Traces(Path("in.txt").resolve(), is_log=True)


def write_traces(traces: list[list[str]]) -> Traces:
    Path("in.txt").write_text("".join(" ".join(trace) + "\n" for trace in traces))
    return Traces(Path("in.txt").resolve())


def write_gaps(scale: int) -> Input:
    values = make_system(lengthen(DAY_ROWS), 500 * scale, 40 * scale)
    return write_metrics(np.where(RANDOM.random(values.shape) < 0.2, np.nan, values))


def write_long_traces(scale: int) -> Input:
    return write_traces([["open", *[f"{step % 8}{RANDOM.choice(['a', 'b'])}"
                                    for step in range(200 * scale)], "close"] for _ in range(100)])


def write_many_symbols(scale: int) -> Input:
    nodes = RANDOM.integers(500 * scale, size=20_000 * scale)
    return write_traces([["queued", f"group{node % 20}", f"node{node}",
                          "ok" if job % 9 else "failed"] for job, node in enumerate(nodes)])


# Each writes its input at the given scale into the current folder.
SHAPES: dict[str, Callable[[int], Input]] = {
    "year-of-minutes": lambda scale: write_system(52_560 * scale, 20, 3),
    "years-of-hours": write_years,
    "many-metrics": lambda scale: write_system(DAY_ROWS, 5000 * scale, 400 * scale),
    "passing-pods": write_pods,
    "one-subnet": lambda scale: write_system(DAY_ROWS, 1000 * scale, 1),
    "no-invariants": write_noise,
    "gaps": write_gaps,
    "lags": lambda scale: write_system(DAY_ROWS, 500 * scale, 40 * scale, 2),
    "scheduler-log": write_scheduler_log,
    "long-traces": write_long_traces,
    "many-symbols": write_many_symbols,
}
