import doctest
import re
from pathlib import Path

import pytest

from elements_game import read_record, write_record

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/records.md"])
def test_the_python_examples_run(page):
    results = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_the_readme_links_to_files_that_exist():
    links = re.findall(r"\]\((?!http)([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_manuals_sample_record_is_what_the_writer_writes():
    page = (ROOT / "docs/records.md").read_text(encoding="utf-8")
    sample = page.split("```text\n")[1].partition("```")[0]
    assert write_record(read_record(sample)) == sample
