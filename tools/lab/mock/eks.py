"""The EKS API as a store of documents. moto lacks access entries, add-ons, Pod Identity and updates.

It remembers what it is told and validates nothing, so it is evidence of what Terraform does, never of
what EKS accepts.
"""

import base64
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import botocore.session
from moto.moto_api._internal import mock_random
from werkzeug import Request
from werkzeug.routing import Map, Rule

from tools.lab.scenario import Conditions

Document = dict[str, Any]
ACCOUNT = "123456789012"
ISSUER_HOST = "localhost"
KUBERNETES_VERSION = "1.33"
_ADDON_VERSION, _NEWER_ADDON_VERSION = "v1.0.0-eksbuild.1", "v1.1.0-eksbuild.1"
_SERVICE_RANGES = {
    "ipv4": {"serviceIpv4Cidr": "172.20.0.0/16"},
    "ipv6": {"serviceIpv6Cidr": "fd12:3456:789a::/108"},
}

# Each kind of object, with the parameter that names one within its cluster.
_NAMED_BY = {
    "Cluster": "name",
    "Nodegroup": "nodegroupName",
    "Addon": "addonName",
    "FargateProfile": "fargateProfileName",
    "AccessEntry": "principalArn",
    "PodIdentityAssociation": "associationId",
}
_CRUD = re.compile(rf"(Create|Describe|Update|Delete)({'|'.join(_NAMED_BY)})(?:Config|Version)?")


class NotFoundError(LookupError):
    pass


def _routes() -> Map:
    model = botocore.session.get_session().get_service_model("eks")
    rules = []
    for name in model.operation_names:
        operation = model.operation_model(name)
        path = operation.http["requestUri"]
        for member, shape in operation.input_shape.members.items():
            placeholder = shape.serialization.get("name", member)
            converter = "path:" if member.endswith("Arn") else ""
            path = path.replace(f"{{{placeholder}}}", f"<{converter}{member}>")
        rules.append(Rule(path, endpoint=name, methods=[operation.http["method"]]))
    return Map(rules)


@dataclass
class Eks:
    create_security_group: Callable[[str, list[str]], tuple[str, str]]
    """From a cluster's region and subnets to its VPC and primary group, which the module tags in EC2."""
    launch_template_data: Callable[[str, Document], Document]
    conditions: Conditions = field(default_factory=Conditions)
    _routes: Map = field(default_factory=_routes)
    _objects: dict[tuple[str, str, str], Document] = field(default_factory=dict)
    _policies: dict[tuple[str, str], dict[str, Document]] = field(default_factory=dict)
    _updates: dict[str, Document] = field(default_factory=dict)

    def node_roles(self) -> list[str]:
        """The roles that EKS itself writes into aws-auth."""
        roles = (it.get("nodeRole") or it.get("podExecutionRoleArn") for it in self._objects.values())
        return sorted(set(filter(None, roles)))

    def operation(self, request: Request) -> str:
        return str(self._routes.bind("").match(request.path, request.method)[0])

    def answer(self, request: Request, region: str) -> Document:
        operation, in_path = self._routes.bind("").match(request.path, request.method)
        given = {**request.args, **(request.get_json(force=True, silent=True) or {}), **in_path}
        given.pop("clientRequestToken", None)
        if crud := _CRUD.fullmatch(operation):
            return self._crud(crud[1], crud[2], given, region)
        if operation in ("TagResource", "UntagResource"):
            [tags] = (it["tags"] for it in self._objects.values() if it["arn"] == given["resourceArn"])
            tags.update(given.get("tags", {}))
            for key in request.args.getlist("tagKeys"):
                del tags[key]
            return {}
        if "AccessPolic" in operation:
            return self._access_policies(operation, given)
        if "IdentityProviderConfig" in operation:
            return self._identity_providers(operation, given, region)
        return self._look_up(operation, given)

    def _crud(self, verb: str, kind: str, given: Document, region: str) -> Document:
        name: str = given.setdefault(_NAMED_BY[kind], f"a-{mock_random.uuid4().hex[:17]}")
        key = (kind, given.get("clusterName", name), name)
        if kind == "Addon" and "podIdentityAssociations" in given:
            given["podIdentityAssociations"] = self._associate(given, region)
        if verb == "Create":
            self._objects[key] = self._new(kind, given, region)
        if key not in self._objects:
            raise NotFoundError(f"No {kind} found for name: {name}.")
        stored = self._objects[key]
        member = _member(kind)
        if verb == "Delete":
            del self._objects[key]
        if verb == "Update":
            _merge(stored, given)
            update_id = str(mock_random.uuid4())
            self._updates[update_id] = {"id": update_id, "readyAt": self._ready_at(kind)}
            return {"update": self._updates[update_id], member: stored}
        return {member: stored | {"status": "ACTIVE" if time.time() >= stored["readyAt"] else "CREATING"}}

    def _associate(self, addon: Document, region: str) -> list[str]:
        """An add-on is given its associations whole, and reports their ARNs."""
        place = {"clusterName": addon["clusterName"], "namespace": "kube-system"}
        return [
            self._crud("Create", "PodIdentityAssociation", it | place, region)["association"]["arn"]
            for it in addon["podIdentityAssociations"]
        ]

    def _ready_at(self, kind: str) -> float:
        return time.time() + (self.conditions.addon_seconds if kind == "Addon" else 0)

    def _new(self, kind: str, given: Document, region: str) -> Document:
        path = "/".join(filter(None, (kind.lower(), given.get("clusterName"), given[_NAMED_BY[kind]])))
        arn = f"arn:aws:eks:{region}:{ACCOUNT}:{path}"
        now = int(time.time())
        document = {"arn": arn, f"{_member(kind)}Arn": arn, "createdAt": now, "modifiedAt": now, "tags": {}}
        _merge(document, self._defaults(kind, given, region))
        _merge(document, given)
        return document | {"readyAt": self._ready_at(kind)}

    def _defaults(self, kind: str, given: Document, region: str) -> Document:
        if kind == "Cluster":
            name = given["name"]
            family = given.get("kubernetesNetworkConfig", {}).get("ipFamily", "ipv4")
            vpc, group = self.create_security_group(region, given["resourcesVpcConfig"]["subnetIds"])
            return {
                "version": KUBERNETES_VERSION,
                "platformVersion": "eks.1",
                "endpoint": f"https://{name}.eks.invalid",
                "certificateAuthority": {"data": base64.b64encode(b"mock").decode()},
                "identity": {
                    "oidc": {"issuer": f"https://{self.conditions.issuer_host or ISSUER_HOST}/id/{name}"}
                },
                "resourcesVpcConfig": {"vpcId": vpc, "clusterSecurityGroupId": group},
                "kubernetesNetworkConfig": {"ipFamily": family} | _SERVICE_RANGES[family],
                "upgradePolicy": {"supportType": "EXTENDED"},
                "accessConfig": {"authenticationMode": "CONFIG_MAP"},
            }
        if kind == "Nodegroup":
            return self._node_group_defaults(given, region)
        if kind == "AccessEntry":
            return {"type": "STANDARD", "username": given["principalArn"]}
        return {"addonVersion": _ADDON_VERSION} if kind == "Addon" else {}

    def _node_group_defaults(self, given: Document, region: str) -> Document:
        cluster = self._objects.get(("Cluster", given["clusterName"], given["clusterName"]), {})
        version = given.get("version") or cluster.get("version", KUBERNETES_VERSION)
        template = (
            self.launch_template_data(region, given["launchTemplate"]) if "launchTemplate" in given else {}
        )
        defaults: Document = {
            "version": version,
            "releaseVersion": release_version(version, newest=not self.conditions.aged),
            "amiType": "AL2_x86_64" if int(version.split(".")[1]) < 30 else "AL2023_x86_64_STANDARD",
            "capacityType": "ON_DEMAND",
            "updateConfig": {} if "updateConfig" in given else {"maxUnavailable": 1},
            "resources": {"autoScalingGroups": [{"name": f"eks-{given['nodegroupName']}"}]},
        }
        if template.get("ImageId"):
            defaults |= {"amiType": "CUSTOM", "releaseVersion": template["ImageId"]}
        if not template.get("InstanceType"):
            defaults["instanceTypes"] = ["t3.medium"]
        return defaults if template else defaults | {"diskSize": 20}

    def _identity_providers(self, operation: str, given: Document, region: str) -> Document:
        oidc = given.get("oidc", {})
        name = oidc.get("identityProviderConfigName") or given["identityProviderConfig"]["name"]
        key = ("IdentityProviderConfig", given["clusterName"], name)
        if oidc:
            arn = f"arn:aws:eks:{region}:{ACCOUNT}:identityproviderconfig/{given['clusterName']}/oidc/{name}"
            about = {"arn": arn, "identityProviderConfigArn": arn, "status": "ACTIVE"}
            self._objects[key] = (
                oidc | about | {"clusterName": given["clusterName"], "tags": given.get("tags", {})}
            )
        if key not in self._objects:
            raise NotFoundError(f"No identity provider found for name: {name}.")
        stored = self._objects.pop(key) if operation.startswith("Disassociate") else self._objects[key]
        return {"identityProviderConfig": {"oidc": stored}}

    def _access_policies(self, operation: str, given: Document) -> Document:
        policies = self._policies.setdefault((given["clusterName"], given["principalArn"]), {})
        if operation == "AssociateAccessPolicy":
            policies[given["policyArn"]] = given | dict.fromkeys(("associatedAt", "modifiedAt"), 0)
        elif operation == "DisassociateAccessPolicy":
            policies.pop(given["policyArn"], None)
        return {"associatedAccessPolicies": list(policies.values())}

    def _look_up(self, operation: str, given: Document) -> Document:
        if operation == "DescribeUpdate":
            update = self._updates[given["updateId"]]
            done = time.time() >= update["readyAt"]
            return {"update": update | {"status": "Successful" if done else "InProgress"}}
        if operation == "DescribeAddonVersions":
            offered = [
                {"addonVersion": it, "compatibilities": [{"defaultVersion": it == _ADDON_VERSION}]}
                for it in ([_NEWER_ADDON_VERSION] if self.conditions.aged else []) + [_ADDON_VERSION]
            ]
            return {"addons": [{"addonName": given["addonName"], "addonVersions": offered}]}
        if operation == "DescribeClusterVersions":
            return {"clusterVersions": [{"clusterVersion": KUBERNETES_VERSION, "defaultVersion": True}]}
        raise NotImplementedError(f"The lab's EKS has no {operation}.")


def release_version(kubernetes_version: str, *, newest: bool = True) -> str:
    return f"{kubernetes_version}.0-{'20250101' if newest else '20240601'}"


def _member(kind: str) -> str:
    """What the API calls this kind of object in a response."""
    return "association" if kind == "PodIdentityAssociation" else kind[0].lower() + kind[1:]


def _merge(target: Document, changes: Document) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            _merge(target[key], value)
        else:
            target[key] = value
