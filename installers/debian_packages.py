"""Find the Debian packages that provide the build machine's shared libraries."""

import os
import subprocess
from collections.abc import Iterable


def find_providing_packages(library_names: Iterable[str]) -> list[str]:
    """Return the sorted names of the packages that provide `library_names`.

    dpkg-query fails, and names the library, if no package provides one of them.
    """
    patterns = [f"*-linux-gnu/{name}" for name in library_names]
    if not patterns:
        return []
    output = subprocess.check_output(
        ["dpkg-query", "--search", *patterns], text=True, env=os.environ | {"LC_ALL": "C"}
    )
    # Ubuntu 24.04 and graphics drivers divert some libraries, which adds lines that name no owner.
    package_lines = (line for line in output.splitlines() if "diversion " not in line)
    return sorted({line.partition(":")[0] for line in package_lines})
