# Makes one interpreter look like a new process for each game. check-python.js calls these functions.
import atexit
import builtins
import collections
import fileinput
import gc
import linecache
import os
import sys
import threading
import traceback
import types

NAME = "solution.py"
MOST_FRAMES = 1000  # of a traceback: formatting a million takes many seconds

# Solutions start a thread for its larger stack, and a browser's Python has none.
threading.Thread.start = lambda thread: thread.run()
threading.Thread.join = lambda thread, timeout=None: None
threading.stack_size = lambda size=0: 0
os._exit = sys.exit

original_builtins = dict(vars(builtins))
original_sys = dict(vars(sys))
compiled = {}
gc.freeze()  # so that collecting after each game looks only at what the solution made


def prepare(source, stdin, file):
    """Gives the solution real descriptors, so that every way of reading and printing works."""
    for name in ("input.txt", "output.txt"):
        if os.path.exists(name):
            os.remove(name)
    for name, text in {NAME: source, "/dev/stdin": stdin, "/dev/stdout": "", "/dev/stderr": "", "input.txt": file}.items():
        if text or name != "input.txt":
            with open(name, "w", encoding="utf-8", newline="") as opened:
                opened.write(text)
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        opened = os.open("/dev/" + name, os.O_WRONLY | os.O_APPEND if descriptor else os.O_RDONLY)
        if opened != descriptor:
            os.dup2(opened, descriptor)
            os.close(opened)
        stream = open(descriptor, "w" if descriptor else "r", encoding="utf-8", newline="\n", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.argv = [NAME]
    sys.modules["__main__"] = types.ModuleType("__main__")
    sys.modules["__main__"].__file__ = NAME


def execute(source, compile_only):
    """Returns the exit status, -1 for want of memory, or -2 for want of a module that a judge's Python may have."""
    try:
        if source not in compiled:
            compiled.clear()
            linecache.clearcache()
            compiled[source] = compile(source, NAME, "exec")
        if not compile_only:
            exec(compiled[source], vars(sys.modules["__main__"]))
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) % 256
        os.write(2, f"{end.code}\n".encode())
        return 1
    except MemoryError:
        return -1
    except KeyboardInterrupt:
        return 1  # it was stopped, and the caller knows why
    except BaseException as error:
        sys.last_exc = error  # finish reports it, off the clock
        return -2 if isinstance(error, ModuleNotFoundError) and error.name in sys.stdlib_module_names else 1
    return 0


def report(error):
    frames = collections.deque([error.__traceback__.tb_next], MOST_FRAMES)  # without the frame of execute
    while frames[-1] and frames[-1].tb_next:
        frames.append(frames[-1].tb_next)
    os.write(2, "".join(traceback.format_exception(type(error), error, frames[0])).encode(errors="replace"))


def restore(module, original):
    names = module.__dict__
    names.update(original)
    for name in names.keys() - original.keys():
        del names[name]


def finish():
    """Does what the end of a process would, and undoes what the solution changed."""
    restore(builtins, original_builtins)
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            stream.flush()
        except Exception:
            pass  # the solution closed it, or put something else in its place
    sys.setrecursionlimit(1000)
    if hasattr(sys, "last_exc"):
        report(sys.last_exc)
    fileinput.close()
    vars(sys.modules["__main__"]).clear()
    restore(sys, original_sys)
    gc.collect()  # a file that is left open must be closed now, and not in the next game
