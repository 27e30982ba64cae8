"""Adding a file to a brief."""

from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.iterations.service import require_unstarted
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.uploads.limits import require_within_limits
from gatecrew_dispatcher.uploads.models import Upload
from gatecrew_dispatcher.uploads.receiving import Received


def add_to_brief(tx: Transaction, iteration: Iteration, received: Received) -> Upload:
    require_unstarted(tx, iteration)
    upload = tx.add(Upload(project_id=iteration.project_id, iteration_id=iteration.id, **received._asdict()))
    held = Upload.iteration_id == iteration.id
    require_within_limits(tx.session, Upload, held, holder="brief", remedy="Remove one first.", field="file")
    tx.emit("upload.added", upload, name=upload.name)
    return upload
