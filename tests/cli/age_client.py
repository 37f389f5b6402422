"""age's end of C2SP's plugin protocol, and Bech32, written apart from the product's."""

import base64
import subprocess
from dataclasses import dataclass, field

from forging import unarmored
from harness import BUILD, KEYS, PATIENCE

PLUGIN = BUILD / "age-plugin-mdpc"
ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
GENERATOR = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)


def bech32(prefix, data):
    bits = "".join(f"{byte:08b}" for byte in data)
    digits = [int(bits[at : at + 5].ljust(5, "0"), 2) for at in range(0, len(bits), 5)]
    letters, residue = prefix.lower().encode(), 1
    for digit in [*(c >> 5 for c in letters), 0, *(c & 31 for c in letters), *digits, *[0] * 6]:
        top, residue = residue >> 25, (residue % 2**25) * 32 + digit
        for bit, term in enumerate(GENERATOR):
            residue ^= term * (top >> bit & 1)
    digits += [(residue ^ 1) >> shift & 31 for shift in range(25, -1, -5)]
    text = f"{prefix}1{''.join(ALPHABET[digit] for digit in digits)}"
    return text.upper() if prefix.isupper() else text


def recipient_of(data):
    return bech32("age1mdpc", data)


def identity_of(data):
    return bech32("AGE-PLUGIN-MDPC-", data)


def key_bytes(name):
    return unarmored((KEYS / name).read_text())


def recipient(name):
    return recipient_of(key_bytes(f"{name}.key.pub"))


def held(name):
    return identity_of(key_bytes(f"{name}.key"))


def pointer(name):
    return identity_of(b"\0" + key_bytes(f"{name}.key")[3:35])


EMPTY = identity_of(b"")


def command(words, body=b""):
    digits = base64.b64encode(body).rstrip(b"=")
    return f"-> {words}\n".encode() + b"".join(digits[at : at + 64] + b"\n" for at in range(0, len(digits) + 1, 64))


def read_command(stream):
    """Its words and its body. Nothing at the end of the stream."""
    if not (first := stream.readline()):
        return None
    text = first + (line := stream.readline())
    while len(line) == 65:
        text += (line := stream.readline())
    words, digits = first[3:-1].decode(), text[len(first) :].replace(b"\n", b"")
    body = base64.b64decode(digits + b"==")
    assert command(words, body) == text
    return words, body


def start_plugin(machine, program=PLUGIN, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([program, f"--age-plugin={machine}-v1"], start_new_session=True, **pipes, **options)


@dataclass
class Transcript:
    """What the plugin has sent."""

    commands: list = field(default_factory=list)

    def named(self, name):
        """The arguments and the body of each."""
        return [(words.partition(" ")[2], body) for words, body in self.commands if words.split()[0] == name]

    def texts(self, name):
        return [f"{arguments}: {body.decode()}" if arguments else body.decode() for arguments, body in self.named(name)]

    def file_keys(self):
        assert len(dict(self.named("file-key"))) == len(self.named("file-key"))
        return {int(file): body for file, body in self.named("file-key")}

    def stanzas(self):
        """As commands for the other state machine."""
        return [command(f"recipient-stanza {words}", body) for words, body in self.named("recipient-stanza")]


def converse(machine, requests, secrets=()):
    """Answers the questions for secrets with these, and then with `fail`."""
    transcript, secrets = Transcript(), list(secrets)
    with start_plugin(machine) as plugin:
        plugin.stdin.write(b"".join(requests) + command("done"))
        plugin.stdin.flush()
        while (received := read_command(plugin.stdout)) != ("done", b""):
            assert received, plugin.stderr.read()
            transcript.commands.append(received)
            answer = command("ok")
            if received[0] == "request-secret":
                answer = command("ok", secrets.pop(0).encode()) if secrets else command("fail")
            plugin.stdin.write(answer)
            plugin.stdin.flush()
        assert plugin.communicate(timeout=PATIENCE) == (b"", b"") and plugin.returncode == 0
    return transcript


def adding(keys):
    return [command(f"add-{'recipient' if key.startswith('age1') else 'identity'} {key}") for key in keys]


def wrap(keys, file_keys, **options):
    return converse("recipient", adding(keys) + [command("wrap-file-key", key) for key in file_keys], **options)


def unwrap(identities, stanzas, **options):
    return converse("identity", [command(f"add-identity {key}") for key in identities] + stanzas, **options)
