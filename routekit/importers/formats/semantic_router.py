"""semantic-router's configs: the bare list of 0.x, and the `routes` of a saved router."""

from routekit.importers.catalogue import Catalogue, Entry
from routekit.importers.conversion.document import NAME, TEXT, checked, list_of, record
from routekit.importers.formats.tools import FUNCTION, tool_route
from routekit.table.syntax.source_map import Place

_ROUTE = record(
    "name",
    "utterances",
    name=NAME,
    description=TEXT,
    utterances=list_of(TEXT),
    function_schemas=list_of(FUNCTION),
    function_schema=FUNCTION,
)


def read_semantic_router(listing: Place) -> Catalogue:
    catalogue = Catalogue("intent")
    for given in checked(listing, list_of(_ROUTE)):
        route: Entry = {"id": given["name"], "examples": given["utterances"]}
        if given.get("description"):
            route["description"] = given["description"]
        functions = given.get("function_schemas") or [given.get("function_schema")]
        if first := functions[0]:
            function = first.get("function", first) | {"name": given["name"]}
            route = tool_route(function, catalogue.notes, trusted=False) | route
        if len(functions) > 1:
            catalogue.notes.append(
                f"{given['name']}: a route has one schema, so {len(functions) - 1} more of its "
                "functions are left out: give each a route of its own"
            )
        catalogue.routes.append(route)
    return catalogue
