"""The `itsugoro` command."""

import gc
import io
import os
import sys
from importlib.metadata import version

USAGE = """\
usage: itsugoro COMMAND [--corpus NAME] ...

  serve      run the web app and its worker
  worker     run one more worker
  import     add files, folders and zips to a corpus
  train      train the models and rescore the corpus
  suggest    have a language model answer the sentences or dates
  export     write a table as CSV or JSON Lines, or the models as one file
  analyze    print predictions for any text, storing nothing
  evaluate   print the papers' tables for a corpus's labels
  split      show the train/dev/test split, or deal it again
  release    freeze the corpus as a dataset, for publishing
  status     show counts, agreement, models and workers
  backup     save everything in one file
  restore    load a backup

  changepassword NAME    set a password, for an admin who is locked out

`itsugoro COMMAND --help` gives a command's options."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
    # Our matrices are small and work is spread by process, so BLAS threads would only compete.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(50_000, 20, 20)  # we make millions of tuples, and next to no cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(USAGE)
        return
    if sys.argv[1:] == ["--version"]:
        print(version("itsugoro"))
        return

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        import annotator.settings  # noqa: F401  (Django would hide a bad setting behind "Unknown command")

        execute_from_command_line(["itsugoro", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # or Python would walk every object once more on its way out
