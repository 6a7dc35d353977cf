"""Who is in a target group, and its health: "unused" without a listener, then "initial" for a warm-up."""

# mypy: disable-error-code="import-not-found"

import os
import time
from collections import defaultdict
from typing import Any

from moto.elbv2.exceptions import ELBClientError
from moto.elbv2.models import FakeHealthStatus, FakeTargetGroup

from .cloud import Original, backend, balancers_using, patch, running

WARMUP_SECONDS = float(os.environ.get("LAB_WARMUP_SECONDS", 8))  # registered and in use -> healthy

checked_since: dict[tuple[str, str], float] = {}  # (target group ARN, member) -> when health checks began
ports: dict[tuple[str, str], set[int]] = defaultdict(set)  # moto keeps one registration for each target

FakeTargetGroup.load_balancer_arns = property(lambda self: balancers_using(self.arn), lambda self, value: None)


def may_invoke(target_group_arn: str, function_arn: str) -> bool:
    """Whether the function exists and its policy lets this target group call it."""
    unqualified = ":".join(function_arn.split(":")[:7])
    return any(
        "elasticloadbalancing" in str(statement["Principal"])
        and (not statement.get("Condition") or target_group_arn in str(statement["Condition"]))
        for function in backend("lambda").list_functions()
        if function.function_arn == unqualified
        for statement in function.policy.statements
    )


def alive(arn: str, target: str) -> bool:
    if target.startswith("i-"):
        return running(target)
    if ":function:" in target:
        return may_invoke(arn, target)
    if ":loadbalancer/" in target:
        return any(members(other) for other in backend("elbv2").target_groups if target in balancers_using(other))
    return True


def members(arn: str) -> list[str]:
    """Live backends of a target group. An ECS service with tasks counts as one."""
    group = backend("elbv2").target_groups.get(arn)
    if group is None:
        return []
    found = [target for target in group.targets if alive(arn, target)]
    for service in backend("ecs").services.values():
        attached = any(lb.get("targetGroupArn") == arn for lb in service.load_balancers)
        if attached and service.status == "ACTIVE" and service.desired_count:
            found.append(f"ecs:{service.name}")
    return found


def update_health_checks() -> None:
    checked = {(arn, m) for arn in backend("elbv2").target_groups if balancers_using(arn) for m in members(arn)}
    for key in set(checked_since) - checked:
        del checked_since[key]
    for key in checked:
        checked_since.setdefault(key, time.time())


def healthy(arn: str, member: str) -> bool:
    if ":function:" in member:  # functions have no health check unless one is asked for
        return True
    return time.time() - checked_since.get((arn, member), time.time()) >= WARMUP_SECONDS


@patch(FakeTargetGroup)
def health_for(self: Any, old: Original, target: Any, ec2_backend: Any) -> Any:
    status = old(self, target, ec2_backend)
    if status.status != "healthy" or healthy(self.arn, target["Id"]):
        return status
    in_use = (self.arn, target["Id"]) in checked_since
    state = ("initial", "Elb.InitialHealthChecking") if in_use else ("unused", "Target.NotInUse")
    return FakeHealthStatus(target["Id"], status.port, self.health_check_port, *state)


@patch(FakeTargetGroup)
def register(self: Any, old: Original, targets: Any) -> None:
    for target in targets:
        if ":function:" in target["Id"] and not may_invoke(self.arn, target["Id"]):
            raise ELBClientError("AccessDenied", f"The target group does not have permission to invoke {target['Id']}")
    old(self, targets)
    for target in targets:
        ports[self.arn, target["Id"]].add(target.get("Port", self.port))


@patch(FakeTargetGroup)
def deregister(self: Any, old: Original, targets: Any) -> None:
    """A target stays while it is registered on another port. Deregistering one that is already gone succeeds."""
    for target in targets:
        ports[self.arn, target["Id"]].discard(target.get("Port", self.port))
    old(self, [t for t in targets if t["Id"] in self.targets and not ports[self.arn, t["Id"]]])
