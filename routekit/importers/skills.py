"""SKILL.md files. Only the front matter says when a skill applies, so only that is read."""

import re
from pathlib import Path

from routekit.core.errors import Location, RoutekitError
from routekit.importers.catalogue import Catalogue, Options
from routekit.importers.document import NAME, TEXT, checked, record, yaml_document
from routekit.table.files import find_files, read_file

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
# People write `description: Use when: ...` unquoted, and the programs that load skills accept it.
_BARE_DESCRIPTION = re.compile(r"""^description:[ \t]+(?=[^\s"'|>])""", re.MULTILINE)


def read_skills(path: Path, options: Options) -> Catalogue:
    files = [file for file in find_files(path, (".md",)) if file.name.lower() == "skill.md"]
    if not files:
        fix = "name a folder of skills, or one file of another format"
        raise RoutekitError("there is no SKILL.md here", fix, Location(str(path)))
    catalogue = Catalogue("skill")
    for file in files:
        skill = _front_matter(file)
        name = skill.get("name", file.absolute().parent.name)
        description = " ".join(skill["description"].split())
        route = {"id": name, "kind": "skill", "description": description}
        catalogue.routes.append(route | {"path": options.from_table(file)})
    return catalogue


def _front_matter(file: Path) -> dict[str, str]:
    text = read_file(file).text()
    if not (found := _FRONT_MATTER.match(text)):
        fix = "start the file with `name:` and `description:` between two lines of ---"
        raise RoutekitError("the skill has no front matter", fix, Location(str(file), 1))
    matter = "\n" * text.count("\n", 0, found.start(1)) + found[1]
    matter = _BARE_DESCRIPTION.sub("description: >\n ", matter)
    skill: dict[str, str] = checked(
        yaml_document(matter, str(file)), record("description", name=TEXT, description=NAME)
    )
    return skill
