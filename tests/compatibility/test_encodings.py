"""Files that are not UTF-8, which the first release read as Windows-1252 or UTF-16."""

import re
import subprocess
from pathlib import Path

import pytest

from programs import ROOT, ask, hosting, run

TRACK_TOML = """# 180° bends
name = "Nürburg"
sections = [
  { straight_m = 20 }, { left_deg = 180, radius_m = 18 },
  { straight_m = 40 }, { left_deg = 180, radius_m = 18 }, { straight_m = 20 },
]
"""
TRACK_CSV = """Süd, 2024
x_m,y_m,w_tr_right_m,w_tr_left_m,z_m,air (°C)
0,0,5,5,1,20°
40,2,5,5,2,20°
62,30,5,5,3,20°
41,61,5,5,2,20°
-2,58,5,5,1,20°
-21,29,5,5,1,20°
"""
TRACK_JSON = """// Süd
{"type": "Feature", "properties": {"name": "Montréal"}, "geometry": {"type": "LineString",
"coordinates": [[9.2811, 45.6181], [9.2817, 45.6182], [9.2819, 45.6185], [9.2815, 45.6187],
[9.2809, 45.6185]]}}
"""
NO_BREAK = "\xa0"

# What the first release's `chicane track` and `chicane car` print for the files below.
TOML_ID = "18349669ca5ce8acf2ae7242bc48c3116f898f671109c492d7877ac3c5af1032"
CSV_ID = "1141a2d45dfc25cbca7f78411084f96ddcedfd1ccc531ae98f4398c474826f3c"
JSON_ID = "1c966e1ae2b2f33cad596374ccce4a38fedb41866bde0c6806d0c472d68e09c6"
CAR_ID = "79010d6e6437647420aa91ef42ecdb542c2d30571051e9d5e10b8c211529f9a7"

KEY, OTHER_KEY, THIRD_KEY = "ab" * 32, "cd" * 32, "ef" * 32
TRUSTED = Path("config/chicane/trusted-servers")
CONFIG = 'port = 0\nhttp_port = 0\ndata = "data"\n[[room]]\nname = "main"\ntracks = ["oval"]\n'


def windows(text: str) -> bytes:
    return text.replace("\n", "\r\n").encode("cp1252")


def car_named(name: str) -> str:
    text = Path("content/coupe.toml").read_text(encoding="utf-8")
    return re.sub(r"(?s)^.*?\nname = [^\n]*", f'name = "{name}"', "\n" + text)


def shell(command: str) -> None:
    subprocess.run(["bash", "-c", command], check=True)


def advice(command: str, place: str) -> str:
    """The conversion that the command's refusal gives."""
    refusal = run(command, status=2).stderr
    assert place in refusal
    return refusal.partition("convert it with: ")[2]


def follow_the_changelog(file: str) -> None:
    (step,) = re.findall(r"`(text=\$\(iconv[^`]*)`", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    shell(step.replace("FILE", file))


def track(file: str) -> tuple[str, str]:
    (report,) = ask(f"chicane track {file}")
    return report["name"], report["id"]


@pytest.mark.parametrize(
    ("file", "text", "line", "expected"),
    [
        ("t.toml", TRACK_TOML, 2, ("Nürburg", TOML_ID)),
        ("t.geojson", TRACK_JSON, 2, ("Montréal", JSON_ID)),
        ("t.csv", TRACK_CSV.replace("40,", f"40{NO_BREAK},"), 4, ("t", CSV_ID)),
        ("t.csv", TRACK_CSV.replace("z_m", f"z_m{NO_BREAK}"), 2, ("t", CSV_ID)),
    ],
    ids=["a name", "a property", "a cell", "an optional column's name"],
)
def test_a_value_is_refused_and_the_upgrade_step_keeps_the_tracks_id(
    file: str, text: str, line: int, expected: tuple[str, str]
) -> None:
    Path(file).write_bytes(windows(text))
    assert advice(f"chicane track {file}", f"{file}: line {line}: a value is not UTF-8")
    follow_the_changelog(file)
    assert track(file) == expected


def test_the_upgrade_step_keeps_a_cars_id() -> None:
    Path("content/car.toml").write_bytes(windows(car_named("Coupé")))
    assert advice("chicane car content/car.toml", "content/car.toml: line 1: a value")
    follow_the_changelog("content/car.toml")
    (car,) = ask("chicane car content/car.toml")
    assert (car["name"], car["id"]) == ("Coupé", CAR_ID)


def test_comments_titles_and_unused_columns_need_no_step() -> None:
    Path("t.csv").write_bytes(windows(TRACK_CSV))
    assert track("t.csv") == ("t", CSV_ID)
    Path("t.toml").write_bytes(b"# \xe9 \x81 ' \"\n" + TRACK_TOML.encode())
    assert track("t.toml") == ("Nürburg", TOML_ID)
    Path("t.json").write_bytes(b"/* \xe9\n */" + TRACK_JSON.encode())
    assert track("t.json") == ("Montréal", JSON_ID)


@pytest.mark.parametrize(
    "saved",
    [
        windows(TRACK_TOML),
        b"\xef\xbb\xbf" + windows(TRACK_TOML),
        TRACK_TOML.encode("utf-16-le"),
        TRACK_TOML.encode("utf-16-be"),
    ],
    ids=["Windows-1252", "with a UTF-8 mark", "unmarked UTF-16LE", "unmarked UTF-16BE"],
)
@pytest.mark.parametrize("name", ["a b $HOME *.toml", "it's \\ été\t.toml"])
def test_the_command_in_a_refusal_converts_the_file(saved: bytes, name: str) -> None:
    Path(name).write_bytes(saved)
    quoted = '"' + name.replace("\\", "\\\\") + '"'
    shell(advice(f"chicane track {quoted}", ".toml: line "))
    assert track(quoted) == ("Nürburg", TOML_ID)


def test_the_upgrade_step_keeps_a_passwords_meaning_and_its_mode() -> None:
    Path("server.toml").write_text(CONFIG + 'password_file = "secret"\n')
    Path("secret").write_bytes(windows("Sésame€\n"))
    Path("secret").chmod(0o600)
    refusal = run("chicane-server --check --config server.toml", status=2).stderr
    assert "secret: line 1: a value is not UTF-8" in refusal
    assert not re.search(r"same|\\xe9", refusal)
    follow_the_changelog("secret")
    assert Path("secret").stat().st_mode & 0o777 == 0o600
    with hosting("server.toml") as server:
        assert "track" in server.get("rooms/main", "Sésame€")
        assert server.fetch("api/v1/rooms/main", "Sesame€").status == 401


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_bans_open_whole_and_keep_their_comments(
    encoding: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("CHICANE_ADMIN_TOKEN", "the-token-of-the-tests")
    Path("server.toml").write_text(CONFIG)
    bans = f"# Zürich\n192.0.2.7{NO_BREAK}# Jörg\n{KEY}\n"
    Path("data/bans.txt").write_bytes(bans.encode(encoding))
    with hosting("server.toml") as server:
        run(f"chicane admin ban {server.url} 192.0.2.8")
        listed = [ban["target"] for ban in ask(f"chicane admin bans {server.url}")]
    assert listed == ["192.0.2.7", KEY, "192.0.2.8"]
    rewritten = Path("data/bans.txt").read_text("cp1252" if encoding == "cp1252" else "utf-8")
    assert rewritten == bans + "192.0.2.8\n"


def test_a_stray_byte_in_a_ban_is_refused() -> None:
    Path("data/bans.txt").write_bytes(windows("# Zürich\n192.0.2.1²\n"))
    assert advice("chicane-server --check --config league.toml", "bans.txt: line 2: a value")


def test_trusted_servers_open_whole_and_keep_their_comments() -> None:
    kept = f"# Jörg's\n{KEY} Zürich\n".encode("cp1252")
    TRUSTED.write_bytes(kept + f"{OTHER_KEY} club:7240{NO_BREAK}\n".encode("cp1252"))
    (shown,) = ask("chicane key")
    assert [server["key"] for server in shown["trusted"]] == [KEY, OTHER_KEY]
    run(f"chicane key trust {THIRD_KEY} --name new")
    run("chicane key distrust club:7240")
    assert TRUSTED.read_bytes() == kept + f"{THIRD_KEY} new\n".encode()
    shell(advice("chicane key distrust Zürich", "trusted-servers: line 2: a value"))
    run("chicane key distrust Zürich")
