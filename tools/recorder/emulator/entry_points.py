"""What clients can address at this moment, and the backends that each address reaches."""

from collections import defaultdict
from typing import Any, TypedDict

from . import lattice
from .cloud import backend, running
from .targets import healthy, members


class Reach(TypedDict):
    live: int
    healthy: int
    via: list[str]


def combined(parts: list[Reach]) -> Reach:
    return Reach(
        live=sum(part["live"] for part in parts),
        healthy=sum(part["healthy"] for part in parts),
        via=[name for part in parts for name in part["via"]],
    )


def forwarded_groups(actions: list[Any]) -> list[str]:
    """ARNs of the target groups that get a share of the traffic."""
    arns = []
    for data in (a.data for a in actions if a.type == "forward"):
        weighted = data.get("ForwardConfig", {}).get("TargetGroups")
        if weighted:
            arns += [g["TargetGroupArn"] for g in weighted if int(g.get("Weight", 1)) > 0]
        else:
            arns.append(data["TargetGroupArn"])
    return arns


def describe_conditions(conditions: list[Any]) -> str:
    parts = []
    for c in conditions:
        values: list[str] = c.get("Values") or next(
            (v.get("Values", []) for v in c.values() if isinstance(v, dict)), []
        )
        parts.append(f"{c.get('Field')}={','.join(sorted(map(str, values)))}")
    return " ".join(sorted(parts))


def balancer_entries(lb: Any) -> dict[str, Reach]:
    found: dict[str, Reach] = {}
    for listener in lb.listeners.values():
        # Of two rules with the same conditions, the lower priority gets the traffic.
        for rule in sorted(listener.rules.values(), key=lambda r: 0 if r.is_default else int(r.priority)):
            arns = forwarded_groups(rule.actions)
            if not arns:
                continue  # fixed responses and redirects need no backend
            key = f"{lb.name}:{listener.port} {describe_conditions(rule.conditions)}".strip()
            pairs = [(arn, member) for arn in arns for member in members(arn)]
            via = [arn.split("/")[1] for arn in arns]
            found.setdefault(key, Reach(live=len(pairs), healthy=sum(healthy(*pair) for pair in pairs), via=via))
    return found


def dns_entries(by_address: dict[str, Reach]) -> dict[str, Reach]:
    by_name = defaultdict(list)
    for zone in backend("route53", "aws").zones.values():
        for record in (r for r in zone.rrsets if r.type in ("A", "AAAA", "CNAME")):
            by_name[record.name.rstrip(".")].append(record)
    found = {}
    for name, records in by_name.items():
        answering = [r for r in records if str(r.weight) != "0"] or records  # all zero means equal shares
        values = [v for r in answering for v in ([r.alias_target["DNSName"]] if r.alias_target else r.records)]
        addresses = {value.lower().rstrip(".").removeprefix("dualstack.") for value in values}
        found[f"dns {name}"] = combined([by_address[a] for a in sorted(addresses) if a in by_address])
    return found


def entry_points() -> dict[str, Reach]:
    found: dict[str, Reach] = {}
    by_address: dict[str, Reach] = {}
    for lb in backend("elbv2").load_balancers.values():
        entries = balancer_entries(lb)
        found |= entries
        by_address[lb.dns_name.lower()] = combined(list(entries.values()))
    for lb in backend("elb").load_balancers.values():
        live = sum(map(running, set(lb.instance_ids)))
        reach = by_address[lb.dns_name.lower()] = Reach(live=live, healthy=live, via=[])
        found |= {f"{lb.name}:{listener.load_balancer_port}": reach for listener in lb.listeners}
    for address in backend("ec2").addresses:
        live = int(bool(address.instance) and running(address.instance.id))
        by_address[address.public_ip] = found[f"eip {address.public_ip}"] = Reach(live=live, healthy=live, via=[])
    for name, live, via in lattice.routes():
        found[name] = Reach(live=live, healthy=live, via=via)
    return found | dns_entries(by_address)
