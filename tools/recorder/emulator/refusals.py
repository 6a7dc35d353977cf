"""Calls that AWS refuses and moto accepts."""

# mypy: disable-error-code="import-not-found"

from typing import Any

from moto.acm.exceptions import ACMException
from moto.acm.models import AWSCertificateManagerBackend
from moto.ec2.exceptions import DependencyViolationError
from moto.ec2.models.security_groups import SecurityGroupBackend
from moto.ecs.exceptions import InvalidParameterException
from moto.ecs.models import EC2ContainerServiceBackend
from moto.elbv2.exceptions import DuplicateListenerError, ELBClientError
from moto.elbv2.models import ELBv2Backend, FakeAction

from .cloud import Original, backend, balancers_using, listeners, patch


@patch(ELBv2Backend)
def create_listener(self: Any, old: Original, **new: Any) -> Any:
    """One listener per port, where repeating identical settings returns it; one balancer per target group."""
    balancer, actions = new["load_balancer_arn"], new["actions"]
    for other in listeners():
        if other.load_balancer_arn == balancer and int(other.port) == int(new["port"]):
            wanted = (new["protocol"], new["certificate"], [FakeAction(a).data for a in actions])
            if wanted == (other.protocol, other.certificate, [a.data for a in other.default_actions]):
                return other
            raise DuplicateListenerError()
    for arn in (arn for action in actions for arn in self._get_target_group_arns_from(action)):
        if set(balancers_using(arn)) - {balancer}:
            raise ELBClientError("TargetGroupAssociationLimit", f"{arn} is associated with another load balancer")
    return old(self, **new)


@patch(AWSCertificateManagerBackend)
def delete_certificate(self: Any, old: Original, arn: str) -> None:
    if any(arn in listener.certificates for listener in listeners()):
        raise ACMException("ResourceInUseException", f"Certificate {arn} is in use.")
    old(self, arn)


@patch(SecurityGroupBackend)
def _delete_security_group(self: Any, old: Original, vpc_id: str, group_id: str) -> None:
    held = [group for lb in backend("elbv2").load_balancers.values() for group in lb.security_groups]
    held += [group.id for i in self.all_instances() if i.state != "terminated" for group in i.dynamic_group_list]
    if group_id in held:
        raise DependencyViolationError(f"resource {group_id} has a dependent object")
    old(self, vpc_id, group_id)


@patch(EC2ContainerServiceBackend)
def create_service(self: Any, old: Original, cluster: str, name: str, *args: Any, **kw: Any) -> Any:
    existing = self.services.get(f"{self._get_cluster(cluster).name}:{name}")
    if existing and existing.status == "ACTIVE":
        raise InvalidParameterException("Creation of service was not idempotent.")
    _desired_count, _task_definition, load_balancers, *_ = args
    for arn in filter(None, (lb.get("targetGroupArn") for lb in load_balancers or [])):
        if not balancers_using(arn):
            raise InvalidParameterException(f"The target group {arn} does not have an associated load balancer.")
    return old(self, cluster, name, *args, **kw)
