"""Fuzz the parsers with atheris: `.ci/sanitize fuzz [TARGET...] [libFuzzer's -flag=value...]`.

An input's first byte picks its target. A failing input is kept in `build/fuzz/`, and naming that
file runs it again. A folder, if one is named, keeps the corpus from run to run.
"""

import os
import sys
import tempfile
import traceback
from importlib.util import find_spec
from pathlib import Path

import atheris

PARSERS = ("formats", "model", "config_", "markup", "notes", "files", "decoding", "journal")
PARSERS += ("record_checks", "library", "saves", "json_store", "settings_store")


def other_modules():
    """Those that do not guide the fuzzer. Instrumenting them would only slow it down."""
    root = Path(find_spec("sokoban").origin).parent
    for path in root.rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        if not any(part.startswith(PARSERS) for part in parts):
            yield ".".join(("sokoban", *parts)).removesuffix(".__init__")


with atheris.instrument_imports(include=["sokoban"], exclude=list(other_modules())):
    from fuzz.seeds import WORDS, seeds
    from fuzz.targets import TARGETS

    # The readers load these only when they need them.
    import sokoban.formats.slc
    import sokoban.formats.web_page
    import sokoban.puzzles.common.config_editing  # noqa: F401

HOME = Path("build/fuzz")
CHOSEN = [word for word in sys.argv[1:] if word in TARGETS] or list(TARGETS)


def run(data):
    with tempfile.TemporaryDirectory() as folder:
        try:
            TARGETS[CHOSEN[sum(data[:1]) % len(CHOSEN)]](data[1:], Path(folder))
        except Exception:
            # libFuzzer would keep the input only after a slow trace of the interpreter's C stack.
            traceback.print_exc()
            (HOME / "failure").write_bytes(data)
            print(f"The input is in {HOME / 'failure'}", file=sys.stderr, flush=True)
            os._exit(1)


def main():
    first = HOME / "-".join(CHOSEN)
    first.mkdir(parents=True, exist_ok=True)
    for path in first.iterdir():
        path.unlink()
    inputs = seeds()
    for index, name in enumerate(CHOSEN):
        for number, data in enumerate(inputs[name]):
            (first / f"{name}-{number}").write_bytes(bytes([index]) + data)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (HOME / "words").write_text("".join(f'"{word}"\n' for word in quoted))
    os.fsync = lambda descriptor: None  # Waiting for the disk would take most of the time.

    given = [word for word in sys.argv[1:] if word not in TARGETS]
    limits = ["-seed=1", "-max_len=2048", "-timeout=60", "-rss_limit_mb=2048"]
    files = [f"-dict={HOME}/words", f"-artifact_prefix={HOME}/"]
    corpus = [] if any(Path(word).is_file() for word in given) else [str(first)]
    atheris.Setup([sys.argv[0], *limits, *files, *given, *corpus], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
