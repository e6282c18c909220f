"""A window from which the file named on the command line can be dragged, as from Files."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = GLib.Bytes(f"{GLib.filename_to_uri(sys.argv[1])}\r\n".encode())
window = Gtk.Window(title="Drag Source", decorated=False, default_width=100, default_height=100)
window.add_controller(
    Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)))
window.present()
GLib.MainLoop().run()
