"""Builds archives, sound and otherwise."""

import gzip
import io
import stat
import struct
import tarfile
import warnings
import zipfile

MB = 2**20
TAR_END = bytes(1024)


def _pairs(files):
    pairs = files.items() if isinstance(files, dict) else files
    return [(name, data.encode() if isinstance(data, str) else data) for name, data in pairs]


def zipped(files, links=None, method=zipfile.ZIP_DEFLATED):
    """`files` is a map of names to contents, or pairs when a name repeats."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in _pairs(files):
            archive.writestr(zipfile.ZipInfo(name), data, method)
        for name, target in (links or {}).items():
            info = zipfile.ZipInfo(name)
            info.external_attr = stat.S_IFLNK << 16
            archive.writestr(info, target, method)
    return buffer.getvalue()


def tarred(files, links=None, mode="w:gz"):
    entries = [entry(name, data) for name, data in _pairs(files)]
    entries += [entry(name, type=tarfile.SYMTYPE, linkname=to) for name, to in (links or {}).items()]
    plain = b"".join(entries) + TAR_END
    return gzip.compress(plain, mtime=0) if mode == "w:gz" else plain


def entry(name, data=b"", form=tarfile.PAX_FORMAT, **fields):
    """One entry of a tar. `fields` are TarInfo's, and may lie."""
    info = tarfile.TarInfo(name)
    for field, value in ({"size": len(data)} | fields).items():
        setattr(info, field, value)
    return info.tobuf(form) + data + bytes(-len(data) % tarfile.BLOCKSIZE)


def repeated(block, times):
    """Gzip streams can be joined, so gigabytes cost no time to make."""
    return gzip.compress(block, mtime=0) * times


def zeros(name, megabytes, **fields):
    return gzip.compress(entry(name, size=megabytes * MB, **fields)) + repeated(bytes(MB), megabytes)


def overlapping(content, names, size=None):
    """A zip whose entries all point at one body, and may lie about its size."""
    one = zipped({names[0]: content})
    start = one.rindex(b"PK\x01\x02")
    record = one[start : start + 46]
    if size is not None:
        record = record[:24] + struct.pack("<I", size) + record[28:]
    directory = b"".join(record + name.encode() for name in names)
    count = len(names) & 0xFFFF
    end = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, count, count, len(directory), start, 0)
    return one[:start] + directory + end
