"""Whatever a page points to is there."""

import re

import pytest

from pages import PAGES, README, ROOT, Page, links_in


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_and_anchors_resolve(page: Page) -> None:
    def resolves(link: str) -> bool:
        target, anchor = page.link_target(link), link.partition("#")[2]
        return target.exists() and (not anchor or anchor in Page(target).anchors)

    assert not [link for link in links_in(page.prose) if not resolves(link)]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_source_files_that_it_names_exist(page: Page) -> None:
    source = re.compile(r"(client|docker|docs|schemas|server|shared|tests)/[\w./-]*")
    named = filter(source.fullmatch, page.code_spans)
    ignored = (ROOT / ".gitignore").read_text().split()
    assert not [path for path in named if not (ROOT / path).exists() and f"/{path}" not in ignored]


def test_the_readme_lists_every_page() -> None:
    lists = re.findall(r"^## (?:Guides|The manual)\n(.*?)(?=^## |\Z)", README.prose, re.M | re.S)
    listed = {README.link_target(link) for link in links_in("".join(lists))}
    assert not [str(page) for page in PAGES if page != README and page.path not in listed]


def test_the_glossary_is_in_alphabetical_order() -> None:
    rows = Page(ROOT / "docs/glossary.md").prose.partition("| --- |\n")[2].splitlines()
    terms = [row.split("|")[1].strip().lower() for row in rows]
    assert terms
    assert terms == sorted(set(terms))
