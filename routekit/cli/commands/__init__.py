"""One file a command. Each defines a Typer `app` and is imported only when it runs."""
