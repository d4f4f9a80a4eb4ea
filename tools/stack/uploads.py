import zipfile
from io import BytesIO

from kb import catalogue


def monorepo(roots: int) -> bytes:
    """A zip whose scan takes time in proportion to `roots`. No two are alike, and each has a pitfall."""
    example = "\n".join(catalogue.get("module-depends-on-cascade").example("bad").values())
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for number in range(roots):
            packed.writestr(f"root-{number}/main.tf", example.replace('"shop"', f'"shop-{number}"'))
    return archive.getvalue()
