"""What mail, chat, browsers, shells and Windows do to armor."""

import base64
import html
import json
import quopri
import urllib.parse


def one_line(text):
    return text.replace("\n", " ").strip() + "\n"


# Forms whose meaning is certain.
READABLE = {
    "escapes": lambda text: text.replace("\n", "\\n").encode(),
    "escaped CR LF": lambda text: text.replace("\n", "\\r\\n").encode(),
    "a JSON string": lambda text: json.dumps({"value": text}, indent=2).encode(),
    "escapes in UTF-16": lambda text: text.replace("\n", "\\n").encode("utf-16"),
    "zero-width line ends": lambda text: text.replace("\n", "\u200b\n").encode(),
    "zero-width everywhere": lambda text: "\u200b\u2060\ufeff".join(text).encode(),
    "zero-width in UTF-16": lambda text: "\u200b".join(text).encode("utf-16"),
}

# Forms with a word of their cause. A block that is damaged inside is an error even among others that are not.
DAMAGED = {
    "dashes at the end": (lambda text: "—–".join(text.rsplit("-----", 2)).encode(), "typographic dashes"),
    "dashes at the start": (lambda text: text.replace("-----", "—–", 2).encode(), "typographic dashes"),
    "one dash changed": (lambda text: text.replace("-----END", "-–—END").encode(), "typographic dashes"),
    "closing dashes": (lambda text: text.replace("-----\n", "—–\n").encode(), "typographic dashes"),
    "quoted-printable": (lambda text: quopri.encodestring(one_line(text).encode()), "quoted-printable"),
    "line ends as =0A": (lambda text: text.replace("\n", "=0A=\n").encode(), "quoted-printable"),
    "HTML": (lambda text: ("<p>" + text.replace("\n", "<br>\n") + "</p>").encode(), "HTML"),
    "quoted in HTML": (lambda text: html.escape(text.replace("\n", "\n> ")).encode(), "HTML"),
    "escaped twice": (lambda text: json.dumps(json.dumps(text)).encode(), "other escapes"),
}

# Here the reader meets no marker at all.
UNSEEN = {
    "typographic dashes": (lambda text: text.replace("-----", "——-").encode(), "typographic dashes"),
    "dashes in Windows-1252": (lambda text: text.replace("-----", "—–").encode("cp1252"), "typographic dashes"),
    "dashes on one line": (lambda text: one_line(text).replace("-----", "—").encode(), "typographic dashes"),
    "dashes in quoted-printable": (lambda text: quopri.encodestring(text.replace("-----", "—").encode()), "quoted-pr"),
    "HTML entities": (lambda text: text.replace(" ", "&nbsp;").replace("\n", "<br>").encode(), "HTML"),
    "URL-encoded": (lambda text: urllib.parse.quote(text).encode(), "URL-encoded"),
    "base64 again": (lambda text: base64.b64encode(text.encode()), "base64 -d"),
    "base64 in lines": (lambda text: base64.encodebytes(("# Zoë\n" + text).encode()), "base64 -d"),
    "base64 of UTF-16": (lambda text: base64.b64encode(text.encode("utf-16")), "base64 -d"),
    "UTF-16LE": (lambda text: text.encode("utf-16-le"), "UTF-16"),
    "UTF-16BE": (lambda text: text.replace("\n", "\r\n").encode("utf-16-be"), "UTF-16"),
    "no markers": (lambda text: "".join(text.splitlines(True)[1:-1]).encode(), "markers"),
}

FOREIGN = {
    "age": (b"age1" + b"qpzry9x8gf2tvdw0s3jn54khce6mua7l" * 2 + b"\n", "an age key"),
    "age's secret": (
        b"# created: today\nAGE-SECRET-KEY-1" + b"QPZRY9X8GF2TVDW0S3JN54KHCE6MU" * 2 + b"\n",
        "an age key",
    ),
    "SSH": (b"ssh-ed25519 " + base64.b64encode(b"\0\0\0\x0bssh-ed25519" + bytes(range(36))) + b" b@c\n", "an SSH key"),
    **{
        label: (f"-----BEGIN {label}-----\n{'bm90IGEga2V5' * 9}\n-----END {label}-----\n".encode(), cause)
        for label, cause in {"OPENSSH PRIVATE KEY": "an SSH key", "PGP PUBLIC KEY BLOCK": "OpenPGP"}.items()
    },
}
