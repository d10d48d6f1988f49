"""Installs packages from conda-forge into a folder, on a machine that has no micromamba, mamba or conda.

Usage: conda_install.py FOLDER PACKAGE...
"""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def create(folder: Path, packages: list[str]) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, folder, execute_link_scripts=False, show_progress=False)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    asyncio.run(create(Path(sys.argv[1]).absolute(), sys.argv[2:]))
