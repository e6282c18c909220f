#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes data/examples/generated-shop-years.csv.xz: two made-up years of a shop, by the hour.

The shop grows, is busier in winter, and has a sale from Black Friday to the Monday after. A release
makes each request cost more, a backup runs every night, and the orders fill a disk.
"""

import lzma
import math
import random
from datetime import datetime, timedelta, timezone
from pathlib import Path

START = datetime(2024, 10, 1, tzinfo=timezone.utc)
N_HOURS = 730 * 24
SALES = (datetime(2024, 11, 29, tzinfo=timezone.utc), datetime(2025, 11, 28, tzinfo=timezone.utc))
RELEASE = datetime(2026, 7, 14, 10, tzinfo=timezone.utc)
WEB_CORES = 32


def cycle(position: float, peak_at: float, depth: float) -> float:
    return 1 + depth * math.cos(2 * math.pi * (position - peak_at))


def usual_requests(time: datetime) -> float:
    days = (time - START) / timedelta(days=1)
    sale = 2.0 if any(timedelta(0) <= time - start < timedelta(days=4) for start in SALES) else 1
    return (420 * math.pow(1.024, days / 30.4) * cycle(time.hour / 24, 15 / 24, 0.5)
            * (0.85 if time.weekday() >= 5 else 1) * cycle(days / 365, 70 / 365, 0.1) * sale)


def main() -> None:
    chance = random.Random(2026)
    lines = ["time,Requests,Web CPU (cores),Web memory (GiB),Database CPU (%),"
             "Database IOPS,Disk used (GiB),Latency (ms)"]
    mood, disk = 0.0, 700.0

    def noisy(value: float, share: float = 0.02) -> float:
        return value * chance.gauss(1, share)

    for hour in range(N_HOURS):
        time = START + timedelta(hours=hour)
        mood = 0.99 * mood + chance.gauss(0, 0.003)
        requests = noisy(usual_requests(time) * (1 + mood), 0.03)
        cores = 1 + requests * (0.0125 if time >= RELEASE else 0.0098)
        disk += 1.7e-4 * requests
        backup = 2500 * (time.hour in (2, 3))
        lines.append(f"{time:%Y-%m-%dT%H:%M:%SZ},{requests:.0f},{noisy(cores):.1f},"
                     f"{noisy(14 + 0.011 * requests):.1f},{noisy(3 + 0.029 * requests):.1f},"
                     f"{noisy(200 + 2.2 * requests + backup):.0f},{disk:.2f},"
                     f"{noisy(20 + 35 / (1 - cores / WEB_CORES)):.0f}")

    path = Path(__file__).resolve().parents[1] / "data/examples/generated-shop-years.csv.xz"
    path.write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode()))


main()
