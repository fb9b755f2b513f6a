"""Follows each page from top to bottom, as its reader would.

Every command of an `sh` block must succeed, unless NOT_RUN says why it cannot be tried. A block
after "Save this as `NAME`" is that file. Any other `python` block is run, and any other `toml`
block is read. Each block starts in the checkout, and its servers are stopped at its end. In a
guide, a `text` block is output, which the commands before it must have printed.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from pages import GUIDES, PAGES, Block, Page
from terminal import GATEWAY, SERVER, Terminal

NOT_RUN = {
    r"\./run (?!build|help|-)": "it builds more, and takes minutes",
    r"^pip |-m venv": "it installs from the network",
    r"self_play\.py": "it trains for long; tests/python runs it briefly",
    r"npm run dev": "it serves until it is stopped, on a port of its own",
    r"\bsudo ": "it changes the machine",
    r"^cmake |pkg-config": "it builds or needs an installation; tests/install tries it",
    r"^docker ": "it needs Docker; `./run image` tests the image",
    r"^kubectl ": "it needs a cluster; `./run kubernetes` tests the manifests",
    r"/var/lib/chicane": "it needs the installed service",
    r"\brace\.example": "it names another machine",
}

# What the prose asks of the reader before a command.
BEFORE = {
    ("scr.md", "chicane verify race.replay"): ["python bot.py", "wait"],
    ("race-with-pit-stops.md", "export replay="): ["wait"],
    ("drive.md", "chicane tyre slick.tir"): ["cp tests/golden/v1/content/slick.tir ."],
}

TOML_READERS = {
    "hosting.md": "chicane-server --check --config",
    "tracks.md": "chicane track",
}

# What a fragment of Python may take for granted.
PRELUDE = """import chicane, gymnasium, runpy
policy = runpy.run_path("client/python/examples/follow.py")["policy"]
"""


@pytest.fixture
def terminal(tmp_path: Path) -> Iterator[Terminal]:
    with closing(Terminal(tmp_path)) as opened:
        yield opened


def can_run(command: str) -> bool:
    return not any(re.search(pattern, command) for pattern in NOT_RUN)


def host_if_needed(terminal: Terminal, text: str) -> None:
    """Whatever joins a server that its block has not started gets a short race."""
    if ":7240" in text and SERVER not in terminal.listeners:
        count = re.search(r"--count (\d+)", text)
        race = "--track tests/golden/v1/content/paddock.track --laps 1 --pace stepped --once"
        terminal.enter(f"chicane-server {race} --wait-for {count[1] if count else 1}")


def follow(terminal: Terminal, page: Page, block: Block) -> None:
    for command in filter(can_run, block.commands):
        for (name, start), steps in BEFORE.items():
            if name == str(page) and command.startswith(start):
                for step in steps:
                    terminal.enter(step)
        host_if_needed(terminal, command)
        terminal.enter(command)
    if block.language == "python":
        terminal.save("example.py", PRELUDE + block.text)
        host_if_needed(terminal, block.text)
        terminal.enter("python example.py")
    if block.language == "toml":
        assert tomllib.loads(block.text)
        if reader := TOML_READERS.get(str(page)):
            terminal.save("example.toml", block.text)
            terminal.enter(f"{reader} example.toml")
    if block.language == "text" and page in GUIDES:
        assert not terminal.lines_not_printed(block.text), terminal.jobs[-1].report()
    terminal.interrupt(GATEWAY, SERVER)
    terminal.return_to_checkout()


def has_examples(page: Page) -> bool:
    files = any(block.language in ("python", "toml") for block in page.blocks)
    return files or any(map(can_run, page.commands))


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=str)
def test_the_examples_work(page: Page, terminal: Terminal) -> None:
    for block in page.blocks:
        if block.file_name:
            terminal.save(block.file_name, block.text)
    for block in page.blocks:
        if not block.file_name:
            follow(terminal, page, block)


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_no_command_hides_in_another_kind_of_block(page: Page) -> None:
    command = re.compile(r"^(\$ )?(\./run|(build/bin/)?chicane(-server)?)( |$)", re.MULTILINE)
    hiding = [block for block in page.blocks if command.search(block.text) and not block.commands]
    assert not hiding


def test_every_exception_is_still_needed() -> None:
    commands = [(str(page), command) for page in PAGES for command in page.commands]
    for pattern in NOT_RUN:
        assert any(re.search(pattern, command) for _, command in commands), pattern
    for name, start in BEFORE:
        assert any(page == name and command.startswith(start) for page, command in commands), start


def test_a_block_is_split_as_the_shell_would() -> None:
    text = "# One\na 'b#'  # c\n\nd \\\n  e &\ncat >f <<END\ng # h\nEND\ni\n"
    commands = ["a 'b#'", "d \\\n  e &", "cat >f <<END\ng # h\nEND", "i"]
    assert Block("sh", text, None).commands == commands


def test_output_that_was_not_printed_is_noticed(terminal: Terminal) -> None:
    terminal.enter("echo 'Lap: 1.5 s'")
    shown = "Lap: 1.5 s\nLap: … s\nLap: 1.6 s\nLap: 1.5\n"
    assert terminal.lines_not_printed(shown) == ["Lap: 1.6 s", "Lap: 1.5"]


@pytest.mark.parametrize(
    "command", ["chicane lap --lapz 2", "chicane-server --lapz 2 &", "sudo ls"]
)
def test_a_wrong_command_fails(command: str, terminal: Terminal) -> None:
    with pytest.raises(AssertionError, match=r"not expected|command not found"):
        terminal.enter(command)
