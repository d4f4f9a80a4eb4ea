"""Uploads for the tests of the site, made from the entries."""

import zipfile
from io import BytesIO

from kb import catalogue
from scanner.samples import SAMPLES

CASCADE = "module-depends-on-cascade"
STRIPPED_ROLE = "iam-attachment-create-before-destroy"
SECRET = "hunter2-do-not-keep"


def repository(example="bad", extra=None):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, text in (catalogue.get(CASCADE).example(example) | (extra or {})).items():
            packed.writestr(name, text)
    return archive.getvalue()


def sample_text(key):
    (text,) = SAMPLES[key].files().values()
    return text


def slugs_in(report):
    return {finding["pitfall"] for finding in report["findings"]}
