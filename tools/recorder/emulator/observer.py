"""Samples the entry points after every mutating call, and writes what becomes observed.json."""

import threading
import time
from typing import Any

from . import cloud
from .autoscaling import SETTLE_SECONDS, in_flight
from .entry_points import entry_points
from .targets import WARMUP_SECONDS, checked_since

ABSENT = {"live": 0, "healthy": 0, "via": [], "absent": True}


class Observer:
    def __init__(self) -> None:
        for key in checked_since:  # whatever ran before has long been warm and settled
            checked_since[key] = 0
        in_flight.clear()
        self.start = time.time()
        self.calls: list[dict[str, Any]] = []
        self.changes: list[dict[str, Any]] = []
        self.before = entry_points()
        self.last: dict[str, Any] = {k: v for k, v in self.before.items() if v["live"]}
        self.stopped = threading.Event()
        threading.Thread(target=self.tick, daemon=True).start()

    def now(self) -> float:
        return round(time.time() - self.start, 2)

    def tick(self) -> None:
        while not self.stopped.wait(0.5):
            with cloud.lock:
                self.sample("health check")

    def call(self, action: str, subject: str, error: str | None) -> None:
        rejected = {"rejected": error} if error else {}
        self.calls.append({"t": self.now(), "call": action, "subject": subject, **rejected})
        self.sample(f"{action} {subject}".strip())

    def sample(self, cause: str) -> None:
        current: dict[str, Any] = entry_points()
        for key, previous in self.last.items():
            state = current.get(key, ABSENT)
            if state != previous:
                self.last[key] = state
                self.changes.append(
                    {"t": self.now(), "after": cause, "entry": key, "serving": state["live"] > 0, **state}
                )

    def report(self) -> dict[str, Any]:
        self.stopped.set()
        self.sample("end of apply")
        groups = cloud.backend("elbv2").target_groups
        summary = {}
        for key, last in self.last.items():
            mine = [c for c in self.changes if c["entry"] == key]
            summary[key] = {
                "lost_all_backends": any(not c["live"] for c in mine),
                "only_unhealthy_backends": any(c["live"] and not c["healthy"] for c in mine),
                "serving_at_end": last["live"] > 0,
            }
        return {
            "summary": summary,
            "before": self.before,
            "changes": self.changes,
            "after": entry_points(),
            "dangling_target_groups": {
                g.name: missing
                for g in cloud.backend("autoscaling").autoscaling_groups.values()
                if (missing := [a for a in g.target_group_arns if a not in groups])
            },
            "sticky_target_groups": [
                g.name for g in groups.values() if str(g.attributes["stickiness.enabled"]).lower() == "true"
            ],
            "calls": self.calls,
            "emulated": {"warmup_seconds": WARMUP_SECONDS, "settle_seconds": SETTLE_SECONDS},
        }
