#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later

"""Error, coverage and CPU time of `trend` beside Prophet and statsforecast.

    bench_demand.py peers FORECASTS.json FILE...     needs prophet and statsforecast
    bench_demand.py compare FORECASTS.json FILE... --cli PLUMBLINE_CLI

Each FILE is a CSV file with the columns `time` and `requests`, and years of rows. It is cut every
month, and each method sees up to three years before the cut. The target is the highest monthly p95
of the next 1, 3, 6 and 12 months. The peers are slow, so their forecasts are kept in a file, and
only every third cut of the later half is used. Plumbline's constants were chosen on the earlier.
"""

import argparse
import importlib
import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np
import pandas as pd

MONTH = pd.Timedelta(days=30.4375)
HORIZONS = (1, 3, 6, 12)

# For each of the next twelve months: the peak, and the low and high end of its 95% range.
Method = Callable[[pd.Series], np.ndarray]


def cpu_seconds() -> float:
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def monthly_peaks(series: pd.Series, start: pd.Timestamp, months: int) -> np.ndarray:
    ages = np.ceil((series.index - start) / MONTH)
    return np.array([series[ages == month + 1].quantile(0.95) for month in range(months)])


def cuts(paths: list[Path]) -> Iterator[tuple[str, pd.Series, pd.Series]]:
    """A name, the whole series, and what is known of it at the cut."""
    for path in paths:
        table = pd.read_csv(path, index_col="time", parse_dates=True)
        series = table["requests"].tz_localize(None).astype(float)
        n_months = (series.index[-1] - series.index[0]) // MONTH
        times = [series.index[0] + k * MONTH for k in range(15, n_months - 5)]
        for cut in times[len(times) // 2::3]:
            known = series[(series.index <= cut.normalize()) & (series.index > cut - 36 * MONTH)]
            yield f"{path.name} {cut:%Y-%m-%d}", series, known


def prophet(known: pd.Series) -> np.ndarray:
    """Fits the logarithm of each day's p95, and takes the monthly peaks of simulated futures."""
    daily = known.resample("D").quantile(0.95)
    daily = daily[daily > 0]
    model = importlib.import_module("prophet").Prophet(yearly_seasonality=True,
                                                       uncertainty_samples=200)
    model.fit(pd.DataFrame({"ds": daily.index, "y": np.log(daily.to_numpy())}))
    future = model.make_future_dataframe(366, include_history=False)
    days = np.exp(model.predictive_samples(future)["yhat"])
    peaks = np.array([np.quantile(month, 0.95, axis=0) for month in np.array_split(days, 12)])
    # Where a day has many rows, the p95 of a month's rows is lower than that of its days' peaks.
    start = known.index[-1] - 12 * MONTH
    share = np.nanmedian(monthly_peaks(known, start, 12) / monthly_peaks(daily, start, 12))
    return share * np.quantile(peaks, (0.5, 0.025, 0.975), axis=1).T


def statsforecast(name: str) -> Method:
    """Forecasts the logarithm of the monthly peaks themselves."""
    def forecast(known: pd.Series) -> np.ndarray:
        months = (known.index[-1] - known.index[0]) // MONTH
        start = known.index[-1] - months * MONTH
        peaks = pd.Series(monthly_peaks(known, start, months)).interpolate()
        model = getattr(importlib.import_module("statsforecast.models"), name)(season_length=12)
        answer = model.forecast(y=np.log(peaks.to_numpy()), h=12, level=[95])
        return np.exp([np.asarray(answer[key]) for key in ("mean", "lo-95", "hi-95")]).T
    return forecast


def run_peers(paths: list[Path], output: Path) -> None:
    methods = {"Prophet": prophet,
               **{name: statsforecast(name) for name in ("AutoETS", "AutoTheta", "AutoARIMA")}}
    results: dict[str, dict[str, Any]] = {name: {} for name in methods}
    for cut, _, known in cuts(paths):
        for name, method in methods.items():
            start = cpu_seconds()
            months = method(known)
            results[name][cut] = {"seconds": cpu_seconds() - start,
                                  "ranges": [months[:h].max(axis=0).tolist() for h in HORIZONS]}
        output.write_text(json.dumps(results))


def run_plumbline(cli: str, known: pd.Series) -> dict[str, Any]:
    """The time is that of a whole command, with starting and reading the project."""
    def run(*arguments: object) -> str:
        return subprocess.run([cli, *map(str, arguments)], check=True, capture_output=True,
                              text=True, env={**os.environ, "TZ": "UTC"}).stdout

    with tempfile.TemporaryDirectory() as folder:
        table, project = Path(folder, "demand.csv"), Path(folder, "demand.plumb")
        pd.DataFrame({"requests": known, "cpu": 2 * known + 1}).rename_axis("time").to_csv(
            table, date_format="%Y-%m-%dT%H:%M:%SZ")
        run("learn", table, "-o", project)
        start = cpu_seconds()
        answers = [run("plan", project, "--set", "requests=trend", "--horizon", h, "--json")
                   for h in HORIZONS]
        seconds = (cpu_seconds() - start) / len(HORIZONS)
    workloads = [json.loads(answer)["workloads"][0] for answer in answers]
    return {"seconds": seconds,
            "ranges": [[each["value"], each["low"], each["high"]] for each in workloads]}


def compare(paths: list[Path], peers: dict[str, dict[str, Any]], cli: str) -> None:
    rows = []
    for cut, series, known in cuts(paths):
        if cut not in peers["Prophet"]:
            continue
        now = known.index[-1]
        results = {name: peers[name][cut] for name in peers}
        for name, result in {"Plumbline": run_plumbline(cli, known), **results}.items():
            for months, numbers in zip(HORIZONS, result["ranges"]):
                if now + months * MONTH <= series.index[-1]:
                    actual = np.nanmax(monthly_peaks(series, now, months))
                    value, low, high = np.log(np.array(numbers) / actual)
                    rows.append((name, cut.split()[0], abs(value), low <= 0 <= high, high - low,
                                 1000 * result["seconds"]))

    table = pd.DataFrame(rows, columns=["method", "file", "error", "inside", "width", "ms"])
    print(table.groupby("method").agg(
        {"error": "mean", "inside": "mean", "width": "mean", "ms": "median"}).round(3))
    print(table.pivot_table("error", "method", "file").round(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("peers", "compare"))
    parser.add_argument("forecasts", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--cli", default="plumbline-cli")
    options = parser.parse_args()
    if options.step == "peers":
        run_peers(options.files, options.forecasts)
    else:
        compare(options.files, json.loads(options.forecasts.read_text()), options.cli)


if __name__ == "__main__":
    main()
