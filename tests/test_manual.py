import re
from pathlib import Path

import pytest

from gatecrew_dispatcher.settings import Settings
from gatecrew_leader.plans import plan_in
from gatecrew_worker.settings import WorkerSettings

ROOT = Path(__file__).parents[1]


def test_the_settings_page_lists_exactly_the_settings_there_are():
    fields = Settings.model_fields | WorkerSettings.model_fields
    variables = {field.validation_alias or f"GATECREW_{name.upper()}" for name, field in fields.items()}
    assert set(re.findall(r"`((?:GATECREW|OPENAI)_\w+)`", (ROOT / "docs/settings.md").read_text())) == variables


def test_the_example_plan_is_valid():
    assert plan_in((ROOT / "docs/first-project.md").read_text()).tasks[0].requirements == ["R1", "R2"]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
