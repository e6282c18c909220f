"""Inputs of many shapes for bench_features.py. A scale of 1 is a usual size."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Union

import numpy as np

START_SECONDS = 1_767_225_600
DAY_ROWS = 1440
RANDOM = np.random.default_rng(1)


@dataclass
class Metrics:
    """A CSV file whose columns are m0, m1 and so on."""

    path: Path
    lag_rows: int


@dataclass
class Traces:
    path: Path


Input = Union[Metrics, Traces]


def make_loads(rows: int, count: int) -> np.ndarray:
    """A daily cycle, on which each load wanders in its own way."""
    noise = np.fft.rfft(RANDOM.standard_normal((rows, count)), axis=0)
    memory = np.fft.rfft(0.9 ** np.arange(rows))[:, None]
    daily = np.sin(2 * np.pi * np.arange(rows) / DAY_ROWS)[:, None]
    return 100 + 30 * daily + 5 * np.fft.irfft(noise * memory, rows, axis=0)


def make_system(rows: int, metrics: int, n_loads: int, lag_rows: int = 0) -> np.ndarray:
    """The loads, and metrics that follow one of them or, every fourth, the sum of two."""
    loads = make_loads(rows, n_loads)
    count = metrics - n_loads
    first, second = RANDOM.integers(n_loads, size=(2, count))
    added = np.roll(loads, lag_rows, axis=0)[:, second] * (np.arange(count) % 4 == 0)
    clean = (loads[:, first] + added) * RANDOM.uniform(1, 50, count)
    noise = 0.02 * clean.std(axis=0) * RANDOM.standard_normal(clean.shape)
    return np.hstack([loads, clean + noise])


def write_metrics(values: np.ndarray, lag_rows: int = 0) -> Metrics:
    seconds = START_SECONDS + 60 * np.arange(len(values))
    names = [f"m{column}" for column in range(values.shape[1])]
    np.savetxt("in.csv", np.column_stack([seconds, values]), ["%d"] + ["%.7g"] * len(names), ",",
               header=",".join(["time", *names]), comments="")
    return Metrics(Path("in.csv").resolve(), lag_rows)


def write_traces(traces: list[list[str]]) -> Traces:
    Path("in.txt").write_text("".join(" ".join(trace) + "\n" for trace in traces))
    return Traces(Path("in.txt").resolve())


def write_gaps(scale: int) -> Input:
    values = make_system(DAY_ROWS, 500 * scale, 40 * scale)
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
    "year-of-minutes": lambda scale: write_metrics(make_system(52_560 * scale, 20, 3)),
    "many-metrics": lambda scale: write_metrics(make_system(DAY_ROWS, 5000 * scale, 400 * scale)),
    "one-subnet": lambda scale: write_metrics(make_system(DAY_ROWS, 1000 * scale, 1)),
    "no-invariants": lambda scale: write_metrics(RANDOM.normal(50, 5, (DAY_ROWS, 1000 * scale))),
    "gaps": write_gaps,
    "lags": lambda scale: write_metrics(make_system(DAY_ROWS, 500 * scale, 40 * scale, 2), 2),
    "long-traces": write_long_traces,
    "many-symbols": write_many_symbols,
}
