"""Zip files in memory. The same files always make the same bytes, and so keep their address."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from elements_game.publishing.listing import Files


def pack(files: Files) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def unpack(content: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}
