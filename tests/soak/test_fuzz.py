"""Coverage-guided fuzzing of our parsers, each for FUZZ_SECONDS. A failing input is saved and named."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.guards.fuzzing import TARGETS

SECONDS = int(os.environ.get("FUZZ_SECONDS", "30"))
_FUZZER = """
import sys, atheris
from pathlib import Path
others = ["rules", "reports", "upgrade", "config/hcl", "config/evaluation"]  # they would only slow it down
files = [file for name in others for file in Path("scanner/engine", name).rglob("*.py")]
left_out = [".".join(file.with_suffix("").parts) for file in files]
with atheris.instrument_imports(include=["scanner", "kb", "zipfile", "tarfile"], exclude=left_out):
    from tests.guards.fuzzing import TARGETS
    check, seeds = TARGETS[sys.argv.pop(1)]
    for seed in seeds:  # so that what is imported on demand is instrumented too
        check(seed)
atheris.Setup(sys.argv, check)
atheris.Fuzz()
"""


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_crashes_or_hangs(tmp_path, name):
    pytest.importorskip("atheris")
    for number, seed in enumerate(TARGETS[name].seeds):
        (tmp_path / str(number)).write_bytes(seed)
    flags = [
        f"-max_total_time={SECONDS}",
        "-timeout=20",
        "-rss_limit_mb=1024",
        f"-artifact_prefix={tmp_path}/",
    ]
    command = [sys.executable, "-c", _FUZZER, name, tmp_path, *flags]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    output = (result.stderr[-2000:] + result.stdout[-4000:]).decode(errors="replace")
    assert result.returncode == 0, output
    print(name, re.search(r"Done \d+ runs", output)[0])
