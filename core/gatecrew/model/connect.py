"""From an endpoint to a model that can be asked."""

from gatecrew.model.chat_client import ChatModel
from gatecrew.model.endpoint import Endpoint
from gatecrew.model.messages import Model
from gatecrew.model.patience import PatientModel
from gatecrew.model.recording import RecordedModel
from gatecrew.model.text_protocol import TextProtocolModel
from gatecrew.plugins.model import PluggedModel
from gatecrew.plugins.names import PREFIX


def connect(endpoint: Endpoint) -> Model:
    return RecordedModel() if endpoint.kind == "recording" else PatientModel(connect_without_retries(endpoint))


def connect_without_retries(endpoint: Endpoint) -> Model:
    model = client_for(endpoint)
    return model if endpoint.calls_tools else TextProtocolModel(model)


def client_for(endpoint: Endpoint) -> ChatModel | PluggedModel:
    return PluggedModel(endpoint) if endpoint.kind.startswith(PREFIX) else ChatModel(endpoint)
