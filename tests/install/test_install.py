"""Each way to get mdpc gives a program that works outside the checkout. MDPC_BUILD names a static build."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, ROOT, shell

MAIN_JOB = """
    mkdir -p in/sub out && head -c 100000 /dev/urandom > in/sub/file
    mdpc keygen -o key
    tar c in | mdpc encrypt -r key.pub | mdpc decrypt -i key | tar x -C out
    diff -r in out/in
    age -r $(age-plugin-mdpc --recipient key.pub) in/sub/file | age -d -i <(age-plugin-mdpc --export key) > out/file
    cmp in/sub/file out/file
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def do_main_job(prefix):
    prefix = Path(prefix).resolve()
    used = shell(f"PATH={prefix}/bin:/usr/bin:/bin; {MAIN_JOB} command -v mdpc age-plugin-mdpc")
    assert used.stdout.decode() == f"{prefix}/bin/mdpc\n{prefix}/bin/age-plugin-mdpc\n"


def check_layout(prefix):
    pages = [f"share/man/man{page.suffix[1]}/{page.name}" for page in (ROOT / "man").iterdir()]
    for pattern in (
        *pages,
        "bin/mdpc-virtual-board",
        *(
            place.format(program)
            for program in ("mdpc", "age-plugin-mdpc")
            for place in ("share/bash-completion/completions/{}", "share/zsh/*/_{}", "share/fish/*/{}.fish")
        ),
        "lib/udev/rules.d/60-mdpc.rules",
        "include/mdpc/mdpc.h",
        "include/mdpc/mdpc.hpp",
        "lib*/**/libmdpc.so.1",
    ):
        assert list(Path(prefix).glob(pattern)), pattern


def test_a_build_from_a_git_url(cloned):
    check_layout(cloned / "prefix")
    do_main_job(cloned / "prefix")


def test_the_installed_program_passes_the_commands_tests(cloned, tmp_path):
    command = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        f"--numprocesses={2 * os.cpu_count()}",
        f"--basetemp={tmp_path}/in",
    ]
    environment = os.environ | {"MDPC_BUILD": str(cloned / "prefix/bin")}
    # The release build has passed them all. These two reach every library that this build links dynamically.
    tests = (
        ["tests/cli"]
        if os.environ.get("MDPC_LONG") == "1"
        else [f"tests/cli/test_{name}.py" for name in ("everyday", "manuals")]
    )
    subprocess.run([*command, *tests], check=True, cwd=ROOT, env=environment)


def test_one_new_file_adds_a_command(cloned):
    mdpc = cloned / "mdpc-with-count"
    assert re.search(r"\n  suites .*\n  count +Count the suites\n", shell(f"{mdpc} --help").stdout.decode())
    assert b"--current" in shell(f"{mdpc} count --help").stdout
    assert shell(f"{mdpc} count; {mdpc} count --current").stdout == b"32\n6\n"


def test_the_debian_package(cloned):
    (package,) = cloned.glob("mdpc_*.deb")
    depends = shell(f"dpkg-deb --field {package} Depends").stdout
    assert b"libssl" in depends and b"libsodium" in depends
    shell(f"dpkg-deb --extract {package} root")
    check_layout("root/usr")
    do_main_job("root/usr")


def test_the_static_tarball():
    shell(f"cpack --config {BUILD}/CPackConfig.cmake -G TGZ -B packed && tar xf packed/mdpc-*.tar.gz")
    (prefix,) = Path().glob("mdpc-*")
    assert b"NEEDED" not in shell(f"readelf --dynamic {prefix}/bin/mdpc").stdout
    check_layout(prefix)
    do_main_job(prefix)


def test_an_outside_program_finds_the_cmake_package(cloned):
    shutil.copytree(ROOT / "tests/install/outside", "outside")
    # The package must raise the standard to what its header needs.
    shell(
        f"cmake -S outside -B build -DCMAKE_PREFIX_PATH={cloned}/prefix -DCMAKE_CXX_STANDARD=11 && cmake --build build"
    )
    assert shell("echo hello | build/outside").stdout == b"hello\n"


def test_an_outside_program_uses_pkg_config(cloned):
    (description,) = cloned.glob("prefix/**/mdpc.pc")
    program = shell(f"""
        export PKG_CONFIG_PATH={description.parent} LD_LIBRARY_PATH={description.parent.parent}
        c++ -std=c++17 -o outside {ROOT}/tests/install/outside/main.cpp $(pkg-config --cflags --libs mdpc)
        echo hello | ./outside""")
    assert program.stdout == b"hello\n"
