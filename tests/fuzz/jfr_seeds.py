"""Cuts small recordings out of a real one. Whole, its types and constants are 200 kB that a fuzzer mutates in vain."""
import io
import struct
from collections import defaultdict
from dataclasses import dataclass

HEADER_BYTES = 68
METADATA, CHECKPOINT = 0, 1
FIXED_SIZES = {"boolean": 1, "byte": 1, "float": 4, "double": 8}
NUMBERS = {"char", "short", "int", "long"}
EVENTS_OF_A_TYPE = 5
# The event types of each seed.
SUBJECTS = [
    ["Compilation", "CompilerInlining", "CompilerPhase", "CompilationFailure"],
    ["Deoptimization", "ExecutionSample"],
    ["GarbageCollection", "GCPhasePause", "GCHeapSummary"],
    ["JVMInformation", "InitialSystemProperty", "ActiveSetting", "CompilerStatistics", "CodeCacheStatistics"],
]

Constant = tuple[int, int]  # type and key


def encoded(*numbers: int) -> bytes:
    result = bytearray()
    for number in numbers:
        for _ in range(8):
            if number < 0x80:
                break
            result.append(number & 0x7F | 0x80)
            number >>= 7
        result.append(number)
    return bytes(result)


def event(body: bytes) -> bytes:
    """With its size before it, padded to three bytes."""
    size = len(body) + 3
    return bytes([size & 0x7F | 0x80, size >> 7 & 0x7F | 0x80, size >> 14]) + body


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    children: list["Element"]

    def named(self, name: str) -> list["Element"]:
        return [child for child in self.children if child.name == name]


class Cursor(io.BytesIO):
    def number(self) -> int:
        value = 0
        for shift in range(0, 56, 7):
            byte = self.read(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        return value | self.read(1)[0] << 56

    def numbers(self, count: int) -> list[int]:
        return [self.number() for _ in range(count)]

    def string(self) -> str | int:
        """Its key, if it is a constant."""
        match self.read(1)[0]:
            case 2: return self.number()
            case 3 | 5: return self.read(self.number()).decode("latin-1")
            case 4: return "".join(map(chr, self.numbers(self.number())))
        return ""

    def element(self, strings: list) -> Element:
        name = strings[self.number()]
        attributes = {strings[self.number()]: strings[self.number()] for _ in range(self.number())}
        return Element(name, attributes, [self.element(strings) for _ in range(self.number())])


class Chunk:
    """The first of a recording."""

    def __init__(self, recording: bytes):
        size, _, metadata = struct.unpack_from(">3Q", recording, 8)
        self.bytes = recording[:size]
        self.cursor = cursor = Cursor(self.bytes)
        cursor.seek(metadata)
        cursor.numbers(5)
        root = cursor.element([cursor.string() for _ in range(cursor.number())])
        self.classes = {int(each.attributes["id"]): each for each in root.named("metadata")[0].named("class")}
        self.constants: dict[Constant, tuple[bytes, set[Constant]]] = {}
        self.events: dict[str, list[tuple[int, bytes, set[Constant]]]] = defaultdict(list)
        offset = HEADER_BYTES
        while offset < size:
            cursor.seek(offset)
            length, kind = cursor.numbers(2)
            offset += length
            if kind == CHECKPOINT:
                self.read_pools()
            elif kind != METADATA:
                self.events[self.classes[kind].attributes["name"]].append((kind, *self.value(kind)))

    def read_pools(self) -> None:
        self.cursor.numbers(4)
        for _ in range(self.cursor.number()):
            kind = self.cursor.number()
            for _ in range(self.cursor.number()):
                key = self.cursor.number()
                self.constants[kind, key] = self.value(kind)

    def value(self, kind: int) -> tuple[bytes, set[Constant]]:
        """Its bytes, and the constants that it refers to."""
        cursor, used = self.cursor, set()
        start, name = cursor.tell(), self.classes[kind].attributes["name"]
        if name in FIXED_SIZES:
            cursor.read(FIXED_SIZES[name])
        elif name in NUMBERS:
            cursor.number()
        elif name == "java.lang.String" and isinstance(key := cursor.string(), int):
            used.add((kind, key))
        for field in self.classes[kind].named("field"):
            inner = int(field.attributes["class"])
            for _ in range(cursor.number() if "dimension" in field.attributes else 1):
                used |= {(inner, cursor.number())} if "constantPool" in field.attributes else self.value(inner)[1]
        return self.bytes[start : cursor.tell()], used

    def checkpoint(self, used: set[Constant]) -> bytes:
        pools: dict[int, dict[int, bytes]] = defaultdict(dict)
        while used:
            kind, key = used.pop()
            if (kind, key) in self.constants and key not in pools[kind]:
                pools[kind][key], more = self.constants[kind, key]
                used |= more
        return event(encoded(CHECKPOINT, 0, 0, 0, 0, len(pools)) + b"".join(
            encoded(kind, len(pool)) + b"".join(encoded(key) + value for key, value in pool.items())
            for kind, pool in pools.items()))

    def metadata(self, kinds: set[int]) -> bytes:
        """Declares these types and those of their fields, without annotations and settings."""
        declared: dict[int, Element] = {}
        while kinds:
            kind = kinds.pop()
            fields = [Element("field", field.attributes, []) for field in self.classes[kind].named("field")]
            declared[kind] = Element("class", self.classes[kind].attributes, fields)
            kinds |= {int(field.attributes["class"]) for field in fields} - declared.keys()
        indices: dict[str, int] = {}

        def write(element: Element) -> bytes:
            name, *pairs = [indices.setdefault(text, len(indices)) for text in sum(element.attributes.items(), (element.name,))]
            return encoded(name, len(pairs) // 2, *pairs, len(element.children)) + b"".join(map(write, element.children))

        tree = write(Element("root", {}, [Element("metadata", {}, list(declared.values()))]))
        strings = b"".join(encoded(3, len(text)) + text.encode("latin-1") for text in indices)
        return event(encoded(METADATA, 0, 0, 0, len(indices)) + strings + tree)

    def excerpt(self, subject: list[str]) -> bytes:
        events = [each for name in subject for each in self.events[f"jdk.{name}"][:EVENTS_OF_A_TYPE]]
        types = self.metadata({kind for kind, each in self.classes.items() if each.attributes["name"][4:] in subject})
        body = types + self.checkpoint(set().union(*(used for _, _, used in events)))
        body += b"".join(event(encoded(kind) + value) for kind, value, _ in events)
        # Size 0 stands for the rest of the file, so that a mutation may change the length.
        return self.bytes[:8] + struct.pack(">3Q", 0, HEADER_BYTES + len(types), HEADER_BYTES) + self.bytes[32:HEADER_BYTES] + body


def excerpts(recording: bytes) -> list[bytes]:
    chunk = Chunk(recording)
    return [chunk.excerpt(subject) for subject in SUBJECTS]
