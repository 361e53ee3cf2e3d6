"""Read before the tests' own, and so before Polars is loaded. The command's settings shorten the run."""

from jatlas.cli.process import tune_process

tune_process()
