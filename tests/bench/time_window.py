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
        yield "preview", figure
        figure = watch.time_click(button)
    yield feature, figure


def use_graph(app: Plumbline, watch: Stopwatch, name: str) -> Figures:
    for graph in app.find_all(name):
        app.click(graph, x=0.01, y=0.5)
        yield "pan the graph", watch.time_frames("key", "ctrl+Left", "ctrl+Right")
        yield "zoom the graph", watch.time_frames("key", "equal", "minus")


def use_charts(app: Plumbline, watch: Stopwatch) -> Figures:
    search = app.find("Search Metrics", "entry")
    yield "search", watch.time(lambda: search.set_text("m19"))
    row = app.find(re.compile("^m19"), "list item")
    yield "chart", watch.time_click(row)
    app.click(row.name, "group", y=0.4)
    app.key("equal")
    yield "pan the chart", watch.time_frames("click", SCROLL_LEFT, SCROLL_RIGHT)
    yield "zoom the chart", watch.time_frames("key", "equal", "minus")
    yield "clear the search", watch.time(lambda: search.set_text(""))


def use_capacity(app: Plumbline, watch: Stopwatch) -> Figures:
    yield "suggest workloads", watch.time(lambda: app.show_view("capacity"))
    for button in app.find_all("Use These Workloads", "button"):
        if button.has_state("sensitive"):
            yield "plan", watch.time_click(button)
            entry = app.find(re.compile("^Forecast for "), "entry")
            yield "type a forecast", watch.time(lambda: entry.set_text("3x"))


def use_metrics(app: Plumbline, watch: Stopwatch, metrics: Metrics) -> Figures:
    if metrics.lag_rows > 0:
        app.activate("win.learning")
        app.find("Longest Delay", "spin button").set_value(metrics.lag_rows)
        yield "learn with lags", watch.time_click(app.find("Apply", "button"))

    yield from use_charts(app, watch)
    yield "network", watch.time(lambda: app.show_view("network"))
    yield from use_graph(app, watch, "Network of Invariants")
    yield from use_capacity(app, watch)

    app.show_view("faults")
    app.press("Check New Data…")
    yield from confirm_import(app, watch, "detect", watch.time_choosing(metrics.path))
    app.find("Score Timeline")


def use_traces(app: Plumbline, watch: Stopwatch, traces: Traces) -> Figures:
    yield from use_graph(app, watch, "Graph of Job Flows")
    detail = app.find("Detail", "slider")
    yield "less detail", watch.time(lambda: detail.set_value(0))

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
