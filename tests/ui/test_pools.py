"""A deployment with rollouts and an autoscaler, from its export to the advice for its pool."""

import csv
import math
import random
import re
import tempfile
from pathlib import Path

from harness import Plumbline

HOURS = 21 * 24
CORES_PER_REQUEST = 0.006


def write_deployment(path):
    """Pods of one core, scaled to 60% and renamed weekly. The data ends at the daily peak, when six
    of them run, and one of those misses the last scrape. A second exporter reports their total."""
    chance = random.Random(1)
    pods = [f'pod_cpu_cores{{pod="api-{release}-{slot}"}}'
            for release in "abc" for slot in range(6)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", "requests", *pods, 'group_cpu_cores{group="api"}'])
        for hour in range(HOURS):
            usual = 400 + 180 * math.cos(2 * math.pi * (hour + 1) / 24)
            requests = usual * chance.gauss(1, 0.03)
            cores = CORES_PER_REQUEST * requests
            running = math.ceil(CORES_PER_REQUEST * usual / 0.6)
            used = [""] * len(pods)
            for slot in range(hour == HOURS - 1, running):
                used[hour // (7 * 24) * 6 + slot] = cores / running * chance.gauss(1, 0.01)
            writer.writerow([1_767_225_600 + 3600 * hour, requests, *used, cores])


with tempfile.TemporaryDirectory() as folder:
    data = Path(folder) / "deployment.csv"
    write_deployment(data)

    with Plumbline(data) as app:
        app.find("Metric List")
        app.show_view("capacity")
        app.find("requests", "check box")
        app.press("Use These Workloads")
        app.fill("Forecast for requests", "3x")

        app.press("Add Limit or Pool")
        app.fill("Metrics", "pod_gpu*")
        app.find("No metric matches “pod_gpu*”")
        app.fill("Metrics", "*api-a-0*")
        app.find(re.compile("^Not counted: last seen 2026-01-0"), "label")

        app.fill("Metrics", "pod_cpu*")
        app.find(re.compile("^Matches 18 metrics"))
        app.fill("Capacity of each", "1")
        app.fill("Target use in percent", "60")
        app.fill("Summed in a pool called (optional)", "API")
        app.find("6 replicas are alive at the end of the data.")
        app.find("Alive", "label", within=app.find("Matching Metrics"))
        app.assert_controls_are_named()

        app.fill("Metrics", "*_cpu_*")
        app.find(re.compile("^6 replicas are alive .* “group_cpu_cores” is left out of the sum"))
        app.fill("Metrics", "pod_cpu*")
        app.find("6 replicas are alive at the end of the data.")
        app.press("Apply")

        app.find(re.compile("^The one resource with a limit falls short"))
        app.find("1 each of 6, target 60%")
        app.click("API", "label")
        app.find("6 replicas")
        app.find("Grow to 18 replicas")
