"""The C interface through ctypes. Every prototype comes from the header, which must stay this easy to read."""

import ctypes
import re
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

MOVER = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_size_t, POINTER(c_size_t))
READER_AT = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_size_t, c_uint64, POINTER(c_size_t))
TYPES = {
    "void": None,
    "const char*": c_char_p,
    "size_t": c_size_t,
    "uint32_t": c_uint32,
    "uint64_t": c_uint64,
    "mdpc_status": c_int32,
    "mdpc_reason": c_int32,
    "mdpc_read_fn": MOVER,
    "mdpc_write_fn": MOVER,
    "mdpc_read_at_fn": READER_AT,
}
OK, END, RAW = 1, 2, 2


def prototypes(header):
    """Maps each function's name to the types of its result and its arguments."""

    def type_of(text):
        return c_void_p if text.endswith("*") and text not in TYPES else TYPES[text]

    found = re.findall(r"^(?!typedef)(\w[\w *]*?) (mdpc_\w+)\(([^)]*)\);", header.read_text(), re.MULTILINE)
    return {
        name: (type_of(result), [type_of(text) for text in re.findall(r"(\w[\w *]*) \w+(?:,|$)", arguments)])
        for result, name, arguments in found
    }


class Failure(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class Library:
    """It never frees keys or options, which are small."""

    def __init__(self, library, header):
        self.c = ctypes.CDLL(str(library))
        for name, (result, arguments) in prototypes(header).items():
            function = getattr(self.c, name)
            function.restype, function.argtypes = result, arguments

    def call(self, name, *arguments):
        error = c_void_p()
        if status := getattr(self.c, f"mdpc_{name}")(*arguments, byref(error)):
            message = self.c.mdpc_error_message(error).decode()
            self.c.mdpc_error_free(error)
            raise Failure(status, message)

    def new(self, name, *arguments):
        handle = c_void_p()
        self.call(name, byref(handle), *arguments)
        return handle

    def secret_keys(self, path, passphrase=b""):
        text = path.read_bytes()
        return self.new("keys_read_secret", text, len(text), passphrase, len(passphrase))

    def public_keys(self, path):
        text = path.read_bytes()
        return self.new("keys_read_public", text, len(text))

    def options(self, **changes):
        """Such as `set_range=(0, 1)`."""
        options = self.new("options_new")
        for name, arguments in changes.items():
            self.call(f"options_{name}", options, *(arguments if isinstance(arguments, tuple) else [arguments]))
        return options

    def decrypt(self, form, options, ciphertext, output):
        """Appends to `output`, which is a bytearray, what the function for that form of input gives."""
        position = 0

        def write(_context, address, size, count):
            output.extend(ctypes.string_at(address, size))
            count[0] = size
            return OK

        def read_at(_context, address, size, offset, count):
            some = ciphertext[offset : offset + size]
            ctypes.memmove(address, some, len(some))
            count[0] = len(some)
            return OK if some else END

        def read(context, address, size, count):
            nonlocal position
            result = read_at(context, address, size, position, count)
            position += count[0]
            return result

        if form == "stream":
            self.call("decrypt_stream", options, MOVER(write), None, None, MOVER(read), None)
        elif form == "seekable":
            self.call("decrypt_seekable", options, MOVER(write), None, None, READER_AT(read_at), None, len(ciphertext))
        else:
            data = c_void_p()
            self.call("decrypt_buffer", options, byref(data), None, ciphertext, len(ciphertext))
            output.extend(ctypes.string_at(self.c.mdpc_buffer_data(data), self.c.mdpc_buffer_size(data)))
            self.c.mdpc_buffer_free(data)

    def facts(self, report, item, names):
        texts = {name: self.c.mdpc_report_text(report, item, name.encode()) for name in names}
        return {name: text.decode() for name, text in texts.items() if text is not None}
