"""GitLab's API, where a pull request is a merge request."""

import re
from urllib.parse import quote

from gatecrew_dispatcher.errands.queue import TryLater
from gatecrew_dispatcher.forges.apis.base import Api
from gatecrew_dispatcher.forges.apis.pull import Pull
from gatecrew_dispatcher.forges.apis.rest import Refused
from gatecrew_dispatcher.forges.payload import Payload

DEVELOPER = 30


class GitLab(Api):
    root = "/api/v4"

    @staticmethod
    def headers(token: str) -> dict[str, str]:
        return {"PRIVATE-TOKEN": token}

    @property
    def _path(self) -> str:
        return f"/projects/{quote(self._repository, safe='')}"

    def pull(self, number: int) -> Pull:
        return _pull(self._rest.ask("GET", f"{self._path}/merge_requests/{number}"))

    def _obstacle(self) -> str | None:
        project = self._rest.ask("GET", self._path)
        project["path_with_namespace"].name()
        if project["archived"]:
            return "it is archived"
        level = max(project[f"permissions.{way}_access.access_level"].count() for way in ("project", "group"))
        return None if level >= DEVELOPER or self._may_write_otherwise() else "its role is below Developer"

    def _may_write_otherwise(self) -> bool:
        """A project's `permissions` leave out admins, and groups that it is shared with."""
        user = self._rest.ask("GET", "/user")
        members = self._rest.each(f"{self._path}/members/all", **{"user_ids[]": user["id"].identifier()})
        return bool(user["is_admin"]) or any(member["access_level"].count() >= DEVELOPER for member in members)

    def _find(self, branch: str) -> Pull | None:
        for pull in self._rest.each(f"{self._path}/merge_requests", state="opened", source_branch=branch, per_page=100):
            if (
                pull["source_branch"].value == branch
                and pull["source_project_id"].value == pull["target_project_id"].value
            ):
                return _pull(pull)
        return None

    def _open(self, branch: str, base: str, title: str, text: str) -> Pull:
        fields = {"source_branch": branch, "target_branch": base, "title": title, "description": _inert(text)}
        return _pull(self._rest.ask("POST", f"{self._path}/merge_requests", **fields))

    def _set_text(self, number: int, text: str) -> None:
        self._rest.ask("PUT", f"{self._path}/merge_requests/{number}", description=_inert(text))

    def _post_status(self, commit: str, name: str, passed: bool, details: dict[str, str]) -> None:
        state = "success" if passed else "failed"
        try:
            self._rest.ask("POST", f"{self._path}/statuses/{commit}", name=name, state=state, **details)
        except Refused as refusal:
            if refusal.status == 409:  # Another update of this commit's statuses is under way.
                raise TryLater(refusal.message) from None
            if not (refusal.status == 400 and re.search(f"Cannot transition status .* from :{state}", refusal.message)):
                raise


def _inert(text: str) -> str:
    """GitLab runs a line such as /merge as a command of the token's owner. Markdown shows this one the same."""
    return re.sub(r"(?m)^/(?=\w)", " /", re.sub(r"\A\s*/", r"\\/", text.replace("\r", "")))


def _pull(pull: Payload) -> Pull:
    state = pull["state"].name()  # It is "locked" while it is being merged.
    return Pull(
        number=pull["iid"].number(),
        url=pull["web_url"].url(),
        state="merged" if state == "merged" else "closed" if state == "closed" else "open",
        base=pull["target_branch"].line(),
    )
