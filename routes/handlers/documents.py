"""Handlers over a folder of Markdown documents. They need no model."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "data" / "documents"
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])(?=\s)")


def search(query: str = "", task: str = "", files: str = "*.md") -> list[dict[str, str]]:
    """The sections whose headings share the most words with the query."""
    wanted = _terms(query or task)
    found = []
    for path in sorted(_FOLDER.glob(files)):
        for section in path.read_text("utf-8").split("\n## ")[1:]:
            heading, _, text = section.partition("\n")
            found.append((len(wanted & _terms(heading)), {"file": path.name, "text": text.strip()}))
    best = max((shared for shared, _ in found), default=0)
    return [section for shared, section in found if shared == best > 0]


def policy(task: str) -> list[dict[str, str]]:
    return search(task, files="policy.md")


def summarise(text: str) -> str:
    """The first three sentences: the writer of the sample plan."""
    return "".join(_SENTENCE_END.split(text.strip())[:3])


def _terms(text: str) -> set[str]:
    """English words by their first five letters, and each pair of Chinese characters."""
    words = {word[:5] for word in re.findall("[a-z]{4,}", text.lower())}
    return words | set(re.findall("(?=([\u4e00-\u9fff]{2}))", text))
