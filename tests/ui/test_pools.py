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
PODS = [f"api-{release}{slot}"
        for release in ("5d8f7c6b94-x7kq", "7c9d6b5f44-m2zt", "66b8c4d9f7-r5wn")
        for slot in "bcdfgh"]
API_CPU = 'pod_cpu_cores{service="api"}'


def write_deployment(path):
    """Pods of one core, scaled to 60% and renamed weekly. The data ends at the daily peak, when six
    of them run, and one of those misses the last scrape. A second exporter reports their total.
    Two database hosts stay throughout."""
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", "requests", *(f'pod_cpu_cores{{pod="{pod}"}}' for pod in PODS),
                         'group_cpu_cores{group="api"}', "db1/cpu", "db2/cpu"])
        for hour in range(HOURS):
            usual = 400 + 180 * math.cos(2 * math.pi * (hour + 1) / 24)
            requests = usual * chance.gauss(1, 0.03)
            cores = CORES_PER_REQUEST * requests
            running = math.ceil(CORES_PER_REQUEST * usual / 0.6)
            used = [""] * len(PODS)
            for slot in range(hour == HOURS - 1, running):
                used[hour // (7 * 24) * 6 + slot] = cores / running * chance.gauss(1, 0.01)
            writer.writerow([1_767_225_600 + 3600 * hour, requests, *used, cores,
                             *(cores / 8 * chance.gauss(1, 0.01) for _ in range(2))])


def find_row(app, name, description):
    app.wait(lambda: [row for row in app.find_all(name, "list item")
                      if row.description == description], (name, description))


def explore(app):
    app.find(re.compile(r"^\d+ metrics · \d+ invariants$"))
    find_row(app, "api", "6 replicas alive, 18 seen")
    find_row(app, "db", "2 replicas alive")

    app.click(API_CPU, "list item")
    app.find("The sum over 18 replicas of api.")
    app.press("Replicas")
    app.click(app.find(re.compile(f"^Replica: {PODS[13]}; State: Alive")))
    app.find(re.compile("replicas come and go, so invariants are learnt for their total"))
    find_row(app, PODS[6], "Last seen 2026-01-14 23:00:00 UTC")
    app.assert_controls_are_named()

    # A passing replica's values are read from its lifetime.
    chart = app.find("pod_cpu_cores", "group")
    app.click(chart, y=0.4)
    app.key("End")
    app.wait(lambda: re.search(f"{PODS[13]}: 0\\.[56]", chart.description), "the pod's last value")

    app.click(PODS[12], "list item")
    app.key("Left")
    assert app.find_focus("Replicas").has_state("expanded")
    app.key("Left")
    app.wait_until_gone(PODS[12], "list item")


def correct_grouping(app):
    app.fill("Search Metrics", "db2")
    app.click("db2", "list item")
    app.press_menu_item("Metric Menu", "Let Replica Stand Alone")
    find_row(app, "db2", "1 metric")
    app.activate("win.undo")
    find_row(app, "db", "2 replicas alive")

    app.fill("Search Metrics", "")
    app.click("db", "list item")
    app.press_menu_item("Service Menu", "Rename or Merge Service…")
    app.fill("Service", "store <eu>")
    app.find(re.compile("^This becomes the service “store <eu>”"))
    app.assert_controls_are_named()
    app.press("Apply")
    app.find("store <eu>", "label")

    app.press_menu_item("Service Menu", "Move Replicas…")
    app.fill("Replicas", "*1")
    app.fill("Service", "primary")
    app.find(re.compile("^Matches 1 replica: db1"))
    app.press("Move")
    app.find("primary", "list item")

    app.press_menu_item("Service Menu", "Grouping Corrections")
    app.find("“db” belongs to “store <eu>”")
    app.press("Group Automatically")
    find_row(app, "db", "2 replicas alive")


def plan(app):
    app.show_view("capacity")
    app.find("requests", "check box")
    app.press("Use These Workloads")
    app.fill("Forecast for requests", "3x")

    app.press("Add Limit or Pool")
    app.fill("Metrics", "pod_gpu*")
    app.find("No metric matches “pod_gpu*”")
    app.fill("Metrics", f"*{PODS[0]}*")
    app.find(re.compile("^Not counted: last seen 2026-01-0"), "label")

    app.fill("Capacity of each", "1")
    app.fill("Target use in percent", "60")
    app.fill("Summed in a pool called (optional)", "API")
    app.fill("Metrics", "*_cpu_*")
    app.find(re.compile("^6 replicas are alive .* “group_cpu_cores” is left out of the sum"))

    app.open_menu("Service", "combo box")
    app.find("db", "label")
    app.key("Tab", "Home", "Down", "Return")
    app.find("CPU: pod_cpu_cores", "label")
    app.find("6 replicas are alive at the end of the data.")
    app.find("Alive", "label", within=app.find("Matching Metrics"))
    app.assert_controls_are_named()
    app.press("Apply")

    app.find(re.compile("^The one resource with a limit falls short"))
    app.find("1 core each of 6, target 60%")
    app.find("6 replicas")
    app.find("Grow to 18 replicas")


def rename_planned_service(app):
    """The limit and the pool name the service's total, and follow it in one undo step."""
    app.show_view("metrics")
    app.click("api", "list item")
    app.press_menu_item("Service Menu", "Rename or Merge Service…")
    app.fill("Service", "front")
    app.press("Apply")
    app.find("front", "list item")

    app.show_view("capacity")
    app.find(re.compile("pod_cpu_cores.*front"), "label")
    app.find("Grow to 18 replicas")
    app.activate("win.undo")
    app.wait_until_gone(re.compile("pod_cpu_cores.*front"), "label")
    app.find("Grow to 18 replicas")


with tempfile.TemporaryDirectory() as folder:
    data = Path(folder) / "deployment.csv"
    write_deployment(data)

    with Plumbline(data) as app:
        explore(app)
        correct_grouping(app)
        plan(app)
        rename_planned_service(app)
