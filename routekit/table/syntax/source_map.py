"""Where each part of a table was written."""

from dataclasses import dataclass, field

from routekit.core.errors import Location
from routekit.table.syntax.nodes import Node, Step


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    root: Node
    path: tuple[Step, ...] = ()

    def below(self, *path: Step) -> "Place":
        return Place(self.file, self.root, self.path + path)

    def locate(self, *path: Step) -> Location:
        path = self.path + path
        if line := self.root.nearest(path).line:
            return Location(self.file, line)
        # A dict has no lines, so the way to the value stands in for one.
        return Location(self.file + "".join(f"[{step!r}]" for step in path))


@dataclass(frozen=True)
class SourceMap:
    """A path that was never written gives the nearest place that encloses it."""

    first_file: str
    places: dict[tuple[Step, ...], Place] = field(default_factory=dict)
    """By path in the merged table, with routes under their ids."""

    def route(self, route_id: str, *path: Step) -> Location:
        """For example, `route("refund", "examples", 3)`."""
        return self.at("routes", route_id, *path)

    def node(self, route_id: str, *path: Step) -> Node:
        place = self.places["routes", route_id]
        return place.root.nearest(place.path + path)

    def at(self, *path: Step) -> Location:
        """For example, `at("settings", "confidence")` or `at("out_of_scope", 0)`."""
        for length in (2, 1):
            if place := self.places.get(path[:length]):
                return place.locate(*path[length:])
        return Location(self.first_file)
