"""Generates a Python and a TypeScript client from the published schema, and runs both.

uv run python -m tests.generated_clients      needs uv, and Node 20.19 or later
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.serving import OWNER_KEY, running_server

HERE = Path(__file__).parent
SCHEMA = HERE.parents[1] / "openapi" / "openapi.json"
# In an environment of its own, since it wants an older httpx than the project's.
WITH_GENERATOR = ["uv", "run", "--isolated", "--no-project", "--with=openapi-python-client==0.29.1"]

with tempfile.TemporaryDirectory() as scratch, running_server(scratch) as server:
    folder = Path(shutil.copytree(HERE, Path(scratch) / "clients"))
    shutil.copy(SCHEMA, folder)
    environment = os.environ | {"URL": server.url, "KEY": OWNER_KEY}

    def run(*command, within="."):
        subprocess.run(command, cwd=folder / within, env=environment, check=True)

    options = ["--path=openapi.json", "--meta=none", "--output-path=generated"]
    with (folder / "generator.log").open("w") as log:
        generator = [*WITH_GENERATOR, "openapi-python-client", "generate", *options]
        subprocess.run(generator, cwd=folder, stdout=log, stderr=log, check=True)
    run(*WITH_GENERATOR, "python", "calls.py")
    run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline", within="typescript")
    run("npm", "run", "--silent", "check", within="typescript")
