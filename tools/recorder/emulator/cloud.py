"""Access to moto's state, and the means to change its behaviour."""

# mypy: disable-error-code="import-not-found"

import threading
from collections.abc import Callable
from typing import Any

from moto.backends import get_backend
from moto.core import DEFAULT_ACCOUNT_ID

REGION = "us-east-1"

Original = Callable[..., Any]

lock = threading.RLock()  # one API call at a time, so the observer sees whole states


def backend(service: str, region: str = REGION) -> Any:
    return get_backend(service)[DEFAULT_ACCOUNT_ID][region]


def patch(cls: Any) -> Callable[[Original], None]:
    """Replace cls.<function name>; the original is passed in after self."""

    def install(new: Original) -> None:
        old = getattr(cls, new.__name__, None)
        setattr(cls, new.__name__, lambda self, *a, **kw: new(self, old, *a, **kw))

    return install


def running(instance_id: str) -> bool:
    instance = backend("ec2").get_instance_by_id(instance_id)
    return instance is not None and instance.state == "running"


def listeners() -> list[Any]:
    return [listener for lb in backend("elbv2").load_balancers.values() for listener in lb.listeners.values()]


def balancers_using(target_group_arn: str) -> list[str]:
    named_by = backend("elbv2")._get_target_group_arns_from
    return sorted(
        {
            listener.load_balancer_arn
            for listener in listeners()
            for rule in listener.rules.values()
            if any(target_group_arn in named_by(action.data) for action in rule.actions)
        }
    )
