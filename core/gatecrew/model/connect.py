"""From an endpoint to a model that can be asked."""

from gatecrew.model.chat_client import ChatModel
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Model
from gatecrew.model.patience import PatientModel
from gatecrew.model.recording import RecordedModel
from gatecrew.model.text_protocol import TextProtocolModel


def connect(endpoint: Endpoint) -> Model:
    return RecordedModel() if endpoint.kind == "recording" else PatientModel(connect_without_retries(endpoint))


def connect_without_retries(endpoint: Endpoint) -> Model:
    model = ChatModel(endpoint)
    return model if endpoint.calls_tools else TextProtocolModel(model)
