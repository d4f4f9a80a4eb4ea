"""As much of the Kubernetes API as Terraform needs to hold aws-auth in its state: ConfigMaps."""

from collections.abc import Callable
from typing import Any

import yaml
from flask import Flask, request

Document = dict[str, Any]
_AWS_AUTH = ("kube-system", "aws-auth")


def create_app(node_roles: Callable[[], list[str]]) -> Flask:
    """To be mounted at /api."""
    app = Flask(__name__)
    maps: dict[tuple[str, str], Document] = {}
    collection = "/v1/namespaces/<namespace>/configmaps"

    @app.post(collection)
    def create(namespace: str) -> tuple[Document, int]:
        document = request.get_json(force=True)
        return maps.setdefault((namespace, document["metadata"]["name"]), document), 201

    @app.route(f"{collection}/<name>", methods=["GET", "PATCH", "DELETE"])
    def one(namespace: str, name: str) -> tuple[Document, int]:
        key = (namespace, name)
        if key == _AWS_AUTH and key not in maps and (roles := node_roles()):
            maps[key] = _written_by_eks(roles)
        if key not in maps:
            return _status(status="Failure", reason="NotFound", message=f"{name} not found", code=404), 404
        if request.method == "DELETE":
            del maps[key]
            return _status(status="Success"), 200
        if request.method == "PATCH":
            _apply(maps[key], request.args["fieldManager"], yaml.safe_load(request.data).get("data") or {})
        return maps[key], 200

    return app


def _status(**fields: object) -> Document:
    return {"apiVersion": "v1", "kind": "Status"} | fields


def _written_by_eks(roles: list[str]) -> Document:
    metadata = dict(zip(("namespace", "name"), _AWS_AUTH, strict=True))
    data = {"mapRoles": yaml.safe_dump([{"rolearn": role} for role in roles])}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def _apply(document: Document, manager: str, data: dict[str, str]) -> None:
    """Server-side apply by the only manager. The provider reads back the keys that it is said to own."""
    fields: Document = {"f:data": {f"f:{key}": {} for key in data}}
    document["data"] = data
    document["metadata"]["managedFields"] = [
        {"manager": manager, "operation": "Apply", "fieldsType": "FieldsV1", "fieldsV1": fields}
    ]
