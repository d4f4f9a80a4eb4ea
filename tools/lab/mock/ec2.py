"""What the lab puts into moto's EC2, and reads from it."""

import re
import uuid
from typing import Any
from unittest.mock import patch

from moto.ec2.models import ec2_backends
from moto.ec2.models.amis import Ami
from moto.moto_api._internal import mock_random

from tools.lab.mock.eks import ACCOUNT

_ADOPTED_RANGE = "10.255.0.0/16"


def _backend(region: str) -> Any:
    return ec2_backends[ACCOUNT][region]


def adopt_network(region: str, request: str) -> None:
    """A configuration may name a VPC and subnets that it does not create. They exist from then on."""
    ec2 = _backend(region)
    for vpc in re.findall(r"\bvpc-[0-9a-f]{8,17}\b", request):
        if vpc not in ec2.vpcs:
            with patch("moto.ec2.models.vpcs.random_vpc_id", return_value=vpc):
                ec2.create_vpc(_ADOPTED_RANGE)
    for subnet in re.findall(r"\bsubnet-[0-9a-f]{8,17}\b", request):
        known = [it.id for it in ec2.describe_subnets()]
        if subnet not in known:
            adopted = [it for it in ec2.vpcs.values() if it.cidr_block == _ADOPTED_RANGE]
            home = adopted[0] if adopted else ec2.create_vpc(_ADOPTED_RANGE)
            zone = region + "abc"[len(known) % 3]
            with patch("moto.ec2.models.subnets.random_subnet_id", return_value=subnet):
                ec2.create_subnet(home.id, f"10.255.{len(known)}.0/24", availability_zone=zone)


def create_security_group(region: str, subnets: list[str]) -> tuple[str, str]:
    vpc = _backend(region).get_subnet(subnets[0]).vpc_id
    name = f"eks-cluster-sg-{mock_random.uuid4()}"
    return vpc, _backend(region).create_security_group(name, "EKS", vpc_id=vpc).id


def launch_template_data(region: str, reference: dict[str, str]) -> dict[str, Any]:
    """Of the newest version. Empty for a template that the configuration does not create."""
    template = _backend(region).launch_templates.get(reference.get("id"))
    return dict(template.versions[-1].data) if template else {}


def newest_image(region: str, kubernetes_version: str, system: str) -> str:
    """What SSM gives. For Amazon Linux 2 it is the image that a search by name finds, as on AWS."""
    name = f"amazon-eks-node-{kubernetes_version}-v*"
    return _register(region, name if system == "/amazon-linux-2" else f"{system}-{kubernetes_version}")


def register_eks_images(region: str, query: dict[str, str]) -> None:
    """Old releases and self-managed groups look their image up by a name pattern. Have one that fits."""
    for pattern in query.values():
        if re.search("eks|bottlerocket", pattern, re.IGNORECASE) and pattern.endswith("*"):
            platform = "windows" if "windows" in query.values() else None
            _register(region, pattern, query.get("Owner.1", "amazon"), platform)


def _register(region: str, pattern: str, owner: str = "amazon", platform: str | None = None) -> str:
    image = f"ami-{uuid.uuid5(uuid.NAMESPACE_OID, pattern).hex[:17]}"
    name = pattern.replace("*", "1")
    ec2 = _backend(region)
    ec2.amis[image] = Ami(ec2, image, name=name, owner_id=owner, owner_alias="amazon", platform=platform)
    return image


def untangle_launch_template_tags(region: str) -> None:
    """moto copies a template's own tags into its data, which Terraform would see as drift for ever."""
    for template in _backend(region).launch_templates.values():
        data = template.versions[0].data
        if specifications := data.get("TagSpecifications"):
            specifications[:] = [it for it in specifications if it["ResourceType"] != "launch-template"]
