"""The pinned source packages, and how to fetch them."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Package:
    """One exact release of a Debian or Python package."""

    manager: Literal["apt", "pip"]
    name: str
    version: str
    sha256: str

    def unpack(self, cache: Path, target: Path) -> None:
        """Unpack into `target`, downloading first unless `cache` has the archive."""
        archive = cache / f"{self.name}.{'deb' if self.manager == 'apt' else 'whl'}"
        if not archive.exists():
            self._download(archive)
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        if digest != self.sha256:
            sys.exit(f"{archive}: SHA-256 is {digest}, expected {self.sha256}")
        if self.manager == "apt":
            subprocess.run(["dpkg-deb", "--extract", archive, target], check=True)
        else:
            with zipfile.ZipFile(archive) as wheel:
                wheel.extractall(target)

    def _download(self, archive: Path) -> None:
        if self.manager == "apt":
            command = ["apt-get", "download", f"{self.name}={self.version}"]
        else:
            command = [sys.executable, "-m", "pip", "download", "--no-deps"]
            command += ["--only-binary=:all:", f"{self.name}=={self.version}"]
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(command, cwd=scratch, check=True)
            (downloaded,) = Path(scratch).iterdir()
            shutil.move(downloaded, archive)


HUNSPELL_UK = Package(
    "apt",
    "hunspell-uk",
    "1:7.5.0-1",
    "8191ea5162b30f7ce5ad1bedd618590d1a8094bffeffb9745fd2035b6631a14a",
)
HUNSPELL_RU = Package(
    "apt",
    "hunspell-ru",
    "1:7.5.0-1",
    "ef3f0a54a8e52682be80932e414b97d7d268d4a33dfcb5b27b46142b5d84cfe3",
)
OPENCORPORA = Package(
    "pip",
    "pymorphy3-dicts-ru",
    "2.4.417150.4580142",
    "718bac64c73c10c16073a199402657283d9b64c04188b694f6d3e9b0d85440f4",
)
WORDNET = Package(
    "apt",
    "wordnet-base",
    "1:3.0-37",
    "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
)
SCOWL = Package(
    "apt",
    "scowl",
    "2020.12.07-2",
    "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
)
