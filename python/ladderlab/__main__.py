"""`python -m ladderlab` is the `ladderlab` command."""

from ladderlab.cli import main

if __name__ == "__main__":
    main(prog_name="ladderlab")
