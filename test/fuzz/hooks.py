"""Fits each generated request to the service that run.mjs has started."""

import json
import os
import zlib
from typing import Any

import schemathesis

STAGE = json.loads(os.environ["FUZZ_STAGE"])

schemathesis.serializer.alias("application/x-ndjson", "text/plain")


def dice(value: object) -> int:
    """The same for the same value, so that a seed repeats its run."""
    return zlib.crc32(ascii(value).encode())


def fitted(value: Any, name: str = "") -> Any:
    """Every address becomes the mock's, and most users become the one who has records."""
    if isinstance(value, dict):
        return {key: fitted(inner, key) for key, inner in value.items()}
    if name in ("url", "jwks_url") and isinstance(value, str) and ":" in value:
        return STAGE["mock"]
    if name in ("user_id", "user") and isinstance(value, str) and dice(value) % 4:
        return STAGE["user"]
    return value


def fit_ids(case: schemathesis.Case) -> None:
    """Most ids become those of records that exist, and none is the run's own tenant, key or member."""
    segments = case.path.split("/")
    for name, value in (case.path_parameters or {}).items():
        known = STAGE["ids"].get(segments[segments.index(f"{{{name}}}") - 1])
        if str(value).lower() in STAGE["protected"]:
            case.path_parameters[name] = "00000000-0000-0000-0000-000000000000"
        elif known and value not in known and dice(value) % 4:
            case.path_parameters[name] = known[dice(value) // 4 % len(known)]


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, Any]) -> None:
    case.body, case.query = fitted(case.body), fitted(case.query)
    fit_ids(case)
    role = "operator" if case.path.startswith("/v1/admin/") else "member" if case.path == "/mcp" else "admin"
    case.headers["Authorization"] = f"Bearer {STAGE['keys'][role]}"
    if case.path == "/mcp":
        case.headers["Accept"] = "application/json, text/event-stream"
