"""The `bolas` command. Each module in `commands` adds itself through its `register(app)`."""

import importlib
import os
import pkgutil
import sys

import typer

from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.cli import commands
from bolas.hosts.cli.databases import with_names_for_urls
from bolas.hosts.cli.terminal import UNUSABLE, Language, terminal


def build_app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        # Wide enough, even in a pipe, that no command's summary is cut short.
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100},
    )

    @app.callback()
    def bolas(lang: Language = None) -> None:
        """Referee tabletop combat, and replay and audit its log.

        Exit status: 0 fine, 1 a check failed, 2 unusable input.
        """

    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main(arguments: list[str] | None = None) -> int:
    """Run the command line and return its exit status. Bad input gets a message, never a traceback."""
    terminal.reset()
    try:
        build_app()(with_names_for_urls(sys.argv[1:] if arguments is None else arguments), prog_name="bolas")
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
