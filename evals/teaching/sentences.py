"""Reads the sentences that the encoder is taught on. README.md gives their format."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from routekit.language.normalise import normalise
from routekit.matching.retrieval.corpus import id_as_words

HERE = Path(__file__).parent


@dataclass(eq=False)
class Route:
    name: str
    descriptions: list[str]
    writes: bool = False
    lines: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By the letter that starts them."""


@dataclass
class Domain:
    name: str
    routes: list[Route]
    background: list[str]


def read_domains(folder: str) -> list[Domain]:
    return [_read(path) for path in sorted((HERE / folder).glob("*.txt"))]


def read_frames() -> dict[str, list[str]]:
    frames = defaultdict(list)
    for line in (HERE / "frames.txt").read_text("utf-8").splitlines():
        frames[line[0]].append(normalise(line[2:]))
    return frames


def _read(path: Path) -> Domain:
    domain = Domain(id_as_words(path.stem), [], [])
    for line in filter(None, path.read_text("utf-8").splitlines()):
        kind, text = line[0], line[2:]
        if kind == "=":
            name, *fields = (part.strip() for part in text.split("|"))
            is_tool = fields[0] not in ("read", "write")
            descriptions = list(map(normalise, fields[:1] if is_tool else fields[1:3]))
            name = normalise(id_as_words(name))
            domain.routes.append(Route(name, descriptions, fields[0] == "write"))
        elif kind == "S":
            domain.background.append(normalise(text))
        else:
            texts = text.split("|") if kind == "K" else [text]
            domain.routes[-1].lines[kind] += map(normalise, texts)
    return domain
