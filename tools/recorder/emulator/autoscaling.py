"""Auto Scaling: traffic sources, unique names, and the limit of ten links in flight."""

# mypy: disable-error-code="import-not-found"

import os
import time
from typing import Any

from moto.autoscaling.exceptions import AutoscalingClientError, ValidationError
from moto.autoscaling.models import AutoScalingBackend, FakeAutoScalingGroup, FakeScalingPolicy
from moto.autoscaling.responses import AutoScalingResponse
from moto.core.responses import ActionResult, EmptyResult
from moto.ec2.models.launch_templates import LaunchTemplate
from moto.ec2.utils import parse_user_data

from .cloud import Original, patch, running

SETTLE_SECONDS = float(os.environ.get("LAB_SETTLE_SECONDS", 5))  # an attach or detach is in flight
ATTACH_LIMIT = 10

# (group name, target group ARN) -> ("Adding" or "Removing", when it settles)
in_flight: dict[tuple[str, str], tuple[str, float]] = {}


def unsettled(name: str) -> dict[str, str]:
    return {arn: state for (g, arn), (state, end) in in_flight.items() if g == name and end > time.time()}


def begin(name: str, arns: list[str], state: str) -> None:
    if len(set(unsettled(name)) | set(arns)) > ATTACH_LIMIT:
        raise ValidationError(
            f"Trying to update too many Load Balancers/Target Groups at once. The limit is {ATTACH_LIMIT}"
        )
    in_flight.update({(name, arn): (state, time.time() + SETTLE_SECONDS) for arn in arns})


def attachment_states(response: Any) -> dict[str, str]:
    name = response._get_param("AutoScalingGroupName")
    group = response.autoscaling_backend.autoscaling_groups.get(name)
    if group is None:
        raise ValidationError(f"AutoScalingGroup name not found - {name}")
    return {**{arn: "Added" for arn in group.target_group_arns}, **unsettled(name)}


@patch(LaunchTemplate)
def create_version(self: Any, old: Original, data: Any, description: Any) -> Any:
    """moto parses user data for the first version only, then trips over later ones."""
    if isinstance(data.get("UserData"), str):
        data["UserData"] = parse_user_data(data["UserData"])
    return old(self, data, description)


@patch(AutoScalingBackend)
def create_auto_scaling_group(self: Any, old: Original, **kw: Any) -> Any:
    if kw["name"] in self.autoscaling_groups:
        raise AutoscalingClientError("AlreadyExists", f"A group with the name {kw['name']} already exists")
    return old(self, **kw)


@patch(AutoScalingResponse)
def _get_param(self: Any, old: Original, name: str, *args: Any, **kw: Any) -> Any:
    """A new group's inline traffic sources are its target groups."""
    if name == "TargetGroupARNs" and (sources := old(self, "TrafficSources")):
        return [source["Identifier"] for source in sources]
    return old(self, name, *args, **kw)


@patch(FakeScalingPolicy)
def __init__(self: Any, old: Original, *args: Any, **kw: Any) -> None:
    """Without these two fields every plan shows a spurious update to the policy."""
    old(self, *args, **kw)
    self.enabled = True
    self.predictive_scaling_configuration = self.predictive_scaling_configuration or None


@patch(AutoScalingBackend)
def update_attached_target_groups(self: Any, old: Original, name: str) -> None:
    """Skip target groups that were deleted, and drop terminated instances."""
    group = self.autoscaling_groups[name]
    for target_group in filter(None, map(self.elbv2_backend.target_groups.get, group.target_group_arns)):
        target_group.deregister([{"Id": t} for t in target_group.targets if t.startswith("i-") and not running(t)])
        target_group.register([{"Id": s.instance.id} for s in group.instance_states])


@patch(AutoScalingBackend)
def update_attached_elbs(self: Any, old: Original, name: str) -> None:
    """moto would also deregister the instances of other groups."""
    group = self.autoscaling_groups[name]
    for elb in filter(None, map(self.elb_backend.load_balancers.get, group.load_balancer_names)):
        new = {state.instance.id for state in group.active_instances()} - set(elb.instance_ids)
        self.elb_backend.register_instances(elb.name, new, from_autoscaling=True)


@patch(AutoScalingBackend)
def attach_load_balancer_target_groups(self: Any, old: Original, name: str, arns: list[str]) -> None:
    begin(name, arns, "Adding")
    old(self, name, arns)


@patch(AutoScalingBackend)
def detach_load_balancer_target_groups(self: Any, old: Original, name: str, arns: list[str]) -> None:
    begin(name, arns, "Removing")
    group = self.autoscaling_groups[name]
    group.target_group_arns = [a for a in group.target_group_arns if a not in arns]
    for target_group in filter(None, map(self.elbv2_backend.target_groups.get, arns)):
        target_group.deregister([{"Id": s.instance.id} for s in group.instance_states])


@patch(AutoScalingResponse)
def describe_load_balancer_target_groups(self: Any, old: Original) -> Any:
    return ActionResult(
        {
            "LoadBalancerTargetGroups": [
                {"LoadBalancerTargetGroupARN": arn, "State": state} for arn, state in attachment_states(self).items()
            ]
        }
    )


def traffic_source_request(response: Any) -> tuple[str, list[str]]:
    return response._get_param("AutoScalingGroupName"), [s["Identifier"] for s in response._get_param("TrafficSources")]


@patch(AutoScalingResponse)
def attach_traffic_sources(self: Any, old: Original) -> Any:
    self.autoscaling_backend.attach_load_balancer_target_groups(*traffic_source_request(self))
    return EmptyResult()


@patch(AutoScalingResponse)
def detach_traffic_sources(self: Any, old: Original) -> Any:
    self.autoscaling_backend.detach_load_balancer_target_groups(*traffic_source_request(self))
    return EmptyResult()


@patch(AutoScalingResponse)
def describe_traffic_sources(self: Any, old: Original) -> Any:
    return ActionResult(
        {
            "TrafficSources": [
                {"Identifier": arn, "Type": "elbv2", "State": state} for arn, state in attachment_states(self).items()
            ]
        }
    )


FakeAutoScalingGroup.traffic_sources = property(
    lambda self: (
        [{"Identifier": arn, "Type": "elbv2"} for arn in self.target_group_arns]
        + [{"Identifier": name, "Type": "elb"} for name in self.load_balancer_names]
    )
)
