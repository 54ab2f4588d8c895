import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_curl_commands_print_what_the_readme_says(server):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [script] = [block for block in re.findall(r"```sh\n(.*?)```", readme, re.DOTALL) if "curl" in block]
    env = server.env | {"URL": server.url, "TOKEN": server.admin_token, "PYTHONUTF8": "1"}
    printed = subprocess.run(["sh", "-e", "-c", script], env=env, capture_output=True, encoding="utf-8", check=True)
    assert printed.stdout.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#|/)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
