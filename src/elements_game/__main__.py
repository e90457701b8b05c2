"""`python -m elements_game` is the `elements` command."""

from elements_game.cli.main import main

if __name__ == "__main__":
    main()
