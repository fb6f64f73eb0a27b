"""Start LibreOffice with a temporary profile, and drive Writer."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile, is_zipfile

from lxml import etree

SYSTEM_PYTHON = "/usr/bin/python3"
TIMEOUT_SECONDS = 120
_DRIVER_PATH = Path(__file__).with_name("uno_driver.py")
_NAMESPACES = {
    **{
        prefix: f"urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"
        for prefix in ("office", "text", "style", "table")
    },
    "draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0",
    "fo": "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0",
    "svg": "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xlink": "http://www.w3.org/1999/xlink",
}
_MARKUP_TEMPLATES = {
    "s": " ",
    "note": "^",
    "annotation": "(",
    "annotation-end": "©)",
    "bookmark-start": "⟦",
    "bookmark-end": "⟧",
    "a": "<…>",
    "meta": "…",
    "variable-set": "«…»",
    "change-start": "{+",
    "change-end": "+}",
}
_DOCUMENT_TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3"
    office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:default-style style:family="paragraph">
  <style:text-properties fo:language="fr" fo:country="FR"/></style:default-style></office:styles>
<office:automatic-styles>
  <style:style style:name="italic" style:family="text">
    <style:text-properties fo:font-style="italic"/></style:style>
  <style:style style:name="bold" style:family="text">
    <style:text-properties fo:font-weight="bold"/></style:style>
  <style:style style:name="english" style:family="text">
    <style:text-properties fo:language="en" fo:country="GB"/></style:style>
  <style:style style:name="frame" style:family="graphic" style:parent-style-name="Frame"/>
</office:automatic-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def is_installed():
    """Return whether LibreOffice and the system Python's `uno` module are installed."""
    if not shutil.which("soffice") or not Path(SYSTEM_PYTHON).exists():
        return False
    return subprocess.run([SYSTEM_PYTHON, "-I", "-c", "import uno"]).returncode == 0


def write_document(path, body):
    """Write a French flat ODT file whose text is the XML `body`."""
    namespaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in _NAMESPACES.items())
    path.write_text(_DOCUMENT_TEMPLATE.format(namespaces=namespaces, body=body), "utf-8")


def read_markup(path):
    """Return the body of a saved ODT or flat ODT file in a compact notation, a paragraph a line.

    Italics are *…*, bold is **…**, and tracked changes are {+…+} and {-…-}. A note call is ^, a
    comment's range (…©), a bookmark ⟦…⟧, a link <…> and a field «…».
    """
    content = ZipFile(path).read("content.xml") if is_zipfile(path) else path.read_bytes()
    root = etree.fromstring(content)

    def select(node, expression, **variables):
        return node.xpath(expression, namespaces=_NAMESPACES, **variables)

    def format_children(element):
        parts = (format_element(child) + (child.tail or "") for child in element)
        return (element.text or "") + "".join(parts)

    def format_element(element):
        name = etree.QName(element).localname
        if name == "span":
            style = "//style:style[@style:name=$name]/style:text-properties/@*"
            values = select(root, style, name=select(element, "string(@text:style-name)"))
            marker = "*" * (("italic" in values) + 2 * ("bold" in values))
            return marker + format_children(element) + marker
        if name == "change":
            region = "string(//text:changed-region[@text:id=$id]//text:p)"
            return "{-" + select(root, region, id=select(element, "string(@text:change-id)")) + "-}"
        return _MARKUP_TEMPLATES.get(name, "").replace("…", format_children(element))

    paragraphs = select(root, "//office:text//text:p[not(ancestor::text:tracked-changes)]")
    return "\n".join(format_children(paragraph).strip() for paragraph in paragraphs)


def wait_until(condition):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out after {TIMEOUT_SECONDS} s."
        time.sleep(0.05)
    return result


class WriterSession:
    """A proxy for the methods of `uno_driver.WriterDriver`."""

    def __init__(self, driver_process):
        self._driver_process = driver_process

    def __getattr__(self, method_name):
        def call_driver(*arguments):
            request = json.dumps([method_name, arguments], default=str)
            print(request, file=self._driver_process.stdin, flush=True)
            reply = json.loads(self._driver_process.stdout.readline())
            assert "error" not in reply, reply["error"]
            return reply["result"]

        return call_driver

    def wait_for_menu(self):
        """Open the context menu until the engine has replied; return its URLs by item text."""

        def read_menu():
            items = self.open_menu()
            is_pending = items and any(
                word in items[0][0] for word in ("loading", "searching", "restarting")
            )
            return None if is_pending else [items]

        return {text.strip(): url for text, url in wait_until(read_menu)[0]}


@contextmanager
def run_writer(profile_directory, environment, options=("--headless",)):
    """Start LibreOffice with the profile in `profile_directory`, and yield a `WriterSession`."""
    # LibreOffice embeds the system's Python, and locates its library through PATH.
    environment = environment | {"PATH": os.defpath, "LANG": "C.UTF-8"}
    # The installed extension must not be shadowed by its sources.
    environment.pop("PYTHONPATH", None)
    profile_option = f"-env:UserInstallation={profile_directory.as_uri()}"
    pipe_name = f"motjuste-{uuid4().hex}"
    office_command = [shutil.which("soffice"), profile_option, "--norestore", "--nologo", *options]
    office_command += ["--nodefault", f"--accept=pipe,name={pipe_name};urp;"]
    driver_command = [SYSTEM_PYTHON, "-I", _DRIVER_PATH, pipe_name]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(office_command, env=environment, start_new_session=True) as office,
        subprocess.Popen(driver_command, **pipes) as driver_process,
    ):
        try:
            yield WriterSession(driver_process)
        finally:
            driver_process.kill()
            with suppress(ProcessLookupError):
                os.killpg(office.pid, signal.SIGKILL)
