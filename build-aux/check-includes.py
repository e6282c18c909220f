#!/usr/bin/env python3
"""Fails if an include in src/ points against the architecture, or closes a circle.

docs/architecture.md gives the reasons for the layers.
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "src"
INCLUDE = re.compile(r'^#include (?:"(\w+/.*)"|<((?:adwaita|cairo|gdk|gtk|pango).*)>)', re.M)

# What each folder builds on. It may also include whatever those may.
BUILDS_ON: dict[str, list[str]] = {
    "base": [],
    "io": ["base"],
    "stats": ["base"],
    "options": ["io"],
    "metrics/series": ["options", "stats"],
    "metrics/services": ["metrics/series"],
    "metrics/prepare": ["metrics/services"],
    "metrics/cluster": ["metrics/prepare"],
    "metrics/import": ["metrics/prepare"],
    "metrics/relations": ["metrics/prepare"],
    "metrics/capacity": ["metrics/relations", "metrics/cluster"],
    "metrics/faults": ["metrics/relations", "metrics/import", "metrics/cluster"],
    "jobs/logs": ["options", "stats"],
    "jobs/automata": ["jobs/logs"],
    "jobs/causes": ["jobs/logs"],
    "jobs/agents": ["jobs/automata"],
    "project": ["metrics/capacity", "metrics/faults", "jobs/agents", "jobs/causes"],
    "present/text": ["project"],
    "present/tables": ["present/text"],
    "present": ["present/tables"],
    "cli": ["present"],
    "ui/shell": ["present"],
    "ui/widgets": ["ui/shell"],
    "ui": ["ui/widgets"],
}


def find_layer(path: str) -> str:
    return max((layer for layer in BUILDS_ON if path.startswith(layer + "/")), key=len)


def is_below(lower: str, layer: str) -> bool:
    return lower == layer or any(is_below(lower, base) for base in BUILDS_ON[layer])


def may_use_library(layer: str, header: str) -> bool:
    draws = layer == "present" and header.startswith(("cairo", "pango"))
    return draws or layer.startswith("ui")


def get_module(path: str) -> str:
    """A source file, its header and its private header count as one."""
    return re.sub(r"(-private)?\.[ch]$", "", path)


def main() -> None:
    faults = []
    uses: dict[str, set[str]] = defaultdict(set)

    for file in sorted(SOURCES.rglob("*.[ch]")):
        path = str(file.relative_to(SOURCES))
        layer = find_layer(path)

        for header, library in INCLUDE.findall(file.read_text(encoding="utf-8")):
            if not (is_below(find_layer(header), layer) if header
                    else may_use_library(layer, library)):
                faults.append(f"src/{path} must not include {header or library}")
            if header.endswith("-private.h") and not file.is_relative_to((SOURCES / header).parent):
                faults.append(f"src/{path} must not include another folder's {header}")
            if header and get_module(header) != get_module(path):
                uses[get_module(path)].add(get_module(header))

    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        faults.append("These include each other: " + " → ".join(reversed(error.args[1])))

    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
