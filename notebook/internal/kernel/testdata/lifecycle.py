"""The kernel as a process, driven by jupyter_client over real ZeroMQ."""

import os
import signal
import subprocess
import sys
import tempfile
import unittest

from jupyter_client.manager import KernelManager

PATIENCE = 60
posix_only = unittest.skipUnless(os.name == "posix", "needs signals and Unix sockets")

# Starts a kernel, leaves it in an endless cell, and dies without a word to it.
CARELESS_PARENT = """
import os
from jupyter_client.manager import start_new_kernel
manager, client = start_new_kernel(kernel_name="snakelab")
client.execute('fmt.Println("running"); for {}')
while client.get_iopub_msg(timeout=60)["msg_type"] != "stream":
    pass
os._exit(0)
"""


class Lifecycle(unittest.TestCase):
    def start(self, **settings):
        self.manager = KernelManager(kernel_name="snakelab", **settings)
        self.manager.start_kernel()
        self.addCleanup(self.manager.shutdown_kernel)
        self.client = self.manager.client()
        self.client.start_channels()
        self.addCleanup(self.client.stop_channels)
        self.client.wait_for_ready(timeout=PATIENCE)

    def value(self, code, **options):
        """Returns the text of a cell's value, or None if it has none."""
        values = [None]

        def collect(message):
            if message["msg_type"] == "execute_result":
                values.append(message["content"]["data"]["text/plain"])

        self.client.execute_interactive(code, timeout=PATIENCE, output_hook=collect, **options)
        return values[-1]

    def check_interrupt(self, interrupt):
        self.value("kept := 9")
        self.client.execute('fmt.Println("running"); for {}')
        while self.client.get_iopub_msg(timeout=PATIENCE)["msg_type"] != "stream":
            pass
        interrupt()
        while (reply := self.client.get_shell_msg(timeout=PATIENCE))["msg_type"] != "execute_reply":
            pass
        self.assertEqual(reply["content"]["ename"], "interrupted")
        self.assertEqual(self.value("kept"), "9")

    def test_interrupt_by_message(self):
        self.start()
        self.check_interrupt(self.manager.interrupt_kernel)

    @posix_only
    def test_interrupt_by_signal_to_the_group(self):
        self.start()
        self.check_interrupt(lambda: self.manager.signal_kernel(signal.SIGINT))

    def test_client_that_reconnects_and_interrupts_on_shell(self):
        def reconnect_and_interrupt():
            self.client.stop_channels()
            self.client = self.manager.client()  # the manager's session gives it the same identity
            self.client.start_channels()
            self.addCleanup(self.client.stop_channels)
            self.client.get_iopub_msg(timeout=PATIENCE)  # the welcome
            self.client.shell_channel.send(self.client.session.msg("interrupt_request"))

        self.start()
        self.check_interrupt(reconnect_and_interrupt)

    def test_standard_input(self):
        self.start()
        code = "var n int; fmt.Scan(&n); n * 7"
        answer = self.value(code, allow_stdin=True, stdin_hook=lambda _: self.client.input("6"))
        self.assertEqual(answer, "42")

    def check_restart(self, now):
        self.assertEqual(self.value("n := 1; n"), "1")
        process = self.manager.provisioner.process
        self.manager.restart_kernel(now=now)
        self.assertEqual(process.returncode == 0, not now)
        self.client.wait_for_ready(timeout=PATIENCE)
        self.assertIsNone(self.value("n"))
        self.assertEqual(self.value("2"), "2")

    def test_restart(self):
        self.start()
        self.check_restart(now=False)

    @posix_only
    def test_restart_after_a_kill_over_ipc(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.start(transport="ipc", ip=os.path.join(folder.name, "kernel"))
        self.check_restart(now=True)

    def test_heartbeat(self):
        self.start()
        heartbeat = self.manager.connect_hb()
        self.addCleanup(heartbeat.close)
        heartbeat.send(b"beat")
        self.assertTrue(heartbeat.poll(PATIENCE * 1000))
        self.assertEqual(heartbeat.recv(), b"beat")

    def test_kernel_ends_with_its_parent(self):
        # The kernel inherits the pipe, so this returns only once the kernel has ended.
        subprocess.run(
            [sys.executable, "-c", CARELESS_PARENT], stdout=subprocess.PIPE, timeout=PATIENCE, check=True
        )


if __name__ == "__main__":
    unittest.main()
