"""Exploring metrics, and every edit of the Metrics view: made, undone, saved and reopened."""

import re
import tempfile
from pathlib import Path

from fixtures import MARKUP_NAME, write_metrics
from harness import Plumbline


def choose(app, metric):
    app.click(metric, "list item")
    return app.find(metric, "group")


def read_crosshair(app, chart, *keys):
    before = chart.description
    app.key(*keys)
    return app.wait(lambda: chart.description != before and chart.description, "the crosshair")


def select_period(app, chart):
    app.xdotool("keydown", "shift")
    app.drag(chart, (0.3, 0.4), (0.8, 0.4))
    app.xdotool("keyup", "shift")


def use_period(app, chart, item):
    select_period(app, chart)
    app.press_menu_item("Use Period", item)


def explore(app):
    app.find(re.compile(r"^7 metrics · \d+ invariants$"))
    choose(app, "queries")
    app.find("Pairwise invariant, fitness 100%")
    app.find("3", "label")
    app.assert_controls_are_named()

    app.key("Tab")
    app.find_focus("Summary")

    app.press("searches")
    app.find("searches", "group")
    app.find("0.3333", "label")

    # With nothing selected, the metric on show stays, rather than one being suggested anew.
    app.show_view("network")
    app.press("Close Chart")
    app.wait_until_gone("Close Chart")
    app.show_view("metrics")
    app.find("searches", "group")

    choose(app, "cores")
    app.find(re.compile("stays at 8,"))
    choose(app, "copy")
    app.find(re.compile("equals orders in every row"))

    app.fill("Search Metrics", "CO <B>")
    app.wait_until_gone("cores", "list item")
    choose(app, MARKUP_NAME)
    app.find(re.compile("^No other metrics predict"))
    app.fill("Search Metrics", "no such thing")
    app.find("No Matches")
    app.fill("Search Metrics", "")

    app.press("Summary")
    app.find("1 constant was set aside.")
    app.find("Overlay Invariants")
    app.key("Escape")
    app.wait_until_gone("Overlay Invariants")


def use_chart(app):
    chart = choose(app, "cores")
    app.click(chart, y=0.4)
    assert read_crosshair(app, chart, "Home") == "2024-03-05 10:00:00 UTC\nReal: 8"
    assert read_crosshair(app, chart, "End") == "2024-03-05 14:59:00 UTC\nReal: 8"
    assert read_crosshair(app, chart, "1", "Home") == "2024-03-05 10:00:00 UTC"
    app.key("1")

    show_all = app.find("Show All", "button")
    assert not show_all.has_state("sensitive")
    app.drag(chart, (0.3, 0.4), (0.5, 0.4))
    app.press(show_all)
    app.wait(lambda: not show_all.has_state("sensitive"))

    app.press_menu_item("Chart Menu", "Export as PDF…")
    app.choose_file(app.home / "chart.pdf")
    app.find("Exported “chart.pdf”")
    assert "5 Mar 2024" in app.desktop.run("pdftotext", app.home / "chart.pdf", "-")


def check_new_name(app):
    choose(app, "searches")
    app.press("Database <load>")
    app.find("Database <load>", "group")

    app.show_view("network")
    app.click(app.find(re.compile("Database <load>"), "label", app.find("Invariants")).parent)
    app.find("Close Chart")
    app.point_away()
    app.wait_until_gone("queries")
    app.press_menu_item("Network Menu", "PDF Document…")
    app.choose_file(app.home / "network.pdf")
    app.find("Exported “network.pdf”")
    text = app.desktop.run("pdftotext", app.home / "network.pdf", "-")
    assert "Database <load>" in text and "queries" not in text, text
    app.show_view("metrics")


def edit(app):
    chart = choose(app, "queries")
    use_period(app, chart, "Leave Out of Learning")
    app.find(re.compile("rows without a value"))
    app.activate("win.undo")
    app.wait_until_gone(re.compile("rows without a value"))

    use_period(app, chart, "Learn Only From This Period")
    app.find("Use All Data", "button")

    select_period(app, chart)
    app.open_menu("Annotate")
    app.fill("Annotation", "Release <2>")
    app.press("Add")
    app.wait_until_gone("Use Period")

    app.press("Edit Metric")
    app.fill("Display Name", "Database <load>")
    app.fill("Unit", "B")
    app.assert_controls_are_named()
    app.press("Apply")
    app.find("Database <load>", "list item")
    app.find(re.compile(r"Mean \d+ B"))

    check_new_name(app)

    app.activate("win.learning")
    app.fill("From", "soon")
    app.find(re.compile("^“soon” is not a time"))
    assert not app.find("Apply", "button").has_state("sensitive")
    app.fill("From", "2024-03-05 11:00")
    app.find("Most Inputs", "spin button").set_value(1)
    app.assert_controls_are_named()
    app.press("Apply")
    app.find("7 metrics · 1 invariant")


with tempfile.TemporaryDirectory() as folder:
    project = Path(folder) / "edited.plumb"
    with Plumbline(write_metrics(Path(folder) / "metrics.csv")) as app:
        explore(app)
        use_chart(app)
        edit(app)
        app.save_as(project)
        app.quit()

        app.cli("chart", project, "--metric", "queries", "-o", app.home / "named.pdf")
        text = app.desktop.run("pdftotext", app.home / "named.pdf", "-")
        assert "Database <load> = 3" in text and "Release <2>" in text, text
        app.cli("network", project, "-o", app.home / "named.dot")
        assert 'label="queries"' in (app.home / "named.dot").read_text()

        app.start(project)
        app.find("7 metrics · 1 invariant")
        app.find("Database <load>", "list item")
        app.find("Use All Data", "button")
        app.click(app.find("Chart Menu").parent.parent, y=0.4)
        app.press_menu_item("Use Period", "Remove Annotation")
