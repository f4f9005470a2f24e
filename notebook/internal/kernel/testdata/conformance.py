"""Jupyter's own test suite for kernels, with a sample for each feature."""

import sys
import unittest

import jupyter_kernel_test


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "snakelab"
    language_name = "go"
    file_extension = ".go"

    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = 'panic("oops")'
    code_execute_result = [
        {"code": "Sample(1).Run().Seconds", "result": "9"},
        {"code": "6 * 7", "result": "42"},
        {"code": "Sample(2).At(5)", "mime": "image/svg+xml"},
    ]
    code_display_data = [
        {"code": "Show(1)", "mime": "text/plain"},
        {"code": "Show(Sample(1).At(3))", "mime": "image/svg+xml"},
    ]
    completion_samples = [
        {"text": "Swee", "matches": ["Sweep"]},
        {"text": "Sample(1).Witho", "matches": ["WithoutApple", "WithoutTurn"]},
    ]
    complete_code_samples = ["1", "func f() {\n}"]
    incomplete_code_samples = ["for {", "1 +", "Parse(`6"]
    invalid_code_samples = ["1 + )", "x := )"]
    code_inspect_sample = "Shrink"
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")

    # A cell can neither open a pager nor clear its output.
    test_pager = test_clear_output = None


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "snakelab"
    support_iopub_welcome = True


if __name__ == "__main__":
    # The suite skips whatever it has no sample for, and that must not pass unseen.
    result = unittest.main(exit=False).result
    sys.exit(0 if result.wasSuccessful() and not result.skipped else 1)
