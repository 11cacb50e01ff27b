"""Where the `piperprep` command starts."""

from piperprep.cli.interrupts import run_interruptibly


def main() -> None:
    run_interruptibly(_run)


def _run() -> None:
    from piperprep.cli.main import run

    run()


if __name__ == "__main__":
    main()
