"""Skills as people write and pack them."""

import io
import zipfile


def skill_md(name, description="Use it for release notes.", body="Write one line a change.", more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n\n{body}\n"


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def offer_skill(person, content, **form):
    return person.http.post("/api/skills", files={"file": ("skill", content)}, data=form)


def upload_skill(person, content, **form):
    return offer_skill(person, content, **form).raise_for_status().json()
