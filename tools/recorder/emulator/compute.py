"""What moto lacks for ECS deployments and instance updates."""

# mypy: disable-error-code="import-not-found"

from typing import Any

from moto.core.responses import ActionResult
from moto.ec2.responses import instances
from moto.ec2.utils import parse_user_data
from moto.ecs.responses import EC2ContainerServiceResponse

from .cloud import Original, backend, patch
from .targets import healthy


def parse_user_data_once(value: Any) -> Any:
    """ModifyInstanceAttribute's user data arrives as bytes that moto has decoded already."""
    return None if isinstance(value, bytes) else parse_user_data(value)


instances.parse_user_data = parse_user_data_once


@patch(EC2ContainerServiceResponse)
def list_service_deployments(self: Any, old: Original) -> Any:
    service = backend("ecs")._get_service(self._get_param("cluster"), self._get_param("service"))
    brief = {"serviceDeploymentArn": service.arn, "targetServiceRevisionArn": service.deployments[0]["id"]}
    return ActionResult({"serviceDeployments": [brief]})


@patch(EC2ContainerServiceResponse)
def describe_service_deployments(self: Any, old: Original) -> Any:
    """A deployment has succeeded once the service is healthy in all its target groups."""
    (arn,) = self._get_param("serviceDeploymentArns")
    service = next(service for service in backend("ecs").services.values() if service.arn == arn)
    ready = all(healthy(lb["targetGroupArn"], f"ecs:{service.name}") for lb in service.load_balancers)
    deployment = {"serviceDeploymentArn": arn, "status": "SUCCESSFUL" if ready else "IN_PROGRESS"}
    return ActionResult({"serviceDeployments": [deployment]})
