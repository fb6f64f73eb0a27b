import subprocess
import sys

SCRIPT = """
from threading import Event, Thread
from PySide6.QtWidgets import QApplication
from motjuste_desktop.tasks.relay import GuiThreadRelay

application, start_event = QApplication([]), Event()
relay = GuiThreadRelay(application, print, print)

def post_messages():
    while True:
        relay.post_message(1)
        start_event.set()

Thread(target=post_messages, daemon=True).start()
start_event.wait()
"""


def test_the_interpreter_exits_cleanly_while_a_daemon_thread_posts_messages():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, timeout=120)
    assert result.returncode == 0, result.stderr
