"""Run an installed motjuste in the environment of a new user who has no Python."""

import os
import subprocess
import sys

_WINDOWS_VARIABLES = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "USERNAME", "PROCESSOR_ARCHITECTURE")


class InstalledProduct:
    """An installation with an isolated home directory, which is also its working directory.

    All requests are sent to `hub`. On Linux, it has no network while `is_offline` is true.
    """

    def __init__(self, executable_directory, home_directory, hub):
        self.executable_directory, self.home_directory, self.is_offline = (
            executable_directory,
            home_directory,
            True,
        )
        directory_by_variable = {
            "PATH": "bin",
            "TMPDIR": "tmp",
            "TEMP": "tmp",
            "XDG_RUNTIME_DIR": "run",
            "APPDATA": "AppData/Roaming",
            "LOCALAPPDATA": "AppData/Local",
        }
        self.environment = {
            **{
                name: os.environ[name]
                for name in (*_WINDOWS_VARIABLES, "DISPLAY")
                if name in os.environ
            },
            **{
                name: str(home_directory / directory)
                for name, directory in directory_by_variable.items()
            },
            **dict.fromkeys(("HOME", "USERPROFILE"), str(home_directory)),
            **dict.fromkeys(("HF_ENDPOINT", "HTTP_PROXY", "HTTPS_PROXY"), hub.url),
            "NO_PROXY": "127.0.0.1",
            "LANG": "C.UTF-8",
            "OMP_NUM_THREADS": "1",
        }
        if sys.platform == "win32":
            # Windows reads a user's directories from the registry, and ignores these variables.
            self.environment["MOTJUSTE_HOME"] = str(home_directory / "motjuste")
        for directory in directory_by_variable.values():
            (home_directory / directory).mkdir(0o700, parents=True, exist_ok=True)

    def start_process(self, executable_name, *arguments, extra_environment=None, **options):
        command = [self.executable_directory / executable_name, *map(str, arguments)]
        if self.is_offline and sys.platform == "linux":
            command = ["/usr/bin/unshare", "--map-root-user", "--net", *command]
        environment = self.environment | (extra_environment or {})
        return subprocess.Popen(command, cwd=self.home_directory, env=environment, **options)

    def run_command(self, *arguments):
        """Run `motjuste` with `arguments`, assert that it succeeds, and return its output."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        output, errors = wait_for_process(self.start_process("motjuste", *arguments, **pipes))
        assert errors is None, f"motjuste {arguments}:\n{errors}"
        return output

    def run_scenario(self, scenario):
        """Run a scenario of installers/programs/smoke_scenes.py and assert that it passes."""
        editor = self.start_process(
            "motjuste-desktop", extra_environment={"MOTJUSTE_SMOKE_TEST": scenario}
        )
        _, errors = wait_for_process(editor)
        report_path = self.home_directory / f"{scenario}.txt"
        result = (
            report_path.read_text("utf-8")
            if report_path.exists()
            else "No result file was written."
        )
        assert (result, errors) == ("passed", None), f"{scenario}: {result}\n{errors}"

    def write_file(self, name, text):
        (self.home_directory / name).write_text(text, "utf-8")

    def read_file(self, name):
        return (self.home_directory / name).read_text("utf-8")


def wait_for_process(process):
    """Return the standard output, and the exit status with standard error, or None on success."""
    try:
        streams = process.communicate(timeout=600)
    finally:
        process.kill()
    output, errors = ((stream or b"").decode(errors="replace") for stream in streams)
    return output, f"status {process.returncode}\n{errors}" if process.returncode else None
