"""A planner's quarter: forecast, objective, prices, two scenarios, report, freeze, and a month
later, forecast against actual."""

import json
import math
import random
import re
import subprocess
import tempfile
from pathlib import Path

from harness import Plumbline

MONTH_HOURS = 730
HISTORY_HOURS = 6 * MONTH_HOURS
COMMENTARY = "Order the <servers> & the disk together."


def write_shop(history, next_month):
    """A shop that grows by 4% a month. In the last month, a request costs a fifth more."""
    chance = random.Random(1)
    lines, disk = [], 1000.0
    for hour in range(HISTORY_HOURS + MONTH_HOURS):
        requests = (400 * 1.04 ** (hour / MONTH_HOURS) * chance.gauss(1, 0.02)
                    * (1 + 0.5 * math.sin(2 * math.pi * hour / 24)))
        busy = requests * (0.085 if hour < HISTORY_HOURS else 0.102)
        disk += 4e-4 * requests
        lines.append(f"{1_767_225_600 + 3600 * hour},{requests:.1f},"
                     f"{busy * chance.gauss(1, 0.01):.2f},"
                     f"{(15 + 40 / (1 - busy / 100)) * chance.gauss(1, 0.01):.1f},{disk:.2f}\n")

    heading = "time,requests,web_cpu_percent,latency_ms,disk_used_gib\n"
    history.write_text(heading + "".join(lines[:HISTORY_HOURS]))
    next_month.write_text(heading + "".join(lines[HISTORY_HOURS:]))


def add_limit(app, metric, capacity, **rows):
    labels = {"unit": "Bought in units of (optional)", "price": "Price of one unit (optional)",
              "lead": "Lead time (optional)"}
    app.press("Add Limit or Pool")
    app.fill("Metrics", metric)
    app.fill("Capacity of each", capacity)
    for row, text in rows.items():
        app.fill(labels[row], text)
    app.press("Apply")
    app.wait_until_gone("Capacity of each", "entry")


def close_dialog(app):
    app.key("Escape")
    app.wait(lambda: app.count_windows() == 1, "the dialog to close")


def plan_purchases(app):
    app.show_view("capacity")
    app.press("Use These Workloads")
    app.fill("Forecast for requests", "trend")

    add_limit(app, "latency_ms", "215 ms")
    app.fill("Search Resources", "latency")
    app.find(re.compile(r"^requests = 9\d\d$"), "label")
    app.find(re.compile(r"^Grow web_cpu_percent to 1\.\d+× its size$"), "label")

    add_limit(app, "web_cpu_percent", "100", unit="25 servers", price="€90/month", lead="2w")
    add_limit(app, "disk_used_gib", "3 TiB", unit="1 TiB", price="€400", lead="6 weeks")
    app.find(re.compile(r"^Grow web_cpu_percent to \d+ servers$"), "label")
    app.fill("Search Resources", "")

    app.press("Budget")
    app.find(re.compile(r"2 purchases cost €[\d,]+ in all\..* due by \d+ \w+ 2026\.$"), "label")
    app.find("Keeps latency_ms within 215 ms", "label")
    app.fill("Commentary for the Report", COMMENTARY)
    app.assert_controls_are_named()
    app.press("Buy in a New Scenario")
    app.find("bought in this scenario", "label")
    close_dialog(app)
    app.find(re.compile("^Every resource with a limit has room"), "label")


def compare_scenarios(app):
    app.fill("Search Resources", "disk")
    app.press("Buy…")
    app.fill("Capacity", "plenty")
    app.find(re.compile("^“plenty”"), "label")
    app.fill("Capacity", "+5 TiB")
    app.assert_controls_are_named()
    app.press("Apply")
    app.find("8 × 1 TiB in this scenario", "label")
    app.activate("win.undo")
    app.wait_until_gone("8 × 1 TiB in this scenario", "label")

    app.press("Compare Scenarios")
    app.find("bought: €0", "label")
    app.find(re.compile(r"^With \d+ servers"), "label")
    close_dialog(app)


def export_report(app):
    report = app.home / "plan.pdf"
    app.press_menu_item("Export", "PDF Report…")
    app.choose_file(report)
    app.wait(report.exists, "the report")
    front = subprocess.check_output(["pdftotext", "-l", "1", report, "-"], text=True)
    for words in ("What to buy", "Order by", "Keeps latency_ms", "What each scenario costs",
                  COMMENTARY):
        assert words in front, words


def open_review(app):
    app.press("Budget")
    app.click("Forecast and Actual", "label")


def review_month(app, next_month):
    open_review(app)
    app.press("Freeze Plan")
    app.find(re.compile("^The plan “Buy” was frozen .* Add newer data"), "label")
    app.press("Add Data…")
    app.choose_file(next_month)
    app.press("Import")
    app.find("Metric List")
    app.show_view("capacity")

    open_review(app)
    app.find(re.compile(r"^requests came in .* Higher costs added most to latency_ms"), "label")
    app.assert_controls_are_named()
    close_dialog(app)

    app.save_as(app.home / "shop.plumb")
    review = json.loads(app.cli("review", app.home / "shop.plumb", "--json"))
    cpu = next(row for row in review["metrics"] if row["metric"] == "web_cpu_percent")
    assert abs(cpu["cost_miss"] / cpu["forecast"] - 0.2) < 0.02, cpu
    assert abs(cpu["demand_miss"] / cpu["forecast"]) < 0.05, cpu


with tempfile.TemporaryDirectory() as folder:
    files = Path(folder) / "history.csv", Path(folder) / "next-month.csv"
    write_shop(*files)

    with Plumbline(files[0]) as app:
        app.find("Metric List")
        plan_purchases(app)
        compare_scenarios(app)
        export_report(app)
        review_month(app, files[1])
