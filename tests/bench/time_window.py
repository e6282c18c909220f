"""Times each feature of the window on an input."""

from __future__ import annotations

import re
import time
from pathlib import Path
from typing import Iterator

from harness import Plumbline
from shapes import Input, Metrics, Traces
from stopwatch import Stopwatch, prepare_environment

SCROLL_LEFT, SCROLL_RIGHT = 6, 7

Figures = Iterator[tuple[str, str]]


def learn_again(app: Plumbline) -> None:
    app.activate("win.undo")
    app.activate("win.redo")


def confirm_import(app: Plumbline, watch: Stopwatch, feature: str, figure: str) -> Figures:
    """A large file is first previewed, so that the user can leave metrics out."""
    for button in app.find_all("Import", "button"):
        yield f"preview to {feature.split()[0]}", figure
        figure = watch.time_click(button)
    yield feature, figure


def use_graph(app: Plumbline, watch: Stopwatch, name: str) -> Figures:
    for graph in app.find_all(name):
        app.click(graph, x=0.01, y=0.5)
        yield "pan the graph", watch.time_frames("key", "ctrl+Left", "ctrl+Right")
        yield "zoom the graph", watch.time_frames("key", "equal", "minus")


def use_charts(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    search = app.find("Search Metrics", "entry")
    yield "search", watch.time(lambda: search.set_text(metrics.search))
    for service in app.find_all(metrics.search, "list item")[:metrics.search != metrics.example]:
        yield "service", watch.time_click(service)
        yield "search again", watch.time(lambda: search.set_text(metrics.example))

    row = app.find(re.compile("^" + re.escape(metrics.example.split("{")[0])), "list item")
    yield "chart", watch.time_click(row)
    app.click(re.compile("^" + re.escape(row.name.split("{")[0])), "group", y=0.4)
    app.key("equal")
    yield "pan the chart", watch.time_frames("click", SCROLL_LEFT, SCROLL_RIGHT)
    yield "zoom the chart", watch.time_frames("key", "equal", "minus")
    yield "clear the search", watch.time(lambda: search.set_text(""))


def use_budget(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    yield "new limit", watch.time(lambda: app.press("Add Limit or Pool"))
    yield "type a pattern", watch.time(lambda: app.fill("Metrics", metrics.resources))
    app.fill("Capacity of each", "9000")
    yield "apply the limit", watch.time_click(app.find("Apply", "button"))

    yield "budget", watch.time_click(app.find("Budget", "button"))
    app.click("Forecast and Actual", "label")
    yield "freeze", watch.time_click(app.find("Freeze Plan", "button"))
    app.key("Escape")
    app.wait(lambda: app.count_windows() == 1, "the dialog to close")


def use_capacity(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    yield "suggest workloads", watch.time(lambda: app.show_view("capacity"))
    for button in app.find_all("Use These Workloads", "button"):
        if button.has_state("sensitive"):
            yield "plan", watch.time_click(button)
            entry = app.find(re.compile("^Forecast for "), "entry")
            yield "forecast demand", watch.time(lambda: entry.set_text("trend"))
            yield "type a forecast", watch.time(lambda: entry.set_text("3x"))
            yield from use_budget(app, watch, metrics)


def use_faults(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    yield "faults", watch.time(lambda: app.show_view("faults"))
    app.press("Check New Data…")
    yield from confirm_import(app, watch, "detect", watch.time_choosing(metrics.newer))
    app.find("Score Timeline")

    for incident in app.find_all(re.compile(r"^1\. "), "list item")[:1]:
        yield "incident", watch.time_click(incident)
        app.press_menu_item("Export the Incident", "Markdown…")
        yield "export the incident", watch.time_choosing(Path("incident.md").resolve())


def review_plan(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    """Holds the frozen plan, if there is one, against the newer data."""
    app.show_view("capacity")
    watch.settle()
    for budget in app.find_all("Budget", "button"):
        app.press(budget)
        app.click("Forecast and Actual", "label")
        app.press("Add Data…")
        app.choose_file(metrics.newer)
        confirm = app.find("Import", "button")
        app.wait(lambda: confirm.has_state("sensitive"), "the preview")
        yield "add newer data", watch.time_click(confirm)
        yield "plan again", watch.time(lambda: app.show_view("capacity"))
        app.press("Budget")
        yield "review", watch.time_click(app.find("Forecast and Actual", "label"))
        app.key("Escape")
        app.wait(lambda: app.count_windows() == 1, "the dialog to close")


def use_metrics(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    if metrics.lag_rows > 0:
        app.activate("win.learning")
        app.find("Longest Delay", "spin button").set_value(metrics.lag_rows)
        yield "learn with lags", watch.time_click(app.find("Apply", "button"))

    yield from use_charts(app, watch, metrics)
    yield "network", watch.time(lambda: app.show_view("network"))
    yield from use_graph(app, watch, "Network of Invariants")
    yield "shifts", watch.time(lambda: app.show_view("changes"))
    yield from use_capacity(app, watch, metrics)
    yield from use_faults(app, watch, metrics)
    yield from review_plan(app, watch, metrics)


def use_traces(app: Plumbline, watch: Stopwatch, traces: Traces) -> Figures:
    yield "flows", watch.time(lambda: app.show_view("flows"))
    yield from use_graph(app, watch, "Graph of Job Flows")
    detail = app.find("Detail", "slider")
    yield "less detail", watch.time(lambda: detail.set_value(0))
    for name in "Causes", "Jobs":
        for tab in app.find_all(re.compile(f"^{name} \\("))[:1]:
            yield name.lower(), watch.time_click(tab)

    app.press_menu_item("Job Flows Menu", "Check Other Logs…")
    yield "check", watch.time_choosing(traces.path)
    app.find(re.compile("^Checked jobs"))


def time_window(data: Input) -> Figures:
    project = Path("window.plumb").resolve()

    with Plumbline(size=(1280, 800), **prepare_environment(Path("stalls").resolve())) as app:
        # It would write at moments of its own, and be counted with whatever is being timed.
        with app.settings.open("a") as settings:
            settings.write("autosave=false\n")

        watch = Stopwatch(app)
        yield from confirm_import(app, watch, "import and learn", watch.time_opening(data.path))
        yield "cancel learning", watch.time_cancel(lambda: learn_again(app))
        app.activate("win.retry")
        watch.settle()

        if isinstance(data, Metrics):
            yield from use_metrics(app, watch, data)
        else:
            yield from use_traces(app, watch, data)

        app.activate("win.save-as")
        yield "save", watch.time_choosing(project)
        app.wait(project.exists, project)
        app.quit()

        began = time.monotonic()
        app.start()
        yield "start", f"{time.monotonic() - began:6.2f} s"
        yield "reopen", watch.time_opening(project)
