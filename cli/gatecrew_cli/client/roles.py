"""Roles by the names that people type."""

from gatecrew_cli.client.api import Api, Json, pick


def role_called(api: Api, name: str) -> Json:
    return pick(api.items("/roles"), name, "role")


def role_path(api: Api, name: str) -> str:
    return f"/roles/{role_called(api, name)['id']}"


def id_of_role(api: Api, name: str | None) -> str | None:
    return name and str(role_called(api, name)["id"])
