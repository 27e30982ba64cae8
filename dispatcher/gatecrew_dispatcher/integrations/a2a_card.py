"""The team's agent card."""

from a2a import types
from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from sqlalchemy import select

from gatecrew_dispatcher.access import projects_of
from gatecrew_dispatcher.integrations.visitor import Visitor
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.web.health import VERSION

MAX_PROJECTS = 200
_ITERATION = (
    "Send a brief as text. The task is an iteration of eight stages, whose documents and delivery are its artifacts. "
    "At each gate it is input-required, with a link at which a person decides. "
    "If the token reaches several projects, name one in the message's `metadata.project`."
)
_SMALL_CHANGE = 'With `metadata.track` "short", the reply is a link at which a person accepts the change.'


def public_card(site: str) -> dict[str, object]:
    return agent_card_to_dict(_card(site))


def extended_card(visitor: Visitor) -> types.AgentCard:
    """With a skill for each project that the token can ask work of."""
    query = select(Project.id, Project.name).where(Project.id.in_(projects_of(visitor.caller, "reviewer")))
    card = _card(visitor.site)
    with visitor.runtime.read() as session:
        for project_id, name in session.execute(
            query.where(~Project.archived).order_by(Project.id.desc()).limit(MAX_PROJECTS)
        ):
            card.skills.add(id=project_id, name=name, description=f"`metadata.project`: {project_id}", tags=["project"])
    return card


def _card(site: str) -> types.AgentCard:
    """Anyone can read it, so it names no organisation, project, role or model."""
    bearer = types.HTTPAuthSecurityScheme(scheme="bearer", description="An integration token.")
    return types.AgentCard(
        name="Gatecrew",
        description="An AI development team: people decide, agents do the work, and the repository proves it.",
        version=VERSION,
        supported_interfaces=[
            types.AgentInterface(url=f"{site}/a2a", protocol_binding="JSONRPC", protocol_version="1.0")
        ],
        capabilities=types.AgentCapabilities(streaming=True, push_notifications=False, extended_agent_card=True),
        security_schemes={"token": types.SecurityScheme(http_auth_security_scheme=bearer)},
        security_requirements=[types.SecurityRequirement(schemes={"token": types.StringList()})],
        default_input_modes=["text/plain", "text/markdown"],
        default_output_modes=["text/plain", "text/markdown", "application/json", "application/gzip"],
        skills=[
            types.AgentSkill(id="iteration", name="Build or change software", description=_ITERATION, tags=["code"]),
            types.AgentSkill(
                id="small-change", name="Propose a small change", description=_SMALL_CHANGE, tags=["code"]
            ),
        ],
    )
