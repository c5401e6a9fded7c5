import pytest
from hypothesis import given
from hypothesis import strategies as st

from cernita import CernitaError
from cernita.files import read_text

BITS = ["attività ", "È ", "l’umido ", "dif\xadferenziata ", "€ 5", "___", "\n", "«sì» "]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("encodings") / "text.txt"


@given(
    st.lists(st.sampled_from([*BITS, "\uf0b7 ", "\u200b"])), st.sampled_from(["utf-8", "utf-16"])
)
def test_unicode_is_read_as_written(path, bits, encoding):
    path.write_bytes("".join(bits).encode(encoding))
    assert read_text(path) == "".join(bits)


@given(st.lists(st.sampled_from(BITS)))
def test_windows_text_is_read_as_written(path, bits):
    path.write_bytes("".join(bits).encode("cp1252"))
    assert read_text(path) == "".join(bits)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("attività\n".encode() + "lunedì\n".encode("cp1252"), "mixes text encodings"),
        ("Il vetro.".encode("utf-16-le"), "not text in"),
    ],
)
def test_what_cannot_be_read_right_is_refused(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(CernitaError, match=cause):
        read_text(path)
