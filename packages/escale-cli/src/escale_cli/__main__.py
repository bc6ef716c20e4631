"""`python -m escale_cli`."""

from escale_cli.main import main

if __name__ == "__main__":
    main()
