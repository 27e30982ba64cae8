from fastapi import APIRouter
from sqlalchemy import select

from gatecrew.model.connect import client_for
from gatecrew.model.endpoint import PRESETS, Preset, preset_of
from gatecrew.model.trial import Trial, try_model
from gatecrew.plugins.loading import names_of
from gatecrew.plugins.names import PREFIX
from gatecrew_dispatcher.access import find, is_operator
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.providers import assigning, schemas, service
from gatecrew_dispatcher.providers.choice import chosen_models, endpoint_of
from gatecrew_dispatcher.providers.models import Model, ModelAssignment, Provider
from gatecrew_dispatcher.roles.service import roles_of
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api", tags=["Models"])


@router.get("/providers/presets")
def list_presets(caller: SignedIn, window: Paging) -> Page[Preset]:
    """The kinds of provider, with their usual addresses."""
    plugged = [preset_of(PREFIX + name) for name in names_of("model")] if is_operator(caller) else []
    return window.of([*PRESETS.values(), *plugged])


@router.get("/providers")
def list_providers(caller: SignedIn, runtime: Running, window: Paging) -> Page[schemas.ProviderView]:
    """Your providers and the shared ones. No answer ever holds a key."""
    with runtime.read() as session:
        query = select(Provider).where(service.usable_by(caller))
        return window.page(session, query, Provider.id, each(schemas.ProviderView))


@router.post("/providers", status_code=201)
def create_provider(body: schemas.NewProvider, caller: SignedIn, runtime: Running) -> schemas.ProviderView:
    """Save a provider. A member's must be at a public address, unless an admin has allowed its network."""
    base_url = service.address_for(runtime, caller, body)
    with runtime.write(caller) as tx:
        return schemas.ProviderView.model_validate(service.create_provider(tx, body, base_url))


@router.patch("/providers/{provider_id}")
def change_provider(
    provider_id: str, body: schemas.ProviderChange, caller: SignedIn, runtime: Running
) -> schemas.ProviderView:
    """Change one of your providers."""
    base_url = body.base_url and service.vetted_url(runtime, caller, body.base_url)
    with runtime.write(caller) as tx:
        provider = service.find_provider(tx.session, caller, provider_id, to_change=True)
        service.change_provider(tx, provider, body, base_url)
        return schemas.ProviderView.model_validate(provider)


@router.delete("/providers/{provider_id}", status_code=204)
def delete_provider(provider_id: str, caller: SignedIn, runtime: Running) -> None:
    """Delete one of your providers, with its key, models and assignments."""
    with runtime.write(caller) as tx:
        service.delete_provider(tx, service.find_provider(tx.session, caller, provider_id, to_change=True))


@router.get("/providers/{provider_id}/catalogue")
def list_offered_models(provider_id: str, caller: SignedIn, runtime: Running, window: Paging) -> Page[str]:
    """Ask one of your providers which models it has."""
    with runtime.read() as session:
        endpoint = endpoint_of(runtime, service.find_provider(session, caller, provider_id, to_change=True))
    return window.of(client_for(endpoint.model_copy(update={"timeout_seconds": 20})).list_models())


@router.get("/models")
def list_models(caller: SignedIn, runtime: Running, window: Paging) -> Page[schemas.ModelView]:
    """The models that you can assign."""
    with runtime.read() as session:
        query = select(Model).join(Provider).where(service.usable_by(caller))
        return window.page(session, query, Model.id, each(schemas.ModelView))


@router.post("/models", status_code=201)
def create_model(body: schemas.NewModel, caller: SignedIn, runtime: Running) -> schemas.ModelView:
    """Add a model to one of your providers."""
    with runtime.write(caller) as tx:
        return schemas.ModelView.model_validate(service.create_model(tx, body))


@router.patch("/models/{model_id}")
def change_model(model_id: str, body: schemas.ModelDetails, caller: SignedIn, runtime: Running) -> schemas.ModelView:
    """Change a model's limits, prices, abilities and stand-ins; null clears one."""
    with runtime.write(caller) as tx:
        model = service.find_model(tx.session, caller, model_id, to_change=True)
        service.change_model(tx, model, body)
        return schemas.ModelView.model_validate(model)


@router.delete("/models/{model_id}", status_code=204)
def delete_model(model_id: str, caller: SignedIn, runtime: Running) -> None:
    """Delete a model and its assignments."""
    with runtime.write(caller) as tx:
        service.delete_model(tx, service.find_model(tx.session, caller, model_id, to_change=True))


@router.post("/models/{model_id}/test")
def test_model(model_id: str, caller: SignedIn, runtime: Running) -> Trial:
    """Try a streamed reply and a tool call, and say what will not work."""
    with runtime.read() as session:
        # Only its owner may, because these calls are outside every budget.
        model = service.find_model(session, caller, model_id, to_change=True)
        endpoint = endpoint_of(runtime, model.provider, model)
    return try_model(endpoint)


@router.get("/assignments")
def list_assignments(
    caller: SignedIn, runtime: Running, window: Paging, project_id: str | None = None
) -> Page[schemas.AssignmentView]:
    """A project's assignments; without a project, yours and the organisation's."""
    with runtime.read() as session:
        query = select(ModelAssignment).filter_by(organisation_id=caller.organisation_id)
        if project_id:
            query = query.filter_by(project_id=find(session, caller, Project, project_id).id)
        else:
            mine = ModelAssignment.user_id.is_(None) | (ModelAssignment.user_id == caller.id)
            query = query.where(ModelAssignment.project_id.is_(None), mine)
        return window.page(session, query, ModelAssignment.id, lambda rows: list(map(_assignment_view, rows)))


@router.get("/assignments/effective")
def list_effective_models(
    caller: SignedIn, runtime: Running, window: Paging, project_id: str | None = None
) -> Page[schemas.EffectiveModel]:
    """The model that each role would use in a project, or in a new one of yours."""
    with runtime.read() as session:
        place = find(session, caller, Project, project_id) if project_id else caller
        roles = roles_of(session, caller.organisation_id)
        found, choices = [], chosen_models(runtime, session, list(roles.values()), place)
        for name, role in roles.items():
            choice = choices[role.id]
            model, source = (choice.endpoint.model, choice.source) if choice else (None, None)
            found.append(schemas.EffectiveModel(role=name, model=model, source=source))
        return window.of(found)


@router.put("/assignments")
def assign_model(body: schemas.NewAssignment, caller: SignedIn, runtime: Running) -> schemas.AssignmentView:
    """Give a role, or all roles, a model. A project's choice outranks its owner's, and that the organisation's."""
    with runtime.write(caller) as tx:
        return _assignment_view(assigning.assign(tx, body))


@router.delete("/assignments/{assignment_id}", status_code=204)
def unassign_model(assignment_id: str, caller: SignedIn, runtime: Running) -> None:
    """Remove an assignment, so that the next scope's applies."""
    with runtime.write(caller) as tx:
        assigning.unassign(tx, assignment_id)


def _assignment_view(assignment: ModelAssignment) -> schemas.AssignmentView:
    return schemas.AssignmentView(
        id=assignment.id,
        scope=assigning.scope_of(assignment),
        project_id=assignment.project_id,
        role=assignment.role.name if assignment.role else None,
        model_id=assignment.model.id,
        model=assignment.model.name,
    )
