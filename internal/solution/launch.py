# Runs a solution under "python -S". The start-up hooks of installed packages can take
# several times as long as a game, so they wait until an import finds nothing without them.
import atexit
import gc
import os
import site
import sys


class Installed:
    @staticmethod
    def find_spec(name, path, target=None):
        # The standard library itself asks for these, which only Jython and Windows have.
        if path is not None or name in ("org", "msvcrt", "nt", "_winapi", "winreg"):
            return None
        sys.meta_path.remove(Installed)
        site.main()
        from importlib.util import find_spec

        return find_spec(name)


def report(kind, error, traceback):
    own = traceback.tb_next  # without this file's frame
    sys.__excepthook__(kind, error.with_traceback(own), own)


def leave():
    """Ends a good run after its threads and exit handlers, but before Python frees its modules, which takes longer than a game."""
    if succeeded:
        vars(main).clear()  # this closes the solution's files, and so flushes them
        gc.collect()
        for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        os._exit(0)


def serve(code):
    """Forks for each run, as process.Forker asks. It returns in each child, and never in the server."""
    import _signal
    import _socket

    # Importing these has no effect that a solution could see, and costs more than a game.
    for name in "array bisect collections copy dataclasses enum functools heapq itertools math pprint queue re typing".split():
        if name in code.co_names:
            __import__(name)
    getattr(gc, "freeze", gc.collect)()  # else each child's collector would copy all of the server's pages
    _signal.signal(_signal.SIGHUP, lambda *_: os.killpg(0, _signal.SIGKILL))
    socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, 3)
    while True:
        request, rights, _, _ = socket.recvmsg(1, _socket.CMSG_SPACE(12))
        if not request:
            os._exit(0)
        streams = memoryview(rights[0][2]).cast("i").tolist()
        child = os.fork()
        for standard, stream in enumerate(streams):
            if child == 0:
                os.dup2(stream, standard)
            os.close(stream)
        if child == 0:
            _signal.signal(_signal.SIGHUP, _signal.SIG_DFL)
            return socket.close()
        socket.sendall(b"%d\n" % child)
        _, status, usage = os.wait4(child, 0)
        socket.sendall(b"%d %d %d\n" % (status, (usage.ru_utime + usage.ru_stime) * 1e6, usage.ru_maxrss))


succeeded = False
atexit.register(leave)
sys.meta_path.append(Installed)
sys.excepthook = report
site.setquit()  # exit() and quit()
del sys.argv[0]
solution = sys.argv[0]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__, main.__builtins__ = solution, __builtins__
with open(solution, "rb") as source:
    code = compile(source.read(), solution, "exec")
if os.environ.pop("SNAKELAB_FORKS", None):
    serve(code)
try:
    exec(code, vars(main))
    succeeded = True
except SystemExit as request:
    succeeded = request.code in (None, 0)
    raise
