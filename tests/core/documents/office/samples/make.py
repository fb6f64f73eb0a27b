"""Generate roman.docx and roman.odt from roman.fodt with LibreOffice."""

import subprocess
from pathlib import Path

if __name__ == "__main__":
    for suffix in ("docx", "odt"):
        command = ["soffice", "--headless", "--convert-to", suffix, "roman.fodt"]
        subprocess.run(command, cwd=Path(__file__).parent, check=True)
