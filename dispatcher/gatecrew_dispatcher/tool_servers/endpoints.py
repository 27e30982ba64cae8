from fastapi import APIRouter
from sqlalchemy import select

from gatecrew_dispatcher.access import require_admin
from gatecrew_dispatcher.tool_servers import service
from gatecrew_dispatcher.tool_servers.models import ToolServer
from gatecrew_dispatcher.tool_servers.schemas import NewToolServer, ToolServerChange, ToolServerView
from gatecrew_dispatcher.web.dependencies import Running, SignedIn
from gatecrew_dispatcher.web.paging import Page, Paging, each

router = APIRouter(prefix="/api/tool-servers", tags=["Tool servers"])


@router.get("")
def list_tool_servers(caller: SignedIn, runtime: Running, window: Paging) -> Page[ToolServerView]:
    """The MCP servers whose tools a role can be granted. Admin only."""
    require_admin(caller)
    with runtime.read() as session:
        query = select(ToolServer).filter_by(organisation_id=caller.organisation_id)
        return window.page(session, query, ToolServer.id, each(ToolServerView))


@router.post("", status_code=201)
def add_tool_server(body: NewToolServer, caller: SignedIn, runtime: Running) -> ToolServerView:
    """Saves and tests it. No role has its tools yet. Admin only; a command or a private address takes an operator."""
    require_admin(caller)
    service.check_address(runtime, caller, body)
    with runtime.write(caller) as tx:
        server = service.add_server(tx, body)
    return ToolServerView.model_validate(service.try_server(runtime, caller, server.id))


@router.patch("/{tool_server_id}")
def change_tool_server(
    tool_server_id: str, body: ToolServerChange, caller: SignedIn, runtime: Running
) -> ToolServerView:
    """Saves and tests it. A new address needs the secrets again. Admin only."""
    require_admin(caller)
    service.check_address(runtime, caller, body)
    with runtime.write(caller) as tx:
        service.change_server(tx, service.own_server(tx.session, caller, tool_server_id), body)
    return ToolServerView.model_validate(service.try_server(runtime, caller, tool_server_id))


@router.post("/{tool_server_id}/test")
def test_tool_server(tool_server_id: str, caller: SignedIn, runtime: Running) -> ToolServerView:
    """Connects, and takes its present tools as those that agents are offered. A failure is in `error`. Admin only."""
    return ToolServerView.model_validate(service.try_server(runtime, caller, tool_server_id))


@router.delete("/{tool_server_id}", status_code=204)
def delete_tool_server(tool_server_id: str, caller: SignedIn, runtime: Running) -> None:
    """Its roles lose its tools. Admin only."""
    with runtime.write(caller) as tx:
        service.delete_server(tx, service.own_server(tx.session, caller, tool_server_id))
