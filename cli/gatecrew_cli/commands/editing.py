"""Editing a stage's document."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from gatecrew.errors import GatecrewError
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.work import Work, title_of
from gatecrew_cli.command import StageNumber, command
from gatecrew_cli.commands.deciding import Version, require_open
from gatecrew_cli.views import screen


@command
def edit(work: Work, stage: StageNumber = None, file: inputs.TextFile = None, version: Version = None) -> Json:
    """Opens $EDITOR, or takes --file. Your text becomes a new version, which then waits for approval."""
    subject = work.stage(stage)
    require_open(work, subject, "edit")
    if file:
        # The file was made from what the person read, so it must not overwrite a version that came since.
        read = work.bookmarks.recall(subject["id"]) or subject["version"]
        return _save(work, subject, int(read) if version is None else version, inputs.text_in(file))
    base: Json = work.document(subject, version) if subject["version"] else {"version": 0, "markdown": ""}
    with NamedTemporaryFile(prefix=f"stage-{subject['number']}-", suffix=".md", delete=False) as opened:
        opened.write(f"{base['markdown']}\n".encode())
    draft = Path(opened.name)
    try:
        inputs.run_editor(draft)
        text = inputs.text_in(draft)
        saved = base if text == base["markdown"].strip() else _save(work, subject, base["version"], text)
    except GatecrewError as error:
        raise GatecrewError(error.message, f"{error.remedy} Your text is in {draft}.", code=error.code) from None
    draft.unlink()
    if saved is base:
        screen.say("Nothing changed.")
    return saved


def _save(work: Work, stage: Json, base: int, markdown: str) -> Json:
    document = work.api.post("/documents", stage_id=stage["id"], base_version=base, markdown=markdown)
    work.bookmarks.keep(stage["id"], document["version"])
    screen.done(f"Saved version {document['version']} of {title_of(stage)}.")
    for finding in document["findings"]:
        screen.say(screen.state("warning", finding))
    screen.hint("\nWhen it is right:", work.suggest(f"approve {stage['number']}"))
    return document
