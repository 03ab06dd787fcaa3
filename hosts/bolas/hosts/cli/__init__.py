"""The `bolas` command. Each module in `commands` adds itself through its `register(app)`."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Collection
from itertools import pairwise
from typing import Annotated

import typer

from bolas.encounter.text.catalogue import LANGUAGES
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.cli.databases import with_names_for_urls
from bolas.hosts.cli.terminal import UNUSABLE, Language, terminal
from bolas.hosts.cli.typer_hooks import describe, spare_checks

# In the order that --help lists them.
COMMANDS = (
    *("table", "play", "run", "odds", "simulate", "replay", "why", "audit", "extract", "check", "carry", "copy"),
    *("import", "character", "roll", "serve", "mod", "schema"),
)
_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_MODULES = {"import": "imports"}


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        terminal.say(f"Bolas {version('bolas')}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True)]


def build_app(loaded: Collection[str] = COMMANDS) -> typer.Typer:
    """Return the application. A command that is not `loaded` is only listed, and nothing is imported for it."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        # Wide enough, even in a pipe, that no command's summary is cut short.
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100},
    )

    @app.callback()
    def bolas(lang: Language = None, version: Version = False) -> None:
        pass

    for name in COMMANDS:
        if name in loaded:
            importlib.import_module(f"{__name__}.commands.{_MODULES.get(name, name)}").register(app)
        else:
            app.command(name)(lambda: None)
    return app


def _run(arguments: list[str]) -> None:
    # Help is shown before any other option is read.
    words = [word.lower() for each in arguments for word in each.split("=", 1)]
    for option, language in pairwise(words):
        if option == "--lang" and language in LANGUAGES:
            terminal.language = language
    command = typer.main.get_command(build_app([each for each in arguments if each in COMMANDS][:1]))
    describe(command)
    spare_checks(command)
    command(arguments, prog_name="bolas")


def main(arguments: list[str] | None = None) -> int:
    """Run the command line and return its exit status. Bad input gets a message, never a traceback."""
    terminal.reset()
    if arguments is None:
        # Starting up makes many objects and no garbage. Not looking for any, then or at exit, saves 0.1 s.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        _run(with_names_for_urls(sys.argv[1:] if arguments is None else arguments))
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BolasError as error:
        terminal.complain(error)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python must not try to flush to it on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        terminal.complain(InvalidInput("system", cause=error.strerror or str(error)).in_file(error.filename or ""))
    except MemoryError:
        terminal.complain(InvalidInput("out_of_memory"))
    return UNUSABLE
