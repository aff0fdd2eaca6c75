"""SKILL.md files. Only the front matter says when a skill applies, so only that is read."""

import logging
import os
import re
from pathlib import Path

from routekit.core.errors import Location, RoutekitError
from routekit.importers.catalogue import Catalogue, Options
from routekit.importers.conversion.document import NAME, TEXT, checked, record, yaml_document
from routekit.system.files import read_file, reading

logger = logging.getLogger(__name__)

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
# People write `description: Use when: ...` unquoted, and the programs that load skills accept it.
_BARE_DESCRIPTION = re.compile(r"""^description:[ \t]+(?=[^\s"'|>])""", re.MULTILINE)


def skill_files(path: Path) -> list[Path]:
    """Agents keep a project's skills in hidden folders, such as .claude/skills."""
    if not path.is_dir():
        return [path] if path.name.lower() == "skill.md" else []
    files, seen = [], set()
    with reading(path):
        for parent, folders, names in os.walk(path, onerror=_tell, followlinks=True):
            folder = Path(parent)
            if folder.resolve() in seen or "pyvenv.cfg" in names or folder.name == "node_modules":
                folders.clear()
                continue
            seen.add(folder.resolve())
            folders[:] = sorted(f"{name}/skills" if name[0] == "." else name for name in folders)
            files += [folder / name for name in names if name.lower() == "skill.md"]
    return sorted(files)


def _tell(error: OSError) -> None:
    if isinstance(error, PermissionError):
        logger.warning("left out %s, which cannot be read", error.filename)


def read_skills(files: list[Path], options: Options) -> Catalogue:
    catalogue = Catalogue("skill")
    skills: dict[tuple[str, str], Path] = {}  # One may be copied for each agent.
    for file in files:
        folder = file.absolute().parent.name
        try:
            skill = _front_matter(file)
        except RoutekitError as fault:
            if len(files) == 1:
                raise
            catalogue.notes += [f"left out {line}" for line in fault.lines()]
            catalogue.unread.add(folder)
        else:
            description = " ".join(skill["description"].split())
            skills.setdefault((skill.get("name", folder), description), file)
    catalogue.routes = [
        {"id": name, "kind": "skill", "description": text, "path": options.from_table(file)}
        for (name, text), file in skills.items()
    ]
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
