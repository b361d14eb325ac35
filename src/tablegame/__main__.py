"""`python -m tablegame` is the command line."""

from tablegame._cli.main import main

if __name__ == "__main__":
    main()
