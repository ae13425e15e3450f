import re
from pathlib import Path

import pytest

from bot.config import Settings
from bot.settings import SETTINGS
from tests.lines import COMMAND_NAMES

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = {
    path: path.read_text("utf-8")
    for pattern in ("README.md", "CHANGELOG.md", "benchmarks/README.md", "docs/**/*.md")
    for path in sorted(ROOT.glob(pattern))
}
EXAMPLES = [
    code for text in PAGES.values() for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
]


def prose(page):
    return re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL)


def links(page):
    """The file and the anchor of each link or picture that stays in the repository."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == {README}


def test_every_command_and_setting_is_documented():
    playing = PAGES[ROOT / "docs/players/playing.md"]
    playing += PAGES[ROOT / "docs/hosts/managing.md"] + PAGES[ROOT / "docs/players/together.md"]
    hosting = PAGES[ROOT / "docs/hosts/hosting.md"]
    assert [name for name in SETTINGS if f"| `{name}` |" not in playing] == []
    assert [name for name in COMMAND_NAMES if not re.search(f"`/?{name}\\b", playing)] == []
    names = [f"FREECELL_{name.upper()}" for name in Settings.model_fields]
    names = [re.sub("FREECELL(?=_TOKEN|_CLIENT)", "DISCORD", name) for name in names]
    assert [name for name in names if name not in hosting] == []
