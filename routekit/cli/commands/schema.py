"""routekit schema"""

import sys

from routekit.cli.options import command_app
from routekit.table.schema import TABLE_SCHEMA

app = command_app()


@app.command()
def schema() -> None:
    """Print the JSON Schema of a route table, for editors to check and complete with.

    Example: routekit schema > routekit.schema.json
    """
    sys.stdout.write(TABLE_SCHEMA.read_text(encoding="utf-8"))
