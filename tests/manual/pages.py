"""The pages of the manual, as prose, blocks and commands."""

import os
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("CHICANE_BUILD", ROOT / "build"))

FENCE = re.compile(r"^ *```(?P<language>\w*)\n(?P<text>.*?)^ *```$", re.MULTILINE | re.DOTALL)
SAVE_AS = re.compile(r"\b[Ss]ave\b[^`.]*\bas\s+`(?P<name>[^`]+)`")
COMMAND = re.compile(
    r"""^(?P<command>
          [^#\s].*<<-?'?(?P<end>\w+)'?.*\n(?:.*\n)*?(?P=end)$  # with a here-document
        | [^#\s](?:\\\n|.)*?                                   # or to the end of its lines
        )(?:[ ]+\#[ ].*)?$""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    file_name: str | None  # If the paragraph before it says "Save this as `NAME`".

    @property
    def commands(self) -> list[str]:
        found = COMMAND.finditer(self.text) if self.language == "sh" else []
        return [match["command"] for match in found]


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self) -> str:
        return self.path.name

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @property
    def prose(self) -> str:
        return FENCE.sub("", self.text)

    @property
    def blocks(self) -> list[Block]:
        text, blocks = self.text, []
        for fence in FENCE.finditer(text):
            saved = SAVE_AS.search(text[: fence.start()].rstrip().rpartition("\n\n")[2])
            name = saved["name"] if saved else None
            blocks.append(Block(fence["language"], textwrap.dedent(fence["text"]), name))
        return blocks

    @property
    def commands(self) -> list[str]:
        return [command for block in self.blocks for command in block.commands]

    @property
    def code_spans(self) -> list[str]:
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    @property
    def anchors(self) -> set[str]:
        """As GitHub makes them of the headings."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    def link_target(self, link: str) -> Path:
        file = link.partition("#")[0]
        return (self.path.parent / file).resolve() if file else self.path


def links_in(text: str) -> list[str]:
    """Those within the repository."""
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text)


README = Page(ROOT / "README.md")
GUIDES = [*map(Page, sorted(ROOT.glob("docs/guides/*.md")))]
PAGES = [README, Page(ROOT / "CHANGELOG.md"), *GUIDES, *map(Page, sorted(ROOT.glob("docs/*.md")))]
