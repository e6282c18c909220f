"""The network: finding one's way by table, mouse and keys, exporting, and every edit."""

import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from fixtures import MARKUP_NAME, write_metrics
from harness import Plumbline

LEARNT = "4 related metrics · 1 subnet · 1 overlay invariant"
OVERLAY = re.compile("^◆ .")
ROW = re.compile(r"^Invariant: .+ [◆∼] .+; Fitness: \d+")
PAIR = re.compile("^∼ .")


def list_rows(app, pattern):
    """The cells, which are larger targets than the labels in them."""
    return [label.parent for label in app.find_all(pattern, "label", app.find("Invariants"))]


def step_to_first_node(app):
    def is_on_a_node():
        app.click(graph, x=0.04, y=0.04)
        app.key("Right")
        return app.find_all("Show All Invariants") and not app.find_all("Close Chart")

    # The graph takes no input until it is laid out.
    graph = app.find("Network of Invariants")
    app.wait(is_on_a_node, "a node to be selected")
    app.wait(lambda: "Represents a subnet of 2 metrics" in graph.description, "a representative")
    return graph


def explore(app):
    app.click(app.wait(lambda: list_rows(app, OVERLAY))[0])
    app.find(re.compile("^Overlay invariant, fitness"))
    app.assert_controls_are_named()
    app.press("Close Chart")
    app.wait_until_gone(re.compile("^Overlay invariant, fitness"))

    app.fill("Search the Network", "COPY")
    app.wait(lambda: list_rows(app, OVERLAY) and not list_rows(app, PAIR), "the twin's invariant")
    app.fill("Search the Network", "nothing of the kind")
    app.find("No invariants to list")
    app.fill("Search the Network", "")

    # Choosing the pair's row puts its edge in the middle of the graph.
    pair = app.wait(lambda: list_rows(app, PAIR))[0]
    graph = app.find("Network of Invariants")
    full_size = graph.box
    app.click(pair)
    app.wait(lambda: graph.box != full_size, "the chart to open")
    app.press("Close Chart")
    app.wait(lambda: graph.box == full_size, "the chart to close")
    app.click(graph)
    app.find(re.compile("^Pairwise invariant, fitness"))
    app.key("Escape", "0")
    app.wait_until_gone(re.compile("^Pairwise invariant, fitness"))

    step_to_first_node(app)
    app.find("Show All Invariants", "button")


def use_table_by_keyboard(app):
    """Its rows are named, are one stop for Tab, and can be sorted."""
    def read_rows():
        return [row.name for row in app.find_all(ROW)]

    app.key("ctrl+f", "Tab", "Tab")
    app.find_focus(ROW)
    app.key("Tab")
    app.find_focus("Invariants Table")
    app.key("shift+Tab")

    for reverse in (False, True):
        app.find_focus(ROW)
        app.key("shift+F10")
        app.press("Invariant", "menu item")
        app.wait_until_gone(None, "menu")
        app.wait(lambda: len(rows := read_rows()) == 2 and rows == sorted(rows, reverse=reverse),
                 "the rows to be sorted")


def export(app):
    app.press_menu_item("Network Menu", "GraphML…")
    app.choose_file(app.home / "network.graphml")
    app.find("Exported “network.graphml”")
    assert MARKUP_NAME in ElementTree.parse(app.home / "network.graphml").getroot().itertext()

    app.press("Show All Invariants")
    app.press_menu_item("Network Menu", "PDF Document…")
    app.choose_file(app.home / "network.pdf")
    app.wait((app.home / "network.pdf").exists, "the PDF")
    text = app.desktop.run("pdftotext", app.home / "network.pdf", "-")
    assert {"searches", "queries", "orders", "traffic"} <= set(text.split()), text


def find_edited(app):
    """The added overlay invariant has taken the place of the learnt one."""
    app.fill("Search the Network", "traffic")
    app.find("No invariants to list")
    app.fill("Search the Network", "")
    app.find(MARKUP_NAME, "label", app.find("Invariants"))
    app.find(LEARNT)


def edit(app):
    app.click(app.wait(lambda: list_rows(app, OVERLAY))[0])
    app.press("Disable Invariant")
    app.find("2 related metrics · 1 subnet · 0 overlay invariants")
    app.press("Show All Invariants")
    app.click(app.wait(lambda: list_rows(app, PAIR))[0])
    app.press("Disable Invariant")
    app.find("0 related metrics · 0 subnets · 0 overlay invariants")
    app.find("No invariants to draw")

    app.press_menu_item("Network Menu", "Network Edits")
    app.wait(lambda: len(app.find_all("Enable", "button")) == 2, "both disabled invariants")
    app.assert_controls_are_named()
    app.press(app.find_all("Enable", "button")[1])
    app.find("2 related metrics · 1 subnet · 0 overlay invariants")
    app.press("Enable All")
    app.find("No Edits")
    app.press(app.find("Close", "button", app.find("Network Edits")))
    app.find(LEARNT)
    app.activate("win.undo")
    app.find("2 related metrics · 1 subnet · 0 overlay invariants")
    app.activate("win.redo")
    app.find(LEARNT)

    step_to_first_node(app)
    app.key("shift+Down", "shift+F10")
    app.press("Unpin", "menu item")
    app.wait_until_gone(None, "menu")
    app.activate("win.undo")
    app.press("Show All Invariants")
    app.wait_until_gone("Show All Invariants")

    app.press_menu_item("Network Menu", "Add Invariant…")
    app.find_focus("Search Metrics")
    for name in (MARKUP_NAME, "orders", "searches"):
        app.click(app.find(name, "label", app.find("Metrics", None, app.find("Add Invariant"))))
    app.wait(lambda: len(app.find_all("Remove", "button")) == 3, "three members")
    app.assert_controls_are_named()
    app.press("Add")
    app.find("5 related metrics · 1 subnet · 2 overlay invariants")

    app.fill("Search the Network", "traffic")
    app.wait(lambda: len(list_rows(app, OVERLAY)) == 1, "the learnt overlay invariant")
    app.click(list_rows(app, OVERLAY)[0])
    app.find("Overlay invariant, fitness 100%")
    app.press("Disable Invariant")
    app.find(LEARNT)
    find_edited(app)


def learn_again(app):
    app.activate("win.learning")
    app.fill("From", "2024-03-05 11:00")
    app.press("Apply")
    app.show_view("metrics")
    app.find("7 metrics · 2 invariants")
    app.press("Summary")
    app.find(re.compile("^240 rows"))
    app.key("Escape")
    app.wait_until_gone("Overlay Invariants")
    app.show_view("network")
    find_edited(app)


with tempfile.TemporaryDirectory() as folder:
    project = Path(folder) / "edited.plumb"
    with Plumbline(write_metrics(Path(folder) / "metrics.csv")) as app:
        app.find(re.compile(r"^7 metrics · \d+ invariants$"))
        app.show_view("network")
        app.find(LEARNT)
        use_table_by_keyboard(app)
        explore(app)
        export(app)
        edit(app)
        learn_again(app)
        app.save_as(project)
        app.quit()

        app.start(project)
        app.find(re.compile(r"^7 metrics · \d+ invariants$"))
        app.show_view("network")
        find_edited(app)
        app.press_menu_item("Network Menu", "Reset Layout")
        app.activate("win.undo")
        app.press_menu_item("Network Menu", "Network Edits")
        app.find("Enable", "button")
        app.press("Remove")
        app.find("2 related metrics · 1 subnet · 0 overlay invariants")
