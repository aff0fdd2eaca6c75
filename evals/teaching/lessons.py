"""One step's material: a small table, and messages put together as people type them."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from pypinyin import lazy_pinyin
from sentences import Domain, Route, read_domains, read_frames

from routekit.language.words import has_han, is_han

# The stances that a piece of text may be given, in the order of the head's outputs.
ORDER, QUESTION, NEED, REFUSAL, MENTION = ({place} for place in range(5))
ASKED, ASIDE = ORDER | QUESTION, NEED | REFUSAL | MENTION
ANY = ASKED | ASIDE

Piece = tuple[str, set[int]]

_LOOKS_UP = re.compile(r"(?:\w+ )?(?:get|list|search|find|read|query|describe|fetch|lookup)\b")
_JOINTS = [", ", ", ", ". ", ". ", ". ", " ", " and ", " so "]
_SENTENCE = re.compile(r"[^\s.。!?].{5,}?(?:[.!?](?= )|[。!?]|$)")
_QUESTION_MARK = re.compile(
    r"\?|[吗么呢没]$|^(?:what|how|does|is|who|when|why|did)\b|什么|多[久少]"
)


@dataclass
class Text:
    pieces: list[Piece]
    right: list[Route | None] = field(default_factory=list)
    """The answers that count as right, None being no route. Empty for a text that is not asked."""
    describes: Route | None = None
    """The route whose profile it may be part of."""
    is_example: bool = False
    source: str = ""
    """The sentence as it was written, if the text still means just that."""

    def __str__(self) -> str:
        return "".join(text for text, _ in self.pieces)


class Lessons:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.domains, self.services = read_domains("domains"), read_domains("services")
        self.frames = read_frames()
        self.homophones = defaultdict(list)
        for character in "".join(self.sentences()):
            if is_han(character):
                self.homophones[_sound(character)].append(character)

    def sentences(self) -> list[str]:
        """Every `source` that a text can have."""
        found = set()
        for domain in self.domains + self.services:
            for route in domain.routes:
                found.update(route.descriptions, *(route.lines[kind] for kind in "RIX"))
        return sorted(found)

    def table(self) -> list[Text]:
        sizes = [sum(len(route.lines["R"]) for route in each.routes) for each in self.domains]
        first, second = self.random.choices(self.domains, sizes, k=2)
        if first is second:
            return self.table()
        return [*self._of(first), *self._of(second), *self._carried(first)]

    def tools(self) -> list[Text]:
        """Requests that must find a bare description."""
        texts = []
        for service in self.random.sample(self.services, 5):
            for tool in self.random.sample(service.routes, 7):
                name = self.random.choice([f"{service.name} {tool.name}: ", f"{tool.name}: ", ""])
                description = tool.descriptions[0]
                stance = QUESTION if _LOOKS_UP.match(tool.name) else ASKED
                texts.append(Text([(name + description, stance)], [], tool, source=description))
                for line in self.random.sample(tool.lines["R"], 2):
                    texts.append(Text([(self._mistyped(line), stance)], [tool], source=line))
        return texts

    def _of(self, domain: Domain) -> list[Text]:
        pick, texts = self.random.choice, []
        for route in domain.routes:
            description = pick(route.descriptions)
            named = pick([f"{route.name}: ", ""]) + description
            stance = ORDER if route.writes else QUESTION
            texts.append(Text([(named, stance)], describes=route, source=description))
            if route.lines["K"] and self.random.random() < 0.4:
                texts.append(Text([(pick(route.lines["K"]), ANY)], describes=route))
            *examples, last = self.random.sample(route.lines["R"] + route.lines["I"], 4)
            for line in examples:
                texts.append(Text([self._request(line, route)], [route], route, True, line))
            if self.random.random() < 0.2:
                last = self._action(route) if route.writes else description
                if route.writes and self.random.random() < 0.6:
                    last = self._alike(self.frames["R"], last).format(last)
            if route.lines["P"] and self.random.random() < 0.2 * len(route.lines["P"]):
                texts.append(Text(_marked(pick(route.lines["P"]), stance, ASIDE), [route]))
            elif self.random.random() < 0.6:
                texts.append(self._surrounded(self._request(last, route), route, domain))
            if route.lines["X"] and self.random.random() < 0.4:
                line = pick(route.lines["X"])
                texts.append(Text([(line, ASKED | NEED)], [None], source=line))
            if route.writes:
                texts += self._unasked(route, domain)
                texts += [self._contrast(route, domain)][: self.random.random() < 0.5]
        return [*texts, *self._story(domain), Text([(pick(domain.background), MENTION)], [None])]

    def _story(self, domain: Domain) -> list[Text]:
        """A long message, and some of its other sentences, which routekit also ranks one by one."""
        told = [(route, line) for route in domain.routes for line in route.lines["L"]]
        route, line = self.random.choice(told)
        stance = ORDER if route.writes else QUESTION
        rest = [each for each in _SENTENCE.findall(re.sub("«.*»", "«", line)) if "«" not in each]
        asides = self.random.sample(rest, min(len(rest), 2))
        texts = [Text([(each.strip(), ASIDE)], [None, route]) for each in asides]
        return texts + [Text(_marked(line, stance, ASIDE), [route])][: self.random.random() < 0.6]

    def _unasked(self, route: Route, domain: Domain) -> list[Text]:
        """Refusals and mentions, and one frame: the same words asked for or not."""
        reads = [other for other in domain.routes if not other.writes]
        harmless = [None, route, *reads]
        kinds = [kind for kind in "NM" if self.random.random() < 0.3 + 0.2 * len(route.lines[kind])]
        texts = [Text([self._aside(route, kind)], harmless) for kind in kinds if route.lines[kind]]
        kind = self.random.choice("RRRNNMMQQ")
        action = self._action(route)
        framed = self._alike(self.frames[kind], action).format(action)
        framed = action if kind == "R" and self.random.random() < 0.1 else framed
        stance = {"R": ORDER, "N": REFUSAL, "Q": QUESTION}.get(kind) or _or_question(
            MENTION, framed
        )
        right = {"R": [route], "Q": reads or [None]}.get(kind, harmless)
        return [*texts, Text([(framed, stance)], right)]

    def _carried(self, domain: Domain) -> list[Text]:
        """An action as the content of something else that is asked for, which alone counts."""
        frame = self.random.choice(self.frames["C"])
        carrier = Route("", [])
        texts = [Text([(re.split("[«»]", frame)[1], ASKED)], describes=carrier)]
        for route in self.random.sample(domain.routes, 2):
            content = self._alike(route.descriptions + route.lines["R"][:2], frame)
            texts.append(Text(_marked(frame.format(content), ORDER, MENTION), [carrier]))
        return texts

    def _contrast(self, route: Route, domain: Domain) -> Text:
        """Two short clauses, of which only one asks: the head must tell them apart."""
        others = [other for other in domain.routes if other is not route]
        (wanted,) = self.random.choices(others, [1 if other.writes else 2 for other in others])
        action, kind = self._action(route), self.random.choice("NNM" if wanted.writes else "NMM")
        # A frame that ends in its refusal would take back the other clause too.
        frames = [frame for frame in self.frames[kind] if not frame.startswith("{}")]
        framed = self._alike(frames, action).format(action)
        request = self._alike(wanted.lines["R"][:7] + wanted.descriptions, action)
        pieces = [(framed, REFUSAL if kind == "N" else _or_question(MENTION, framed))]
        pieces.insert(self.random.random() < 0.7, (request, ORDER if wanted.writes else QUESTION))
        return Text([(self._ended(pieces[0][0]), pieces[0][1]), pieces[1]], [wanted])

    def _request(self, line: str, route: Route) -> Piece:
        if line in route.lines["I"]:
            return self._mistyped(line), _or_question(NEED, line)
        return self._mistyped(line), ORDER if route.writes else QUESTION

    def _action(self, route: Route) -> str:
        return self.random.choice(route.descriptions + route.lines["K"]).rstrip(".。")

    def _aside(self, route: Route, kind: str, like: str | None = None) -> Piece:
        line = self._alike(route.lines[kind], like)
        return self._mistyped(line), REFUSAL if kind == "N" else _or_question(MENTION, line)

    def _surrounded(self, request: Piece, route: Route, domain: Domain) -> Text:
        """The request beside another route's refusal or mention, background, or a second one."""
        others = [r for r in domain.routes if r is not route and r.lines["N"] and r.lines["M"]]
        other, chance, right = self.random.choice(others), self.random.random(), [route]
        beside = []
        if chance < 0.6:
            beside.append(self._aside(other, self.random.choice("NNM"), request[0]))
        elif chance < 0.68:
            beside.append((self._alike(other.lines["R"], request[0]), ORDER))
            right.append(other)
        elif chance < 0.8 and route.lines["I"]:
            need = self._alike(route.lines["I"], request[0])
            beside.append((need, _or_question(NEED, need)))
        if chance > 0.8 or chance < 0.1 or not beside:
            count = self.random.choice([1, 1, 2, 3])
            beside += [(self._alike(domain.background, request[0]), MENTION) for _ in range(count)]
        *pieces, final = self.random.sample([request, *beside], len(beside) + 1)
        return Text([*((self._ended(text), stance) for text, stance in pieces), final], right)

    def _alike(self, lines: list[str], like: str | None) -> str:
        same = [line for line in lines if like is None or has_han(line) == has_han(like)]
        return self.random.choice(same or lines)

    def _ended(self, text: str) -> str:
        text = text.rstrip(".。,")
        if has_han(text):
            return text + ("" if text[-1] in "?!" else self.random.choice([*",,,。。 ", ""]))
        return text + (" " if text[-1] in "?!" else self.random.choice(_JOINTS))

    def _mistyped(self, text: str) -> str:
        # Punctuation must say nothing: the refusals and mentions were written with more of it.
        bare = text.rstrip(".。!") or text
        if bare[-1] != "?":
            text = bare + self.random.choice(["", "", "。" if has_han(text) else "."])
        elif self.random.random() < 0.4:
            text = bare[:-1]
        while len(text.encode()) > 5 and self.random.random() < 0.2:
            text = self._slip(text)
        return text

    def _slip(self, text: str) -> str:
        at = self.random.randrange(not has_han(text), len(text))
        before, letter, after = text[:at], text[at], text[at + 1 :]
        if is_han(letter):
            return before + self.random.choice(self.homophones[_sound(letter)] or letter) + after
        swapped = after[:1] + letter + after[1:]
        return before + self.random.choice([after, swapped, swapped, letter * 2 + after])


@cache
def _sound(character: str) -> str:
    return lazy_pinyin(character)[0]


def _or_question(stance: set[int], text: str) -> set[int]:
    return stance | QUESTION if _QUESTION_MARK.search(text) else stance


def _marked(line: str, stance: set[int], rest: set[int]) -> list[Piece]:
    parts = enumerate(re.split("[«»]", line))
    return [(part, stance if place % 2 else rest) for place, part in parts if part]
