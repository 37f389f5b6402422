import os
import re
import shutil
import subprocess

import pytest
from harness import ROOT


@pytest.fixture(scope="session")
def cloned(tmp_path_factory):
    """The README's build of the last commit, installed under `prefix`. Its sources are gone afterwards."""
    place = tmp_path_factory.mktemp("cloned")
    (recipe,) = re.findall(r"^cmake -S .*", (ROOT / "README.md").read_text(), re.MULTILINE)
    strictness = {"CXXFLAGS": "-Werror"} if os.environ.get("CI") == "true" else {}

    def in_source(command):
        subprocess.run(["bash", "-ec", command], check=True, cwd=place / "source", env=os.environ | strictness)

    subprocess.run(["git", "clone", "--quiet", "--depth", "1", f"file://{ROOT}", place / "source"], check=True)
    in_source(recipe.replace("sudo ", "") + " --prefix ../prefix")
    in_source("cd build && cpack -B ../..")

    # The same sources, with one more file, which is the example of a new command.
    manual = (ROOT / "docs/architecture.md").read_text()
    (example,) = re.findall(r"^```cpp\n(// cli/commands/count.cpp\n.*?)^```", manual, re.MULTILINE | re.DOTALL)
    (place / "source/cli/commands/count.cpp").write_text(example)
    # Under Make, a longer list of sources counts as new flags, and all that is compiled would be compiled again.
    in_source(r"find build \( -name '*.o' -o -name '*.gch' \) -exec touch --date tomorrow {} +")
    in_source("cmake --build build --target mdpc && mv build/mdpc ../mdpc-with-count")

    shutil.rmtree(place / "source")
    return place
