import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import BUILD, KEYS, PHRASE, run, sample  # noqa: E402

# Under nohup, or a script's `&`, these are ignored. mdpc would respect that, and outlive the tests that send them.
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test starts in an empty home directory, with mdpc on its PATH, and has a socket of its own for an agent."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{BUILD}:{os.environ['PATH']}")
    for sanitizer in ("ASAN", "UBSAN", "TSAN"):  # A finding must not look like one of mdpc's own statuses.
        monkeypatch.setenv(f"{sanitizer}_OPTIONS", "exitcode=99:verify_asan_link_order=0")
    for name in ("KEY", "KERNELS", "DEVICE", "ASKPASS", "SECRET_KEY"):
        monkeypatch.delenv(f"MDPC_{name}", raising=False)
    for name in ("XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as short_path:  # An agent exits when its socket is gone.
        monkeypatch.setenv("MDPC_AGENT", f"{short_path}/agent")
        yield


@pytest.fixture
def key():
    """The files `key` and `key.pub`."""
    shutil.copyfile(KEYS / "bike-l1-x25519.key", "key")
    shutil.copyfile(KEYS / "bike-l1-x25519.key.pub", "key.pub")
    os.chmod("key", 0o600)


@pytest.fixture
def data(key):
    """The contents of the file `data`, which `data.mdpc` holds for `key`."""
    contents = sample(100_000)
    Path("data").write_bytes(contents)
    run("encrypt", "-r", "key.pub", "-O", "data")
    return contents


@pytest.fixture
def locked(data):
    """The default key, which is `key` under the passphrase in the file `phrase`."""
    path = Path(".config/mdpc/key")
    path.parent.mkdir(parents=True)
    path.touch(0o600)
    path.write_text("# Mine\n" + (KEYS / "locked.key").read_text())
    Path("phrase").write_text(PHRASE)
    return path
