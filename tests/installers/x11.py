"""A virtual X display with a French keyboard layout, which sends real key events to the editor."""

import os
import statistics
import subprocess
import time
from contextlib import ExitStack, contextmanager

from installed import InstalledProduct, wait_for_process


def run_xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


def wait_until(description, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"Timed out waiting for {description}."
        time.sleep(0.01)


@contextmanager
def run_background_process(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def start_virtual_display(display):
    assert not os.path.exists(f"/tmp/.X{display[1:]}-lock"), f"Display {display} is in use."  # noqa: PTH110
    os.environ["DISPLAY"] = display
    with ExitStack() as stack:
        stack.enter_context(
            run_background_process("Xvfb", display, "-noreset", "-screen", "0", "1400x900x24")
        )
        wait_until("the screen", lambda: run_xdotool("getdisplaygeometry"))
        stack.enter_context(run_background_process("openbox"))
        wait_until("the window manager", lambda: run_xdotool("get_num_desktops"))
        # The virtual keyboard takes its layout at its first key.
        run_xdotool("key", "shift")
        subprocess.check_call(["setxkbmap", "fr"])
        yield


def type_in_editor(product: InstalledProduct, keys):
    """Type `keys` in an empty file; return the saved text and the seconds until input worked."""

    def get_window_title():
        return run_xdotool("getactivewindow", "getwindowname")

    product.write_file("clavier.txt", "")
    launch_time = time.perf_counter()
    editor = product.start_process("motjuste-desktop", "clavier.txt")
    try:
        wait_until("the window", lambda: "clavier" in get_window_title())
        unmodified_title = get_window_title()
        # A key sent just as the window gains the focus can be lost, so spaces are typed until one
        # registers.
        wait_until(
            "the modified marker",
            lambda: run_xdotool("key", "space") or get_window_title() != unmodified_title,
        )
        startup_seconds = time.perf_counter() - launch_time
        # Delay each key: among keys that arrive together, Qt puts a composed letter first.
        run_xdotool("key", "--delay", "200", *keys, "ctrl+s")
        wait_until("the save", lambda: get_window_title() == unmodified_title)
        run_xdotool("key", "ctrl+q")
        assert wait_for_process(editor)[1] is None
    finally:
        editor.kill()
    return product.read_file("clavier.txt").lstrip(), startup_seconds


def check_dead_key_composition(product: InstalledProduct):
    keys = ["f", "dead_circumflex", "e", "t", "e", "space", "o", "u", "dead_diaeresis", "i", "e"]
    texts, startup_seconds = zip(*(type_in_editor(product, keys) for _ in range(5)), strict=True)
    assert set(texts) == {"fête ouïe"}, texts
    return (
        f"launch to typing: median {statistics.median(startup_seconds):.2f} "
        f"s, worst {max(startup_seconds):.2f} s"
    )
