"""Drives the real window. A story is a script, test_NAME.py:

    with Plumbline("metrics.csv") as app:
        app.show_view("capacity")
        app.fill("Forecast", "500")
        app.find(re.compile("cores"), "label")
        app.screenshot("/tmp/capacity.png")

Every step waits for its widget. Leaving the block quits the program, and fails if it warned
or crashed. PLUMBLINE names the program; the default is the one in _build.
"""

from __future__ import annotations

import contextlib
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, Pattern, TypeVar, Union

from gi.repository import GLib

import leaks
from accessible import ACCESSIBLE, Widget, find_application
from desktop import SCREEN_SIZE, Desktop

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("PLUMBLINE", SOURCE / "_build/src/plumbline")).resolve()
APP_ID = "io.github.plumbline.Plumbline"
APP_PATH = "/io/github/plumbline/Plumbline"
PATIENCE_SECONDS = float(os.environ.get("PLUMBLINE_PATIENCE", 60))
POLL_SECONDS = 0.04

# GTK shows a button as pressed for 0.25 s before it acts. The next step must not overtake it.
# A busy program may be late, but it runs a timer that is due before it answers a later question.
CLICK_DELAY_SECONDS = 0.27

CONTROLS = {"button", "check box", "combo box", "entry", "radio button", "slider", "spin button",
            "tab"}

Name = Union[str, Pattern[str], None]
Target = Union[str, Pattern[str], Widget]
T = TypeVar("T")


class Plumbline:
    def __init__(self, *files: object, size: tuple[int, int] = (1200, 760),
                 animations: bool = False, **environment: str) -> None:
        self._files = files
        self._environment = environment
        self._size = size
        self._animations = animations
        self._x_windows: dict[str, str] = {}

    def __enter__(self) -> Plumbline:
        self.desktop = Desktop(self._animations)
        self.desktop.environment.update(self._environment)
        self.home = self.desktop.home
        self.settings = self.home / ".config/glib-2.0/settings/keyfile"
        self.settings.parent.mkdir(parents=True, exist_ok=True)
        self.settings.write_text(f"[{APP_PATH[1:]}]\nwindow-size={self._size}\n")
        try:
            self.start(*self._files)
        except BaseException:
            self._end()
            raise
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            if self.process.poll() is None and failure is not None:
                print(self.tree().outline(), file=sys.stderr)
            elif failure is None:
                self.quit()
        finally:
            self._end()

    def _end(self) -> None:
        self.kill()
        self.desktop.close()

    def start(self, *files: object) -> None:
        """Starts the program; again, after quit() or kill(), in the same home folder."""
        self.process = subprocess.Popen([PROGRAM, *map(str, files)], env=self.desktop.environment)
        self._root = self.wait(
            lambda: find_application(self.desktop.accessibility_bus, self.process.pid), "start-up")
        self.wait(self._shown_windows, "the window")

    def quit(self) -> None:
        """Quits as a user would, discarding unsaved work."""
        def has_ended() -> bool:
            if self.process.poll() is None:
                for button in self.find_all("Discard", "button"):
                    button.act()
            return self.process.poll() is not None

        if self.process.poll() is None:
            self.activate("app.quit")
        self.wait(has_ended, "the program to end")
        assert self.process.returncode == 0, f"The program ended with {self.process.returncode}"
        leaks.assert_none_are_ours(self.home / ".run")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def cli(self, *arguments: object, statuses: tuple[int, ...] = (0,)) -> str:
        """The output of plumbline-cli, which must end with one of the statuses."""
        result = subprocess.run([PROGRAM.with_name("plumbline-cli"), *map(str, arguments)],
                                env=self.desktop.environment, text=True, stdout=subprocess.PIPE)
        assert result.returncode in statuses, f"{arguments} ended with {result.returncode}"
        return result.stdout

    def wait(self, condition: Callable[[], T | None], what: object = "a condition") -> T:
        """Returns the first true value of the condition."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            status = self.process.poll()
            while GLib.MainContext.default().iteration(False):
                pass  # The desktop answers the program's calls here.
            try:
                if value := condition():
                    return value
            except GLib.Error:
                pass  # It asked a widget that had just gone.
            assert status is None, f"The program ended with {status} while waiting for {what}"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}"
            time.sleep(POLL_SECONDS)

    def tree(self) -> Widget:
        """All widgets on show. Its outline() helps in writing a story."""
        return self._root.read_tree()

    def count_windows(self) -> int:
        return len(self._root.call(ACCESSIBLE, "GetChildren"))

    def find_all(self, name: Name, role: str | None = None,
                 within: Widget | None = None) -> list[Widget]:
        """The widgets with this exact name, or this pattern in it. Does not wait."""
        def matches(widget: Widget) -> bool:
            if role is not None and widget.role != role:
                return False
            # GTK 4.22 names a drop-down after its choice, and describes it by its tooltip.
            if widget.role == "combo box" and name == widget.description:
                return True
            if isinstance(name, str):
                return name in (widget.name, widget.name.replace("_", "", 1))
            return name is None or name.search(widget.name) is not None

        # GTK 4.22 lists the content of a flap twice.
        tree = (within or self._root).read_tree(role)
        widgets = {widget.path: widget for widget in tree.walk()}
        return list(filter(matches, widgets.values()))

    def find(self, name: Name, role: str | None = None, within: Widget | None = None) -> Widget:
        return self.wait(lambda: self.find_all(name, role, within), (name, role))[0]

    def wait_until_gone(self, name: Name, role: str | None = None) -> None:
        self.wait(lambda: not self.find_all(name, role), f"{name} to go")

    def _resolve(self, target: Target, role: str | None) -> Widget:
        return target if isinstance(target, Widget) else self.find(target, role)

    def press(self, target: Target, role: str = "button") -> None:
        """Activates a button or menu item, once it is sensitive."""
        widget = self._resolve(target, role)
        self.wait(lambda: widget.has_state("sensitive"), f"{target} to be sensitive")
        widget.act()
        if widget.role == "button":
            time.sleep(CLICK_DELAY_SECONDS)
            with contextlib.suppress(GLib.Error):  # The button may end the program.
                self.count_windows()

    def open_menu(self, button: Target, role: str = "button") -> None:
        self.press(self._resolve(button, role).read_tree().children[0])

    def press_menu_item(self, button: Target, item: Target) -> None:
        self.open_menu(button)
        self.press(item, "menu item")
        self.wait_until_gone(None, "menu")

    def fill(self, target: Target, text: str, role: str = "entry") -> None:
        self._resolve(target, role).set_text(text)

    def activate(self, action: str, parameter: GLib.Variant | str | None = None,
                 window: int = 1) -> None:
        """Activates "app.NAME" or "win.NAME", as its menu item would, once it is enabled."""
        scope, name = action.split(".", 1)
        path = APP_PATH if scope == "app" else f"{APP_PATH}/window/{window}"
        group = Widget(self.desktop.session_bus, APP_ID, path)
        value = GLib.Variant("s", parameter) if isinstance(parameter, str) else parameter
        self.wait(lambda: group.call("org.gtk.Actions", "Describe", "s", name)[0], action)
        try:
            group.call("org.gtk.Actions", "Activate", "sava{sv}", name,
                       [] if value is None else [value], {})
        except GLib.Error:
            if action != "app.quit":
                raise

    def show_view(self, name: str) -> None:
        self.activate("win.view", name)

    def _shown_windows(self) -> list[str]:
        return self.desktop.run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid,
                                "--name", "").split()

    def _find_x_window(self, window: Widget) -> str:
        def has_its_size(candidate: str) -> bool:
            geometry = self.desktop.run("xdotool", "getwindowgeometry", candidate)
            return "Geometry: {}x{}\n".format(*window.box[2:]) in geometry

        if window.path not in self._x_windows:
            self._x_windows[window.path] = self.wait(
                lambda: list(filter(has_its_size, self._shown_windows())), window)[-1]
        return self._x_windows[window.path]

    def resize(self, size: tuple[int, int]) -> None:
        window = self.tree().children[0]
        self.xdotool("windowsize", self._find_x_window(window), *size)
        self.wait(lambda: window.box[2:] == size, f"the window to measure {size}")

    def point(self, target: Target, role: str | None = None, x: float = 0.5,
              y: float = 0.5) -> None:
        """Moves the pointer to a fraction of a widget's width and height."""
        widget = self._resolve(target, role)
        left, top, width, height = self.wait(lambda: widget.box[2] > 0 and widget.box, target)
        window = self._find_x_window(widget.window)
        self.xdotool("windowfocus", window, "mousemove", "--window", window,
                     round(left + x * width), round(top + y * height))

    def point_away(self) -> None:
        """Moves the pointer to the screen's far corner, so that no tooltip stays or appears."""
        self.xdotool("mousemove", *(length - 1 for length in SCREEN_SIZE))

    def click(self, target: Target, role: str | None = None, x: float = 0.5, y: float = 0.5,
              button: int = 1, repeat: int = 1) -> None:
        """A real click: for rows, check boxes and drawings, and to give the focus."""
        self.point(target, role, x, y)
        self.xdotool("click", "--repeat", repeat, "--delay", 20, button)

    def drag(self, target: Target, start: tuple[float, float], end: tuple[float, float]) -> None:
        widget = self._resolve(target, None)
        self.point(widget, None, *start)
        self.xdotool("mousedown", 1)
        self.point(widget, None, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.point(widget, None, *end)
        self.xdotool("mouseup", 1)

    def key(self, *keys: str) -> None:
        """Sends keys, such as "ctrl+z", to the newest window."""
        window = self._find_x_window(self.tree().children[-1])
        self.xdotool("windowfocus", "--sync", window, "key", *keys)

    def find_focus(self, name: Name) -> Widget:
        """Waits until a widget of this name has the keyboard's focus."""
        return self.wait(lambda: [found for found in self.find_all(name)
                                  if found.has_state("focused")], f"the focus on {name}")[0]

    def xdotool(self, *arguments: Any) -> None:
        self.desktop.run("xdotool", *arguments)

    def fill_file_dialog(self, path: object) -> Widget:
        """Types a path into the file dialog that is opening. Returns its Open or Save button."""
        dialog = self.wait(lambda: [window for window in self.tree().children
                                    if any(w.name == "Home" for w in window.walk())], "a dialog")[0]
        is_saving = bool(self.find_all("Save", "button", dialog))
        if not is_saving:
            self.key("ctrl+l")
        self.find(None, "entry", dialog).set_text(str(path))
        button = self.find("Save" if is_saving else re.compile("^_?(Open|Select)$"), "button",
                           dialog)
        self.wait(lambda: button.has_state("sensitive"), "the file dialog to accept the path")
        return button

    def choose_file(self, path: object) -> None:
        button = self.fill_file_dialog(path)
        button.act()
        self.wait(lambda: all(window.path != button.window.path for window in self.tree().children),
                  "the file dialog to close")

    def save_as(self, path: Path) -> None:
        self.activate("win.save-as")
        self.choose_file(path)
        self.wait(path.exists, path)
        self.find(path.stem, "window")
        self.wait_until_gone("Unsaved Changes")

    def set_style(self, style: str) -> None:
        """"light" or "dark"."""
        self.activate("app.color-scheme", style)

    def screenshot(self, path: object) -> None:
        """Saves the main window, with any dialog over it, once it has stopped changing."""
        window = self._find_x_window(self.tree().children[0])
        geometry = self.desktop.run("xdotool", "getwindowgeometry", "--shell", window)
        crop = "{WIDTH}x{HEIGHT}+{X}+{Y}".format(**dict(re.findall(r"(\w+)=(\d+)", geometry)))
        previous = None
        for _ in range(8):
            self.tree()
            self.desktop.run("import", "-silent", "-window", "root", "-crop", crop, "+repage",
                             "-strip", path)
            if previous == (previous := Path(str(path)).read_bytes()):
                break

    def assert_controls_are_named(self) -> None:
        unnamed = [widget for widget in self.tree().walk()
                   if widget.role in CONTROLS and not widget.is_named]
        assert not unnamed, "No accessible name:\n" + "".join(
            (widget.parent or widget).outline() for widget in unnamed)
