"""Run by Pyodide at build time, since bytecode suits only the Python version that made it."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# The flag says that there is no source to check against.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Pyodide reads its own docstrings, and our code should run as it does on a server.
_UNSTRIPPED = ("packages/pyodide/", "packages/_pyodide/", "packages/draft_fusion/")

if __name__ == "__main__":
    with ZipFile("/job/source.zip") as source, ZipFile("/job/compiled.zip", "w") as compiled:
        for entry in source.infolist():
            name, data = entry.filename, source.read(entry)
            if name.endswith(".py"):
                level = 0 if name.startswith(_UNSTRIPPED) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                entry.filename, data = name + "c", _HEADER + marshal.dumps(code)
            compiled.writestr(entry, data)
