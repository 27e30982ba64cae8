import signal
import subprocess
import sys
from contextlib import contextmanager

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from support.model import does, tool
from support.people import Person
from support.server import eventually
from support.web import QuietHandler, WebServer
from support.workers import WORKER_TOKEN, WorkerProcess


class _Handler(QuietHandler):
    def do_POST(self):
        request = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.spans += [s for r in request.resource_spans for scope in r.scope_spans for s in scope.spans]
        self.send_response(200)
        self.end_headers()


@contextmanager
def collector():
    with WebServer(_Handler) as server:
        server.spans = []
        yield server.spans, {"OTEL_EXPORTER_OTLP_ENDPOINT": server.origin}


def attributes(span):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}


def test_the_leader_and_a_separate_worker_make_one_connected_trace(start_server, model, tmp_path):
    model.on("task", "T1", does(tool("read_file", path="missing.txt"), tool("grep SECRET .env")))
    with collector() as (spans, destination):
        shared = {"GATECREW_WORKER_TOKEN": WORKER_TOKEN, **destination}
        server = start_server("--slots", "0", GATECREW_TRACES="on", **shared)
        worker = WorkerProcess(tmp_path / "far", "--dispatcher", server.url, GATECREW_TRACES="content", **shared)
        try:
            project = Person(server).new_project().coding()
            project.land("T1")
            project.stage(5, "in_review")
            worker.process.send_signal(signal.SIGTERM)
            server.stop()
            eventually(lambda: worker.process.poll() is not None)
        finally:
            worker.kill()

    by_id = {span.span_id: span for span in spans}

    def path(span):
        return [*(path(by_id[span.parent_span_id]) if span.parent_span_id else []), span.name]

    assert len({span.trace_id for span in spans}) == 1
    assert len(by_id) == len(spans)
    paths = {" > ".join(path(span)[1:]): attributes(span) for span in spans}
    assert {path(span)[0] for span in spans} == {"invoke_workflow Greeter #1"}
    agent = "stage 5: Coding > task T1 > invoke_agent backend"
    assert f"{agent} > execute_tool finish > checks" in paths
    assert paths[f"{agent} > execute_tool read_file"]["error.type"] == "tool_failed"
    assert f"{agent} > execute_tool unknown" in paths
    call = paths[f"{agent} > chat scripted"]
    assert (call["gen_ai.usage.input_tokens"], call["gen_ai.usage.cache_read.input_tokens"]) == (1000, 400)
    assert "Details of T1." in call["gen_ai.input.messages"]
    leaders = paths["stage 0: Business plan > invoke_agent leader > chat scripted"]
    assert leaders["langfuse.session.id"] == project.id
    assert "greets people" not in str(leaders)


def test_a_server_imports_no_optional_library_until_it_is_used():
    code = """
import sys, gatecrew_cli.processes, gatecrew_dispatcher.service
assert not {"opentelemetry.sdk", "mcp", "a2a", "google.protobuf"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", code], check=True)
