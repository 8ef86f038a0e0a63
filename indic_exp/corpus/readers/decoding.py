"""A file's bytes as UTF-8, in chunks that end at line ends."""

import codecs
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import pyarrow as pa

from indic_exp import limits
from indic_exp.corpus.readers.files import File, readable
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import from_utf8, too_long
from indic_exp.errors import ConfigError, DataError

CHUNK_BYTES = 4 * 2**20
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])


def utf8_chunks(
    file: File, reading: Reading, size: int | None = None, lines: bool = True
) -> Iterator[bytes]:
    """Valid UTF-8 with no byte-order mark. Without `lines`, a line may be of any length."""
    with readable(file.name), file.open() as stream:
        start = stream.read(4)
        # Despite its home, this knows byte-order marks and UTF-16/32 only, and never guesses.
        encoding = _codec(reading.options.encoding or json.detect_encoding(start), reading)
        pieces = _pieces(start, partial(stream.read, size or CHUNK_BYTES))
        cut = partial(_whole_lines, name=file.name, limited=lines)
        if encoding == "utf-8":
            chunks = _converted(cut(pieces), _validated, file, reading)
        elif encoding.endswith("iscii"):
            chunks = _converted(cut(pieces), _from_iscii(encoding, reading), file, reading)
        else:
            decode = codecs.getincrementaldecoder(encoding)().decode
            chunks = cut(_converted(pieces, lambda b: decode(b, not b).encode(), file, reading))
        first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        head = first[:4096]
        if len(head) - len(head.translate(None, _CONTROLS)) > max(2, len(head) // 20):
            raise DataError(f"{file.name} does not look like text. {_advice(reading)}")
        yield first
        yield from chunks


def numbered_lines(file: File, reading: Reading) -> Iterator[tuple[range, list[bytes]]]:
    """Each chunk's line numbers and lines."""
    first = 1
    for chunk in utf8_chunks(file, reading):
        lines = chunk.splitlines()
        yield range(first, first + len(lines)), lines
        first += len(lines)


def _pieces(start: bytes, read: Callable[[], bytes]) -> Iterator[bytes]:
    """The last piece is empty, which tells a decoder that the file has ended."""
    yield start + read()
    yield from iter(read, b"")
    yield b""


def _whole_lines(pieces: Iterable[bytes], name: str, limited: bool) -> Iterator[bytes]:
    held: list[bytes | memoryview] = []
    for piece in pieces:
        if end := piece.rfind(b"\n") + 1 or piece.rfind(b"\r", 0, -1) + 1:
            yield b"".join([*held, memoryview(piece)[:end]])
            held = []
        held.append(piece[end:])
        # Quotes and escapes can double a document's size in its file.
        if limited and sum(map(len, held)) > 2 * limits.DOCUMENT_BYTES:
            raise too_long(f"A line of {name}")
    if rest := b"".join(held):
        yield rest


def _converted(
    pieces: Iterable[bytes], convert: Callable[[bytes], bytes], file: File, reading: Reading
) -> Iterator[bytes]:
    end = 0
    for piece in pieces:
        end += len(piece)
        try:
            yield convert(piece)
        except UnicodeDecodeError as error:
            raise DataError(
                f"{file.name} is not {reading.options.encoding or 'Unicode'} text: byte "
                f"0x{error.object[error.start]:02X} at offset "
                f"{end - len(error.object) + error.start} ({error.reason}). {_advice(reading)}"
            ) from None
        except UnicodeError as error:
            raise DataError(f"Cannot decode {file.name}: {error}. {_advice(reading)}") from None


def _validated(chunk: bytes) -> bytes:
    try:
        from_utf8([chunk]).validate(full=True)
    except pa.ArrowInvalid:
        chunk.decode()  # Slower than Arrow, but its error gives the offset.
    return chunk


def _from_iscii(encoding: str, reading: Reading) -> Callable[[bytes], bytes]:
    from indic_exp.text.iscii import decode_iscii

    script = reading.options.script
    if not script:
        reading.note("No script was given for the ISCII text, so it is read as Devanagari.")
    return lambda chunk: decode_iscii(chunk, script, encoding == "pc_iscii").encode()


def _codec(typed: str, reading: Reading) -> str:
    name = str(typed).lower().replace("-", "_")
    if name in ("iscii", "pc_iscii"):
        return name
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise ConfigError(f"There is no encoding {typed}. {_advice(reading)}") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def _advice(reading: Reading) -> str:
    return (
        f"Save the file as UTF-8, or name its encoding with {reading.override('encoding', 'NAME')}"
        ", such as iscii, pc_iscii, utf-16-le or cp1252."
    )
