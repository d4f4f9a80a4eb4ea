"""One endpoint for all of AWS: moto, with the lab's own EKS and a log of policy attachments in front."""

import json
import re
import threading
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from moto.iam.models import iam_backends
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug import Request, Response
from werkzeug.test import EnvironBuilder

from tools.lab.checks import PolicyCall
from tools.lab.mock import ec2, eks
from tools.lab.scenario import Conditions

_SIGNED_FOR = re.compile(r"Credential=[^/]*/\d+/([^/]+)/([^/]+)/")
_RELEASE_PARAMETER = re.compile(
    r"/aws/service/(?:eks/optimized-ami/|bottlerocket/aws-k8s-)(?P<version>[\d.]+)(?P<system>.*)"
    r"/(?:recommended|latest)/(?P<kind>release_version|image_version|image_id)"
)
_REFUSAL = "refused by the lab, to interrupt this apply"


class MockAws:
    def __init__(self) -> None:
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._eks = eks.Eks(ec2.create_security_group, ec2.launch_template_data)
        self._lock = threading.Lock()
        self.begin_step(Conditions())

    def begin_step(self, conditions: Conditions) -> None:
        self._conditions = self._eks.conditions = conditions
        self.policy_calls: list[PolicyCall] = []

    def policies(self) -> dict[str, list[str]]:
        """The names of the managed policies that each role has now."""
        return {
            role.name: sorted(policy.name for policy in role.managed_policies.values())
            for role in iam_backends[eks.ACCOUNT]["aws"].roles.values()
        }

    def node_roles(self) -> list[str]:
        return self._eks.node_roles()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        request.get_data()  # Cached now, so that moto can have the body after the form is read.
        with self._lock:
            response = self._answer(request)
        return response(environ, start_response)

    def _answer(self, request: Request) -> Response:
        signed = _SIGNED_FOR.search(request.headers.get("Authorization", ""))
        region, service = signed.groups() if signed else ("", "")
        if service in ("ec2", "eks", "autoscaling"):
            ec2.adopt_network(region, request.get_data(as_text=True))
        if service == "eks":
            return self._answer_eks(request, region)
        if service == "ssm" and (parameter := _RELEASE_PARAMETER.search(request.get_data(as_text=True))):
            value = self._newest(region, **parameter.groupdict())
            return _json({"Parameter": {"Name": parameter[0], "Type": "String", "Value": value}})
        action = request.form.get("Action", "")
        if action and action == self._conditions.refuse:
            return _xml_error("AccessDenied", _REFUSAL, 403)
        if action == "StartInstanceRefresh":  # moto has none, and the provider does not wait for it.
            return Response(f"<{action}Response><{action}Result/></{action}Response>")
        if action in ("AttachRolePolicy", "DetachRolePolicy"):
            policy = request.form["PolicyArn"].rpartition("/")[2]
            self.policy_calls.append(PolicyCall(action, request.form["RoleName"], policy))
        if action == "DescribeImages":
            ec2.register_eks_images(region, request.form.to_dict())
        response = self._ask_moto(request)
        if action == "CreateLaunchTemplate":
            ec2.untangle_launch_template_tags(region)
        return response

    def _newest(self, region: str, version: str, system: str, kind: str) -> str:
        if kind != "image_id":
            return eks.release_version(version)
        return self._conditions.newest_image or ec2.newest_image(region, version, system)

    def _answer_eks(self, request: Request, region: str) -> Response:
        try:
            if self._eks.operation(request) == self._conditions.refuse:
                return _json({"message": _REFUSAL}, 403, "AccessDeniedException")
            return _json(self._eks.answer(request, region))
        except eks.NotFoundError as error:
            return _json({"message": str(error)}, 404, "ResourceNotFoundException")
        except Exception as error:  # A 500 would have the provider retry for many minutes.
            return _json({"message": repr(error)}, 400, "NotInTheMock")

    def _ask_moto(self, request: Request) -> Response:
        replay = EnvironBuilder(
            request.path,
            request.host_url,
            request.query_string.decode(),
            request.method,
            headers=list(request.headers),
            data=request.get_data(),
        )
        try:
            return Response.from_app(self._moto, replay.get_environ(), buffered=True)
        except NotImplementedError as error:  # As for EKS, not a 500.
            return _xml_error("NotInTheMock", str(error), 400)


def _xml_error(code: str, message: str, status: int) -> Response:
    error = f"<Error><Code>{code}</Code><Message>{message}</Message></Error>"
    return Response(f"<ErrorResponse>{error}</ErrorResponse>", status=status)


def _json(document: dict[str, Any], status: int = 200, error: str | None = None) -> Response:
    headers = {"X-Amzn-Errortype": error} if error else {}
    return Response(json.dumps(document), status, headers, mimetype="application/json")
