import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where a signal.py may lie among the notes
    from symbolic.cli import main

    sys.exit(main())
