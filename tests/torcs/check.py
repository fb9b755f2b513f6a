"""Imports and laps every track of Debian's torcs-data. `./run torcs` calls this.

usage: check.py CHICANE TRACKS_FOLDER
"""

import json
import math
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

TRACK_COUNT = 38
TOLERANCE = 0.005
IN_SI = {"ft": 0.3048, "deg": math.pi / 180}


def number(section: ElementTree.Element, key: str, default: float = 0) -> float:
    entry = section.find(f"attnum[@name='{key}']")
    if entry is None:
        return default
    return float(entry.attrib["val"]) * IN_SI.get(entry.get("unit", ""), 1)


def word(section: ElementTree.Element, key: str, default: str = "") -> str:
    entry = section.find(f"attstr[@name='{key}']")
    return default if entry is None else entry.attrib["val"]


def segment_length_m(segment: ElementTree.Element, usual_step_m: float) -> float:
    """As TORCS has it: a corner is a chain of arcs of one length, with evenly spaced radii."""
    if word(segment, "type") not in ("lft", "rgt"):
        return number(segment, "lg") if word(segment, "type") == "str" else 0
    arc_rad = number(segment, "arc")
    first_m = number(segment, "radius")
    last_m = number(segment, "end radius", first_m)
    nominal_m = (first_m + last_m) / 2 * arc_rad
    steps = int(number(segment, "profil steps", 1))
    step_m = number(segment, "profil steps length", usual_step_m)
    if steps == 1 and step_m > 0:
        steps = int(nominal_m / step_m) + 1
    if steps == 1 or word(segment, "profil", "spline") != "spline":
        return nominal_m
    radii_m = [first_m + (last_m - first_m) * i / (steps - 1) for i in range(steps)]
    return steps * arc_rad / sum(1 / radius_m for radius_m in radii_m)


def torcs_length_m(file: Path) -> float:
    text = file.read_text(encoding="latin-1")
    root = ElementTree.fromstring(re.sub(r"&[\w-]+;", "", text[text.index("<params") :]))
    [main] = root.findall("section[@name='Main Track']")
    segments = [
        segment
        for name in ("Track Segments", "segments")
        for segment in main.findall(f"section[@name='{name}']/section")
    ]
    usual_step_m = number(main, "profil steps length")
    return sum(segment_length_m(segment, usual_step_m) for segment in segments)


def ask(*command: str | Path) -> dict:
    """What the command printed, or nothing if it refused its input."""
    printed = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, check=False).stdout
    return json.loads(printed or "{}")


def passes(chicane: str, file: Path) -> bool:
    expected_m = torcs_length_m(file)
    length_m = ask(chicane, "track", file).get("length_m", 0)
    lap = ask(chicane, "lap", "--track", file)
    error = length_m / expected_m - 1
    good = abs(error) <= TOLERANCE and lap.get("valid", False)
    print(
        f"{file.stem:12} {expected_m:9.2f} m {error:+7.2%}  lap {lap.get('lap_s') or 0:7.2f} s",
        "" if good else " FAILED",
        flush=True,
    )
    return good


def main(chicane: str, folder: str) -> int:
    files = [file for file in Path(folder).glob("*/*/*.xml") if file.stem == file.parent.name]
    passed = sum(passes(chicane, file) for file in sorted(files))
    print(f"{passed} of {TRACK_COUNT} tracks load within {TOLERANCE:.1%}, and get a valid lap")
    return 0 if passed == len(files) == TRACK_COUNT else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
