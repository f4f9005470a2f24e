# Runs a solution under "python -S". The start-up hooks of installed packages can take
# several times as long as a game, so they wait until an import finds nothing without them.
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


sys.meta_path.append(Installed)
sys.excepthook = report
site.setquit()  # exit() and quit()
del sys.argv[0]
solution = sys.argv[0]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__, main.__builtins__ = solution, __builtins__
with open(solution, "rb") as source:
    code = compile(source.read(), solution, "exec")
exec(code, vars(main))
