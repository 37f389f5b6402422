"""The installed library, as programs in C, in Python and from release 0.1 see it, beside the installed command."""

import functools
import hashlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from c_binding import MOVER, OK, RAW, Failure, Library, prototypes
from harness import KEYS, PIECE, ROOT, SIGNED, VECTORS, output_of, sample, shell

HERE = ROOT / "tests/install"
STRICT_C = "-std=c99 -pedantic -Wall -Wextra -Wconversion -Wstrict-prototypes -Werror"
FORMS = ("buffer", "stream", "seekable")
PART = 64 * PIECE - 5397  # The data in one span of a signed file.


@pytest.fixture
def prefix(cloned, monkeypatch):
    """Commands, pkg-config and the loader find the installed mdpc."""
    (description,) = cloned.glob("prefix/**/mdpc.pc")
    monkeypatch.setenv("PATH", f"{cloned}/prefix/bin:{os.environ['PATH']}")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(description.parent))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(description.parent.parent))
    return cloned / "prefix"


@pytest.fixture
def library_file(prefix):
    (path,) = prefix.glob("**/libmdpc.so.1")
    return path


@pytest.fixture
def library(prefix, library_file):
    return Library(library_file, prefix / "include/mdpc/mdpc.h")


@pytest.mark.parametrize("way", ["CMake", "pkg-config"])
def test_a_c_program_exchanges_keys_and_files_with_the_command(way, prefix):
    shutil.copytree(HERE / "outside_c", "outside_c")
    if way == "CMake":
        shell(f"CFLAGS='{STRICT_C}' cmake -S outside_c -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build")
        assert "CMAKE_CXX_COMPILER" not in Path("build/CMakeCache.txt").read_text()
    else:
        shell(f"mkdir build && cc {STRICT_C} -o build/outside_c outside_c/main.c $(pkg-config --cflags --libs mdpc)")
    assert output_of("build/outside_c version") == output_of("pkg-config --modversion mdpc")

    Path("data").write_bytes(sample(3 * PART))
    checked = shell("""
        umask 077
        build/outside_c keygen c c.pub
        mdpc keygen -o command
        mdpc keygen --signing -o signer
        mdpc keygen --signing -o other
        build/outside_c encrypt command.pub signer < data | mdpc decrypt -i command --from signer.pub | cmp - data
        mdpc encrypt -r c.pub --sign signer -o data.mdpc data
        build/outside_c decrypt c signer.pub < data.mdpc | cmp - data""")
    (verified,) = json.loads(output_of("mdpc verify --json -i c data.mdpc"))
    assert checked.message.endswith("{signer} {file_id}\n".format(**verified))
    assert json.loads(output_of("mdpc inspect --json c.pub"))[0]["name"] == "made in C"

    refused = shell("build/outside_c decrypt c other.pub < data.mdpc", status=6)
    assert (refused.stdout, refused.message[:10]) == (b"", "reason 21:")
    assert "`write` has failed" in shell("build/outside_c decrypt c signer.pub < data.mdpc > /dev/full", 1).message


def test_a_call_on_a_small_stack_and_during_exit(prefix, library_file):
    shell(f"cc {STRICT_C} -pthread -o tight {HERE}/outside_c/tight_places.c $(pkg-config --cflags --libs mdpc)")
    suites = [suite["name"] for suite in json.loads(output_of("mdpc suites --json"))]
    assert output_of(f"./tight {' '.join(suites)}").split() == [*suites, "passphrase", "exit"]
    assert "NODELETE" in output_of(f"readelf --dynamic {library_file}")


def test_a_c_project_may_have_cpp_in_another_directory(prefix):
    shutil.copytree(HERE / "outside_c", "mixed")
    shell("""
        mkdir mixed/other
        echo 'project(other LANGUAGES CXX)' > mixed/other/CMakeLists.txt
        echo 'add_subdirectory(other)' >> mixed/CMakeLists.txt""")
    shell(f"cmake -S mixed -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build")
    assert output_of("build/outside_c version") == output_of("pkg-config --modversion mdpc")


def test_the_manuals_examples(prefix):
    manual = (prefix / "share/doc/mdpc/docs/library.md").read_text()

    def examples(language):
        return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL))

    Path("seal.c").write_text(examples("c"))
    shell(f"cc {STRICT_C} -fsyntax-only seal.c $(pkg-config --cflags mdpc)")
    assert output_of(examples("sh")) == "hello\n"
    assert "seal: no public key" in shell("./seal prose", status=4).message

    Path("example.py").write_text(examples("python"))
    Path("photos.tar").write_bytes(sample(1_000_000))
    assert output_of(f"{sys.executable} example.py") == "Buy milk.\n"
    assert output_of("mdpc decrypt -i alice notes.mdpc") == "Buy milk.\n"
    shell("mdpc decrypt -i alice photos.tar.mdpc | cmp - photos.tar")

    assert examples("cpp") == (HERE / "outside/main.cpp").read_text()  # test_install.py runs that.
    named = set(re.findall(r"\bmdpc_[a-z_]+", manual + (ROOT / "man/mdpc.3").read_text()))
    assert named <= set(re.findall(r"\bmdpc_[a-z_]+", (prefix / "include/mdpc/mdpc.h").read_text()))


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("good_reads", [0, 1, 5])
@pytest.mark.parametrize("stores_zero_first", [False, True])
def test_an_exception_in_a_python_callback_is_no_end_of_input(good_reads, stores_zero_first, library):
    sizes = [1000] * good_reads

    def read(_context, _address, size, count):
        if stores_zero_first:
            count[0] = 0
        count[0] = min(size, sizes.pop())
        return OK

    def write(_context, _address, size, count):
        count[0] = size
        return OK

    options = library.options(encrypt_to=library.public_keys(KEYS / "bike-l1.key.pub"))
    with pytest.raises(Failure, match="the callback `read`") as failure:
        library.call("encrypt_stream", options, MOVER(write), None, MOVER(read), None)
    assert (failure.value.status, sizes) == (1, [])


def outcome_of(work):
    """The status, and what `work` has appended to the bytes that it is given."""
    output = bytearray()
    try:
        work(output)
    except Failure as failure:
        return failure.status, bytes(output)
    return 0, bytes(output)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("folder", [VECTORS, SIGNED], ids=["unsigned", "signed"])
def test_the_example_files_open_or_fail_as_they_should(form, folder, library):
    def decrypt(case, output):
        passphrase = (case["passphrase"] or "").encode()
        changes = {"set_flags": RAW if case.get("raw") else 0}
        if case["key"]:
            changes["decrypt_with"] = library.secret_keys(folder / case["key"], passphrase)
        else:
            changes["set_passphrase"] = (passphrase, len(passphrase))
        if case.get("from"):
            changes["expect_signers"] = library.public_keys(folder / case["from"])
        library.decrypt(form, library.options(**changes), (folder / case["file"]).read_bytes(), output)

    cases = json.loads((folder / "manifest.json").read_text())
    assert len(cases) > 20
    for case in cases:
        status, data = outcome_of(functools.partial(decrypt, case))
        assert status == case["status"], case
        if status == 0:
            assert hashlib.sha256(data).hexdigest() == case["sha256"], case
        else:
            assert len(data) <= (0 if form == "buffer" else case["released"]), case


@pytest.mark.parametrize("signs", [False, True])
def test_ranges_are_those_of_the_command(signs, library, key):
    unit = PART if signs else PIECE
    size = 2 * unit + 100
    Path("data").write_bytes(sample(size))
    whole = shell(f"mdpc encrypt -r key.pub {f'--sign {SIGNED}/keys/signer.key' * signs} data").stdout
    middle = len(whole) * 3 // 4
    damaged = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    ranges = [(0, 0), (5, unit - 5), (unit - 1, 2), (2 * unit, 100), (2 * unit, 101), (size, 0), (2**64 - 1, 2**64 - 1)]
    keys = library.secret_keys(Path("key"))

    def from_command(source, offset, length):
        ran = shell(f"mdpc decrypt -i key --range {offset}:{length} {source} > out && echo 0 || echo $?")
        return int(ran.stdout), Path("out").read_bytes()

    statuses = set()
    for ciphertext in (whole, whole[:-16], whole + bytes(40_000), damaged):
        Path("file").write_bytes(ciphertext)
        for bounds in ranges:
            options = library.options(decrypt_with=keys, set_range=bounds)
            found = {form: outcome_of(functools.partial(library.decrypt, form, options, ciphertext)) for form in FORMS}
            status, data = from_command("file", *bounds)
            assert found["seekable"] == (status, data), bounds
            assert found["buffer"] == (status, b"" if status else data), bounds
            assert found["stream"] == from_command("<(cat file)", *bounds), bounds
            statuses.add(status)
    assert statuses == {0, 4}


def as_facts(found):
    """An object of the command's JSON as a report would have it."""
    plain = {name: value for name, value in found.items() if name not in ("file", "suites")}
    items = [plain] + [suite | {"kind": "recipients"} for suite in found.get("suites", [])]
    return [
        {name: str(value if isinstance(value, str) else int(value)) for name, value in item.items()} for item in items
    ]


def test_inspecting_gives_what_the_command_does(library):
    paths = [path for folder in (VECTORS, SIGNED) for path in sorted(folder.rglob("*")) if path.is_file()]
    printed = json.loads(shell(f"mdpc inspect --json {' '.join(map(str, paths))}", status=4).stdout)
    names = {name for found in printed for item in as_facts(found) for name in item}
    assert len({found["kind"] for found in printed}) == 5

    for path in paths:
        wanted = [item for found in printed if found["file"] == str(path) for item in as_facts(found)]
        try:
            report = library.new("inspect_buffer", path.read_bytes(), path.stat().st_size)
        except Failure as failure:
            assert (failure.status, wanted) == (4, []), path
            continue
        assert [library.facts(report, item, names) for item in range(library.c.mdpc_report_count(report))] == wanted
        library.c.mdpc_report_free(report)


def test_the_library_leaves_the_process_as_it_was(prefix, library_file, key):
    Path("probe.py").write_text(f"""
import ctypes, os, pathlib, re, sys, threading
sys.path.insert(0, "{HERE}")
from c_binding import Library

def state():
    status, limits = (pathlib.Path("/proc/self", name).read_text() for name in ("status", "limits"))
    is_dumpable = ctypes.CDLL(None).prctl(3, 0, 0, 0, 0)
    kept = re.findall(r"^(?:Sig[BIC]|Umask|Threads|NoNewPrivs).*", status, re.MULTILINE)
    return kept, limits, is_dumpable, os.listdir("/proc/self/fd"), os.getcwd()

threading.Thread(target=threading.Event().wait, daemon=True).start()  # With a first thread, libc takes two signals.
before = state()
library = Library("{library_file}", pathlib.Path("{prefix}/include/mdpc/mdpc.h"))
library.new("keys_generate", None, None, 0)
options = library.options(decrypt_with=library.secret_keys(pathlib.Path("key")), set_threads=3)
library.decrypt("stream", options, pathlib.Path("file").read_bytes(), bytearray())
assert state() == before, (state(), before)
""")
    shell("head -c 4000000 /dev/zero | mdpc encrypt -r key.pub -o file")
    probed = shell(f"{sys.executable} -B probe.py")
    assert probed.stdout + probed.stderr == b""


def listed_symbols():
    return {line for line in (HERE / "symbols.txt").read_text().splitlines() if line and not line.startswith("#")}


def test_the_library_exports_exactly_the_listed_symbols(prefix, library_file):
    rows = [line.split()[1:] for line in output_of(f"nm --dynamic --defined-only {library_file}").splitlines()]
    # A weak function is a compiler's copy of an inline one, and each program that needs it has its own.
    exported = {name for kind, name in rows if not (kind == "W" and re.match(r"_ZNK?4mdpc2v1", name))}
    assert listed_symbols() - exported == set(), "these have disappeared"
    assert exported - listed_symbols() == set(), "these are exported, but not in symbols.txt"
    assert {name for name in exported if name.startswith("mdpc_")} == set(prototypes(prefix / "include/mdpc/mdpc.h"))

    description = output_of(f"readelf --dynamic {library_file}")
    assert "soname: [libmdpc.so.1]" in description and "VERDEF" not in description


def test_the_listed_symbols_are_the_same_on_every_processor():
    """In a C++ name, size_t and uint64_t are spelled as the built-in types that they happen to be."""
    signatures = output_of(f"c++filt {' '.join(listed_symbols())}").splitlines()
    assert any(signature.startswith("mdpc::v1::encrypt(") for signature in signatures)
    assert [signature for signature in signatures if re.search(r"\b(long|int)\b", signature)] == []


def test_a_program_with_the_header_of_release_0_1_links_and_runs(prefix, data):
    shell(f"c++ -std=c++17 -I {HERE}/release_0_1 -MD -o old {HERE}/release_0_1/main.cpp $(pkg-config --libs mdpc)")
    assert "release_0_1/mdpc/mdpc.hpp" in Path("old.d").read_text()
    (described,) = json.loads(output_of("mdpc inspect --json key"))
    (default,) = (suite for suite in json.loads(output_of("mdpc suites --json")) if suite["default"])
    ending = f"bike-l1 {described['fingerprint']}\n{default['name']} current {default['security_bits']}\n"
    assert shell("./old < data.mdpc").stdout == b"-----BEGIN MDPC RAW MESSAGE-----\n" + data + ending.encode()
    assert "cut short" in shell("head -c 500 data.mdpc | ./old", status=4).message
