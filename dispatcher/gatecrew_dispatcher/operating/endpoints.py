from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from gatecrew_dispatcher.access import require_operator
from gatecrew_dispatcher.operating.readiness import Probes, Readiness
from gatecrew_dispatcher.web.dependencies import SignedIn

router = APIRouter(prefix="/api", tags=["Health"])


@router.get("/readiness", responses={503: {"model": Readiness, "description": "A part is failing."}})
def get_readiness(request: Request, response: Response) -> Readiness:
    """The database, the broker, the data folder and the workers; 503 while one is failing. Needs no token."""
    probes: Probes = request.app.state.metrics.probes
    readiness = probes.readiness()
    response.status_code = 200 if readiness.ready else 503
    return readiness


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(request: Request, caller: SignedIn) -> Response:
    """Metrics in Prometheus's text format. Operators only."""
    require_operator(caller)
    return Response(request.app.state.metrics.text(), media_type="text/plain; version=0.0.4")
