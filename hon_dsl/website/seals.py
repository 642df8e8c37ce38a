"""The checksum that ends a page which stands alone. It tells hon's own file from an edited one."""

from hashlib import sha256


def sealed(html: bytes, sort: str) -> str:
    """`sort` is what the page is, such as `sheet`."""
    return (html + _seal(html, sort)).decode()


def is_unedited(data: bytes, sort: str) -> bool:
    """Whether a file is just as `sealed` made it, apart from its line ends."""
    html, mark, rest = data.replace(b"\r\n", b"\n").rpartition(_start(sort))
    return mark + rest == _seal(html, sort)


def _start(sort: str) -> bytes:
    return f"<!-- hon {sort} ".encode()


def _seal(html: bytes, sort: str) -> bytes:
    return b"%s%s -->\n" % (_start(sort), sha256(html).hexdigest()[:16].encode())
