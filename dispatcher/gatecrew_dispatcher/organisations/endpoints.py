from functools import partial

from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import require_operator
from gatecrew_dispatcher.organisations import service
from gatecrew_dispatcher.organisations.schemas import NewAdmin, NewOrganisation, OrganisationChange
from gatecrew_dispatcher.organisations.views import OrganisationView, views_of
from gatecrew_dispatcher.users.models import Organisation
from gatecrew_dispatcher.users.passwords import hash_password
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging

router = APIRouter(prefix="/api/organisations", tags=["Organisations"])


@router.get("")
def list_organisations(caller: SignedIn, runtime: Running, window: Paging) -> Page[OrganisationView]:
    """Every organisation of the installation. Operators only."""
    require_operator(caller)
    with runtime.read() as session:
        return window.page(session, select(Organisation), Organisation.id, partial(views_of, session))


@router.post("", status_code=201)
def create_organisation(body: NewOrganisation, caller: SignedIn, runtime: Running) -> OrganisationView:
    """Add an organisation with its first admin and the default team. Operators only."""
    require_operator(caller)
    password_hash = hash_password(body.password)
    with runtime.write(caller) as tx:
        return views_of(tx.session, [service.create_organisation(tx, body, password_hash)])[0]


@router.patch("/{organisation_id}")
def change_organisation(
    organisation_id: str, body: OrganisationChange, caller: SignedIn, runtime: Running
) -> OrganisationView:
    """Rename, suspend or resume an organisation, or change what it is lent. Operators only."""
    require_operator(caller)
    with runtime.write(caller) as tx:
        service.change_organisation(tx, organisation := service.find_organisation(tx, organisation_id), body)
        tx.session.flush()
        return views_of(tx.session, [organisation])[0]


@router.post("/{organisation_id}/admins", status_code=204)
def add_organisation_admin(organisation_id: str, body: NewAdmin, caller: SignedIn, runtime: Running) -> None:
    """Give an organisation another admin, as when its own are locked out. Operators only."""
    require_operator(caller)
    password_hash = hash_password(body.password)
    with runtime.write(caller) as tx:
        service.add_admin(tx, service.find_organisation(tx, organisation_id), body.username, password_hash)
