import pytest

from papayoo_league.errors import Refusal
from papayoo_league.sheets.text import decode

TEXT = "Chloé;Zoë\n12;Cœur\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_newline_gives_the_same_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        bytes(range(256)),
        TEXT.encode("utf-16")[:-1],
        TEXT.encode() + TEXT.encode("cp1252"),
    ],
)
def test_binary_damaged_and_mixed_files_are_refused(data):
    with pytest.raises(Refusal) as refused:
        decode(data)
    assert refused.value.code == "unreadable_file"
