"""VPC Lattice as a store of REST objects. moto can neither register targets nor update or delete anything there."""

import json
import uuid
from collections.abc import Iterator
from typing import Any

from .cloud import REGION, running

Body = dict[str, Any]

ID_PREFIX = {"services": "svc", "listeners": "listener", "rules": "rule", "targetgroups": "tg"}
ARN_PREFIX = f"arn:aws:vpc-lattice:{REGION}:123456789012:"

objects: dict[str, Body] = {}  # by path, such as services/svc-1/listeners/listener-2
targets: dict[str, list[Body]] = {}  # by target group id


class Refused(Exception):
    """Its arguments are the HTTP status and the error code."""


def children(collection: str) -> dict[str, Body]:
    return {path: body for path, body in objects.items() if path.rpartition("/")[0] == collection}


def short_id(identifier: str) -> str:
    return identifier.rpartition("/")[2]


def create(collection: str, body: Body) -> Body:
    for key in ("name", "port", "priority"):
        if key in body and any(other.get(key) == body[key] for other in children(collection).values()):
            raise Refused(409, "ConflictException")
    *parents, kind = collection.split("/")
    new_id = f"{ID_PREFIX[kind]}-{uuid.uuid4().hex[:17]}"
    path = f"{collection}/{new_id}"
    made = {**body, "id": new_id, "arn": ARN_PREFIX + path.replace("s/", "/"), "status": "ACTIVE"}
    if kind == "services":
        made |= {"authType": "NONE", "dnsEntry": {"domainName": f"{new_id}.lattice.test", "hostedZoneId": "Z1"}}
    if kind == "listeners":
        made |= {"serviceId": parents[1], "serviceArn": objects["/".join(parents)]["arn"]}
    objects[path] = made
    return made


def change_targets(group: str, verb: str, wanted: list[Body]) -> Body:
    registered = targets.setdefault(group, [])
    if verb == "listtargets":
        return {"items": [{**t, "status": "HEALTHY"} for t in registered if not wanted or t in wanted]}
    registered[:] = [t for t in registered if t not in wanted] + (wanted if verb == "registertargets" else [])
    return {"successful": wanted, "unsuccessful": []}


def handle(method: str, path: str, body: Body) -> Body:
    if path.startswith("tags/"):
        return {"tags": {}}
    while ARN_PREFIX in path:  # an identifier may be an id or an ARN
        arn = max((o["arn"] for o in objects.values() if o["arn"] in path), key=len, default=None)
        if arn is None:
            raise Refused(404, "ResourceNotFoundException")
        path = path.replace(arn, short_id(arn))
    parent, _, last = path.rpartition("/")
    if method == "POST" and last in ID_PREFIX:
        return create(path, body)
    if method == "POST" and parent in objects:
        return change_targets(short_id(parent), last, body.get("targets", []))
    if path not in objects:
        raise Refused(404, "ResourceNotFoundException")
    if method == "DELETE":
        others = json.dumps([o for p, o in objects.items() if p != path])
        if parent == "targetgroups" and (last in others or targets.get(last)):
            raise Refused(409, "ConflictException")
        for gone in [p for p in objects if p.startswith(path)]:
            del objects[gone]
        return {}
    objects[path] |= body
    return objects[path]


def routes() -> Iterator[tuple[str, int, list[str]]]:
    """Each forwarding listener and rule: its name, its live targets, and the groups that get a share."""
    for service_path, service in children("services").items():
        for listener_path, listener in children(f"{service_path}/listeners").items():
            name = f"lattice {service['name']}:{listener['port']}"
            rules = children(f"{listener_path}/rules").values()
            actions = {name: listener["defaultAction"]} | {f"{name} {r['name']}": r["action"] for r in rules}
            for label, action in actions.items():
                shares = action.get("forward", {}).get("targetGroups", [])
                groups = [short_id(s["targetGroupIdentifier"]) for s in shares if s.get("weight", 1)]
                ids = [target["id"] for group in groups for target in targets.get(group, [])]
                if groups:
                    live = sum(not i.startswith("i-") or running(i) for i in ids)
                    yield label, live, [objects[f"targetgroups/{group}"]["name"] for group in groups]
