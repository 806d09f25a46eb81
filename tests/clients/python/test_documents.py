"""Both documents, as the server in REFEREE_URL serves them."""

import json
import os
import subprocess
from pathlib import Path

import httpx
import pytest
from openapi_spec_validator import OpenAPIV30SpecValidator, OpenAPIV31SpecValidator

URL = os.environ["REFEREE_URL"]
COMMITTED = json.loads((Path(__file__).parents[3] / "openapi/openapi.json").read_bytes())
UNLIMITED = ["healthz", "readyz", "metrics"]


def test_the_served_document_is_the_committed_one_and_is_valid():
    assert httpx.get(f"{URL}/openapi.json").json() == COMMITTED
    OpenAPIV31SpecValidator(COMMITTED).validate()


def test_the_copy_in_3_0_is_valid_and_openapi_generator_makes_every_operation_of_it(tmp_path):
    document = httpx.get(f"{URL}/openapi-3.0.json")
    OpenAPIV30SpecValidator(document.json()).validate()
    (tmp_path / "api.json").write_bytes(document.content)

    # It validates the document first, and fails on any error in it.
    command = ["openapi-generator-cli", "generate", "-g", "rust", "-i", "api.json", "-o", "client"]
    subprocess.run(command, cwd=tmp_path, check=True)

    source = "".join(path.read_text() for path in (tmp_path / "client/src/apis").iterdir())
    for item in COMMITTED["paths"].values():
        for operation in item.values():
            assert f"pub async fn {operation['operationId']}(" in source


@pytest.mark.parametrize("name", ["openapi.json", "openapi-3.0.json"])
def test_each_passes_redoclys_recommended_rules(tmp_path, name):
    (tmp_path / name).write_bytes(httpx.get(f"{URL}/{name}").content)
    quiet = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    command = ["redocly", "lint", "--extends", "recommended", "--format", "json", name]
    report = subprocess.run(command, cwd=tmp_path, env=os.environ | quiet, stdout=subprocess.PIPE, check=False).stdout

    found = {(problem["ruleId"], problem["location"][0]["pointer"]) for problem in json.loads(report)["problems"]}
    # These take nothing from the caller and have no rate limit, so no 4xx can be listed for them.
    assert found == {("operation-4xx-response", f"#/paths/~1{path}/get/responses") for path in UNLIMITED}
