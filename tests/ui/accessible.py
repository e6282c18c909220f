"""A program's widgets as a screen reader sees them, read straight from the AT-SPI bus."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Iterator

from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
CALL_MILLISECONDS = 60_000
WINDOW_COORDINATES = 1
LABELLED_BY = 2

# Bit numbers of AtspiStateType.
STATES = {"checked": 4, "expanded": 10, "focused": 12, "pressed": 20, "selected": 23,
          "sensitive": 24, "showing": 25}

# One name for the roles that differ between versions of GTK.
ROLE_ALIASES = {"push button": "button", "toggle button": "button", "text": "entry",
                "text box": "entry", "search box": "entry", "switch": "check box",
                "checkbox": "check box", "page tab": "tab", "frame": "window"}

FILLER_ROLES = {"generic", "group", "image", "scroll bar", "widget"}

# Nearly all of a story's time goes into reading trees, so these are not asked for children.
LEAF_ROLES = {"image", "label", "scroll bar", "separator"}

# By path. A widget keeps its role, and no path is used twice.
known_roles: dict[str, str] = {}


def tidy_name(name: str) -> str:
    """GTK 4.8 names a button twice: "_Save Save"."""
    first, second = name[:len(name) // 2], name[len(name) // 2:].lstrip(" ")
    return second if " " in name and second in (first, first.replace("_", "", 1)) else name


@dataclass
class Widget:
    """One widget. Its role and children are those of the moment when it was found."""

    bus: Gio.DBusConnection = field(repr=False)
    owner: str = field(repr=False)
    path: str = field(repr=False)
    parent: Widget | None = field(default=None, repr=False)
    role: str = ""
    children: list[Widget] = field(default_factory=list, repr=False)

    def call(self, interface: str, method: str, types: str = "", *arguments: Any) -> Any:
        reply = self.bus.call_sync(self.owner, self.path, interface, method,
                                   GLib.Variant(f"({types})", arguments), None,
                                   Gio.DBusCallFlags.NONE, CALL_MILLISECONDS).unpack()
        return reply[0] if reply else None

    @cached_property
    def name(self) -> str:
        """As it was when the widget was found by its role, or else when first asked for."""
        try:
            return tidy_name(self.call(PROPERTIES, "Get", "ss", ACCESSIBLE, "Name"))
        except GLib.Error:
            return ""  # The widget has gone meanwhile.

    def walk(self) -> Iterator[Widget]:
        yield self
        for child in self.children:
            yield from child.walk()

    def has_state(self, state: str) -> bool:
        return bool(self.call(ACCESSIBLE, "GetState")[0] >> STATES[state] & 1)

    @property
    def is_named(self) -> bool:
        """GTK 4.8 gives a widget without a name that of its type."""
        return not re.fullmatch(r"((Gtk|Adw|Plumb)[A-Z]\w+)?", self.name)

    @property
    def window(self) -> Widget:
        return self if self.parent is None or self.parent.parent is None else self.parent.window

    @property
    def box(self) -> tuple[int, int, int, int]:
        """x, y, width and height, within its window."""
        return self.call("org.a11y.atspi.Component", "GetExtents", "u", WINDOW_COORDINATES)

    @property
    def description(self) -> str:
        return self.call(PROPERTIES, "Get", "ss", ACCESSIBLE, "Description")

    @property
    def text(self) -> str:
        length = self.call(PROPERTIES, "Get", "ss", "org.a11y.atspi.Text", "CharacterCount")
        return self.call("org.a11y.atspi.Text", "GetText", "ii", 0, length)

    def set_text(self, text: str) -> None:
        self.call("org.a11y.atspi.EditableText", "SetTextContents", "s", text)

    def set_value(self, value: float) -> None:
        self.call(PROPERTIES, "Set", "ssv", "org.a11y.atspi.Value", "CurrentValue",
                  GLib.Variant("d", value))

    def act(self) -> None:
        self.call("org.a11y.atspi.Action", "DoAction", "i", 0)

    def read_tree(self, role: str | None = None) -> Widget:
        """Reads all that is below, with every question on its way at once.

        Given a role, it reads the names of those widgets only.
        """
        context = GLib.MainContext.default()
        pending = 0

        def ask(widget: Widget, interface: str, method: str, arguments: Any, take: Any) -> None:
            nonlocal pending
            pending += 1
            self.bus.call(self.owner, widget.path, interface, method, arguments, None,
                          Gio.DBusCallFlags.NONE, CALL_MILLISECONDS, None, answer, take)

        def answer(bus: Gio.DBusConnection, result: Gio.AsyncResult, take: Any) -> None:
            nonlocal pending
            pending -= 1
            try:
                take(bus.call_finish(result).get_child_value(0))
            except GLib.Error:
                pass  # The widget has gone meanwhile.

        def visit(widget: Widget) -> None:
            def take_children(value: GLib.Variant) -> None:
                widget.children = [
                    Widget(self.bus, self.owner,
                           value.get_child_value(i).get_child_value(1).get_string(), widget)
                    for i in range(value.n_children())]
                for child in widget.children:
                    visit(child)

            def take_role(value: GLib.Variant) -> None:
                widget.role = ROLE_ALIASES.get(value.get_string(), value.get_string())
                known_roles[widget.path] = widget.role
                ask_by_role()

            def take_name(value: GLib.Variant) -> None:
                widget.name = tidy_name(value.get_variant().get_string())

            def ask_by_role() -> None:
                if widget.role not in LEAF_ROLES:
                    ask(widget, ACCESSIBLE, "GetChildren", None, take_children)
                if role in (None, widget.role):
                    ask(widget, PROPERTIES, "Get", name_arguments, take_name)

            widget.role = known_roles.get(widget.path, "")
            if widget.role:
                ask_by_role()
            else:
                ask(widget, ACCESSIBLE, "GetRoleName", None, take_role)

        name_arguments = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        visit(self)
        while pending:
            context.iteration(True)

        for widget in self.walk():
            if widget.role == "menu item" and not widget.name:
                widget.name = widget.read_label()
        return self

    def read_label(self) -> str:
        """GTK 4.22 leaves a menu item's name to the label that it is related to."""
        return "".join(Widget(self.bus, *targets[0]).text
                       for relation, targets in self.call(ACCESSIBLE, "GetRelationSet")
                       if relation == LABELLED_BY)

    def outline(self, depth: int = 0) -> str:
        is_filler = self.role in FILLER_ROLES and not self.is_named
        line = "" if is_filler else f"{'  ' * depth}{self.role}: {self.name!r}\n"
        return line + "".join(child.outline(depth + bool(line)) for child in self.children)


def connect(address: str) -> Gio.DBusConnection:
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def connect_to_accessibility_bus(session: Gio.DBusConnection) -> Gio.DBusConnection:
    launcher = Widget(session, "org.a11y.Bus", "/org/a11y/bus")
    return connect(launcher.call("org.a11y.Bus", "GetAddress"))


def find_application(bus: Gio.DBusConnection, process_id: int) -> Widget | None:
    registry = Widget(bus, "org.a11y.atspi.Registry", ROOT_PATH)
    daemon = Widget(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus")
    for owner, path in registry.call(ACCESSIBLE, "GetChildren"):
        if daemon.call(daemon.owner, "GetConnectionUnixProcessID", "s", owner) == process_id:
            return Widget(bus, owner, path)
    return None
