"""The emulator's server. Prints its port on stdout and exits when stdin closes. Started by record.py.

Control API (POST, JSON reply):
  /_lab/fork?port=N  copy this emulator, state included, onto port N (0 = any)
  /_lab/watch        start observing traffic
  /_lab/report       stop observing; the reply becomes observed.json
  /_lab/quit         exit
"""

# mypy: disable-error-code="import-not-found"

import json
import logging
import os
import queue
import signal
import socket
import threading
import time
from typing import Any

from moto.core.responses import BaseResponse
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from . import cloud, compute, lattice, refusals  # noqa: F401 (importing a module installs its patches)
from .entry_points import entry_points
from .observer import Observer
from .targets import update_health_checks

SUBJECT_PARAMS = (
    *("AutoScalingGroupName", "Name", "LoadBalancerName", "TargetGroupArn", "RuleArn", "ListenerArn"),
    *("LoadBalancerArn", "CertificateArn", "serviceName", "service", "InstanceIds"),
)

Command = tuple[str, int, queue.SimpleQueue[dict[str, int]]]  # path, port, and where to put the answer

moto_app = DomainDispatcherApplication(create_backend_app)
commands: queue.SimpleQueue[Command] = queue.SimpleQueue()  # handled by the main thread, the only one that may fork
observer: Observer | None = None


def subject_of(response: Any) -> str:
    for name in SUBJECT_PARAMS:
        value = (getattr(response, "params", None) or {}).get(name)
        if value:
            return ",".join(value) if isinstance(value, list) else str(value).split(":")[-1]
    return ""


def error_code(body: object) -> str:
    text = body.decode(errors="replace") if isinstance(body, bytes) else str(body)
    return text.split("<Code>")[1].split("<")[0] if "<Code>" in text else text[:120]


@cloud.patch(BaseResponse)
def call_action(self: Any, old: cloud.Original) -> Any:
    with cloud.lock:
        status, headers, body = old(self)
        action = self._get_action() or ""
        if not action.lower().startswith(("describe", "get", "list")):
            update_health_checks()
            if observer:
                observer.call(action, subject_of(self), error_code(body) if int(status) >= 400 else None)
        return status, headers, body


def call_lattice(request: Any) -> Any:
    with cloud.lock:
        status, error, reply = 200, None, {}
        try:
            reply = lattice.handle(request.method, request.path.lstrip("/"), json.loads(request.data or "{}"))
        except lattice.Refused as refused:
            status, error = refused.args
        if observer and request.method != "GET" and not request.path.endswith("listtargets"):
            observer.call(f"Lattice {request.method}", request.path, error)
        headers = {"X-Amzn-Errortype": error} if error else {}
        return Response(json.dumps(reply), status, headers, mimetype="application/json")


def control(request: Any) -> dict[str, Any]:
    global observer
    if request.path == "/_lab/watch":
        with cloud.lock:
            observer = Observer()
        return {}
    if request.path == "/_lab/report" and observer:
        with cloud.lock:
            report, observer = observer.report(), None
        return report
    answer: queue.SimpleQueue[dict[str, int]] = queue.SimpleQueue()
    commands.put((request.path, int(request.args.get("port", 0)), answer))
    return answer.get()


def app(environ: dict[str, Any], start_response: Any) -> Any:
    request = Request(environ, populate_request=False)
    if request.method == "CONNECT":  # record.py names us as the proxy: nothing leaves loopback
        respond = Response(status=403)
    elif request.path.startswith("/_lab/"):
        respond = Response(json.dumps(control(request)), mimetype="application/json")
    elif "/vpc-lattice/" in request.headers.get("Authorization", ""):
        respond = call_lattice(request)
    else:
        respond = moto_app
    return respond(environ, start_response)


def exit_when_stdin_closes() -> None:
    os.read(0, 1)
    os._exit(0)


def serve(port: int) -> Any:
    server = make_server("127.0.0.1", port, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    threading.Thread(target=exit_when_stdin_closes, daemon=True).start()
    return server


def main() -> None:
    global commands
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    entry_points()  # load the backends once; forks inherit them
    server = serve(0)
    print(server.port, flush=True)
    while True:
        path, port, answer = commands.get()
        if path == "/_lab/quit":
            server.shutdown()
            server.server_close()
            answer.put({})
            time.sleep(1)
            os._exit(0)
        parent_end, child_end = socket.socketpair()
        with cloud.lock:
            child = os.fork() == 0
        if child:
            cloud.lock, commands = threading.RLock(), queue.SimpleQueue()  # pending ones are the parent's
            server.socket.close()
            server = serve(port)
            child_end.send(str(server.port).encode())
        else:
            child_end.close()
            answer.put({"port": int(parent_end.recv(16) or 0)})


main()
