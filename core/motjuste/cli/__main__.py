"""`python -m motjuste.cli`, which runs the command without locating its script."""

from motjuste.cli import main

if __name__ == "__main__":
    main()
