"""What cells do, seen through Jupyter's client library."""

import signal
import unittest
from typing import Any

from jupyter_client.manager import start_new_kernel

TIMEOUT = 60
Json = dict[str, Any]


class Cells(unittest.TestCase):
    def setUp(self) -> None:
        self.manager, self.client = start_new_kernel(kernel_name="hornbook")
        self.addCleanup(self.manager.shutdown_kernel)
        self.addCleanup(self.client.stop_channels)

    def send(self, code: str, cell: str | None = None, **options: bool) -> str:
        content = {"code": code, "silent": False, "allow_stdin": True, **options}
        metadata = {"cellId": cell} if cell else {}
        message = self.client.session.msg("execute_request", content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def outputs(self, request: str, until: str = "idle") -> list[Json]:
        """What a request shows, up to its end or the first output of a type."""
        outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind not in ("status", "execute_input"):
                outputs.append({"type": kind, **content})
            if until in (kind, content.get("execution_state")):
                return outputs

    def status(self, request: str) -> str:
        while True:
            reply = self.client.get_shell_msg(timeout=TIMEOUT)
            if reply["parent_header"]["msg_id"] == request:
                return reply["content"]["status"]

    def run_cell(self, code: str, cell: str | None = None) -> list[Json]:
        return self.outputs(self.send(code, cell))

    def answers(self, query: str) -> str:
        return self.run_cell(query)[-1]["data"]["text/plain"]

    def facts(self) -> str:
        return self.answers("?- findall(_X, p(_X), L).")

    def test_an_edited_cell_replaces_its_clauses_in_place(self) -> None:
        self.run_cell("p(1). p(2).", "first")
        self.run_cell("p(3). p(2).", "second")
        self.assertEqual(self.facts(), "L = [1, 2, 3].")
        self.run_cell("p(0). p(1).", "first")
        self.assertEqual(self.facts(), "L = [0, 1, 3, 2].")
        self.run_cell("", "second")
        self.assertEqual(self.facts(), "L = [0, 1].")

    def test_clauses_accumulate_without_a_cell_id(self) -> None:
        self.run_cell("p(1). p(2).")
        self.run_cell("p(2). p(3).")
        self.assertEqual(self.facts(), "L = [1, 2, 3].")

    def test_an_interrupt_explains_the_loop_and_keeps_the_database(self) -> None:
        self.run_cell("p(1). edge(a, b). edge(b, a). walk(X) :- edge(X, Y), walk(Y).")
        for interrupt in (
            self.manager.interrupt_kernel,
            lambda: self.manager.signal_kernel(signal.SIGINT),
        ):
            request = self.send("?- write(started), walk(a).\n?- assertz(p(2)).")
            self.assertEqual(self.outputs(request, "stream")[0]["text"], "started")
            self.assertIn("still running", self.outputs(request, "stream")[0]["text"])
            interrupt()
            (error,) = self.outputs(request)
            self.assertEqual(error["ename"], "interrupted")
            self.assertIn("walk(b)", "\n".join(error["traceback"]))
            self.assertEqual(self.status(request), "error")
            self.assertEqual(self.facts(), "L = [1].")

    def test_an_interrupt_with_nothing_running_stops_nothing(self) -> None:
        self.manager.interrupt_kernel()
        self.assertEqual(self.answers("?- X = 1."), "X = 1.")

    def test_reading_asks_the_front_end(self) -> None:
        request = self.send("?- read(X).")
        for line in ("f(a,", "b)."):
            self.client.get_stdin_msg(timeout=TIMEOUT)
            self.client.input(line)
        self.assertEqual(
            self.outputs(request)[-1]["data"]["text/plain"], "X = f(a, b)."
        )

    def test_reading_ends_if_the_front_end_takes_no_questions(self) -> None:
        outputs = self.outputs(self.send("?- read(X).", allow_stdin=False))
        self.assertEqual(outputs[-1]["data"]["text/plain"], "X = end_of_file.")

    def test_an_interrupt_ends_the_wait_for_input(self) -> None:
        request = self.send("?- repeat, catch(read(_), _, true), fail.")
        self.client.get_stdin_msg(timeout=TIMEOUT)
        self.manager.interrupt_kernel()
        self.assertEqual(self.outputs(request)[-1]["ename"], "interrupted")

    def test_a_flood_of_output_arrives_whole(self) -> None:
        outputs = self.run_cell(":- forall(between(1, 100000, N), writeln(N)).")
        text = "".join(output["text"] for output in outputs)
        self.assertEqual(text, "".join(f"{n}\n" for n in range(1, 100001)))

    def test_an_error_aborts_the_cells_queued_behind_it(self) -> None:
        failing = self.send("?- read(X), throw(X).")
        queued = self.send("?- true.")
        self.client.get_stdin_msg(timeout=TIMEOUT)
        self.client.input("oops.")
        self.assertEqual(self.status(failing), "error")
        self.assertEqual(self.status(queued), "aborted")
        self.assertEqual(self.answers("?- true."), "true.")

    def test_a_silent_request_shows_nothing(self) -> None:
        self.assertEqual(self.outputs(self.send("p(1). ?- write(a).", silent=True)), [])
        self.assertEqual(self.facts(), "L = [1].")

    def test_halt_leaves_the_kernel_running(self) -> None:
        self.assertEqual(self.run_cell("p(1). ?- halt.")[-1]["ename"], "halt")
        self.assertEqual(self.facts(), "L = [1].")

    def test_a_wrongly_signed_request_is_not_run(self) -> None:
        session = self.client.session.clone()
        session.key = b"another key"
        content = {"code": "p(1).", "silent": False}
        session.send(self.client.shell_channel.socket, "execute_request", content)
        self.run_cell("p(2).")
        self.assertEqual(self.facts(), "L = [2].")

    def test_a_restart_starts_afresh(self) -> None:
        self.run_cell("p(1).")
        self.manager.restart_kernel()
        self.client.wait_for_ready(timeout=TIMEOUT)
        self.run_cell("p(2).")
        self.assertEqual(self.facts(), "L = [2].")
