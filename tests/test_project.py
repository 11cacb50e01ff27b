import ast
import re
from pathlib import Path

import pytest

from piperprep import prepare

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "piperprep"
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
ORDER = re.findall(r"(?m)^\| `(\w+)(?:\.py|/)` \|", PAGE.partition("\n## ")[0])


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_page_names_every_part():
    assert sorted(ORDER) == sorted(p.stem for p in PACKAGE.glob("[!_]*") if p.name != "py.typed")


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_those_above_it(part):
    allowed = ORDER[: ORDER.index(part) + 1]
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    ours = [(path, name.split(".")) for path in paths for name in imported(path)]
    assert paths
    assert not [(p, name) for p, name in ours if name[0] == "piperprep" and name[1] not in allowed]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], file


def test_the_readme_shows_what_is_really_said():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(.+?)` \| .+? \| (.+?) \|$", readme)
    assert len(rows) == 4
    for written, spoken in rows:
        assert prepare(written, "es" if written.startswith("Hay") else "en-US").spoken == spoken
