import re
from pathlib import Path

import pytest

from bot.config import Settings
from bot.settings import SETTINGS
from tests.lines import COMMAND_NAMES

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = [
    code for text in PAGES.values() for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
]


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_command_and_setting_is_documented():
    playing, hosting = PAGES[ROOT / "docs/playing.md"], PAGES[ROOT / "docs/hosting.md"]
    assert [name for name in SETTINGS if f"| `{name}` |" not in playing] == []
    assert [name for name in COMMAND_NAMES if not re.search(f"`/?{name}\\b", playing)] == []
    names = [f"FREECELL_{name.upper()}" for name in Settings.model_fields if name != "token"]
    assert [name for name in names if name not in hosting] == []
