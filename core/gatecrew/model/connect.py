"""From an endpoint to a model that can be asked."""

from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Model
from gatecrew.model.patience import PatientModel
from gatecrew.model.recording import RecordedModel


def connect(endpoint: Endpoint) -> Model:
    if endpoint.kind == "recording":
        return RecordedModel()
    from gatecrew.model.chat_client import ChatModel  # The SDK takes over half a second to import.

    return PatientModel(ChatModel(endpoint))
