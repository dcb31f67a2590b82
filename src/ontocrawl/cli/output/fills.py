"""What `eval` prints without labels."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from ontocrawl.authoring.coverage import SiteFill, SlotFill
from ontocrawl.cli.output.terminal import console, safe
from ontocrawl.errors import counted

INDENT = "    "


def print_fills(fills: Sequence[SiteFill], as_json: bool) -> None:
    """Print each site's fill rates, and which sites have drifted."""
    drifted = list(dict.fromkeys(fill.site for fill in fills if fill.drifted))
    if as_json:
        print(json.dumps({"drifted": drifted, "sites": list(map(_as_data, fills))}))
        return
    out = console()
    for fill in fills:
        was = f", was {fill.before:,}" if fill.before not in (None, fill.things) else ""
        out.print(safe(f"{fill.site}: {fill.cls} ({fill.things:,}{was})", "bold"), soft_wrap=True)
        rates = ", ".join(_rate(slot) for slot in fill.slots if slot.filled or slot.before)
        empty = ", ".join(slot.slot for slot in fill.slots if not (slot.filled or slot.before))
        for line in filter(None, (rates, empty and f"never filled: {empty}")):
            for piece in wrap(line, out.width - len(INDENT)):
                out.print(safe(INDENT + piece))
    sites = counted(len({fill.site for fill in fills}), "site")
    if not fills:
        out.print("No page of the database presents a thing.")
    elif drifted:
        out.print(f"\n{len(drifted)} of {sites} drifted since the crawl before:", style="bold")
        for line in (line for fill in fills for line in _drifts(fill)):
            out.print(safe(line, "red"), soft_wrap=True)
    else:
        is_first = all(fill.before is None for fill in fills)
        out.print(f"\n{sites}; " + ("no earlier crawl to compare with." if is_first else "none drifted."))


def _as_data(fill: SiteFill) -> dict[str, Any]:
    slots = {slot.slot: {"rate": slot.rate} | asdict(slot) for slot in fill.slots}
    for figures in slots.values():
        del figures["slot"]
    own = {"site": fill.site, "class": fill.cls, "things": fill.things, "before": fill.before, "dropped": fill.dropped}
    return own | {"slots": slots}


def _rate(slot: SlotFill) -> str:
    was = f" (was {slot.before:.0%})" if slot.before not in (None, slot.rate) else ""
    return f"{slot.slot} {slot.rate:.0%}{was}"


def _drifts(fill: SiteFill) -> Iterator[str]:
    if fill.dropped:
        yield f"  {fill.site}: {fill.cls} fell from {fill.before:,} to {fill.things:,}"
    for slot in fill.slots:
        if slot.dropped:
            yield f"  {fill.site}: {fill.cls}.{slot.slot} fell from {slot.before:.0%} to {slot.rate:.0%}"
