"""--recursive and --output-dir, and directories given to verify and inspect."""

import json
import os
import shutil
from pathlib import Path

import pytest
from harness import KEYS, run, shell
from trees import DECRYPT, ENCRYPT, THEN, contents, files_in, make_photos, marks, mirror, mode_of, put, restore, touched


@pytest.fixture(autouse=True)
def photos(key):
    make_photos()


@pytest.mark.parametrize("form, options", [([], []), (["-a"], []), (["--raw"], ["--raw"])])
def test_a_mirror_and_back(form, options):
    before = marks("photos")
    assert mirror(*form).message == ""
    assert files_in("cloud") == sorted(f"{name}.mdpc" for name in files_in("photos"))
    assert restore(*options).message == ""
    assert contents("back") == contents("photos") and "nothing/here" in contents("back")
    for name in files_in("photos"):
        times = {os.stat(path).st_mtime_ns for path in (f"photos/{name}", f"cloud/{name}.mdpc", f"back/{name}")}
        assert len(times) == 1
        assert mode_of(f"cloud/{name}.mdpc") == mode_of(f"photos/{name}")
        assert mode_of(f"back/{name}") == mode_of(f"photos/{name}") & 0o700
    assert {mode_of(path) for path in ("back", "back/2024", "back/nothing/here")} == {0o700}
    assert touched(before, "photos") == []


def test_modes_that_are_not_copied():
    put("photos/su", mode=0o6755)
    os.chmod("photos/2024", 0o500)
    mirror()
    assert mode_of("cloud/su.mdpc") == 0o755 and mode_of("cloud/2024") == 0o700
    os.chmod("photos/2024", 0o700)
    os.chmod("cloud/su.mdpc", 0o4777)
    restore()
    assert mode_of("back/su") == 0o700


@pytest.mark.parametrize("tree, dest", [("photos/", "a/b/c/"), ("./photos/.", "cloud/."), ("link", "to-cloud")])
def test_ways_to_name_the_directories(tree, dest):
    os.symlink("photos", "link")
    os.mkdir("cloud")
    os.symlink("cloud", "to-cloud")
    run(*ENCRYPT, "--output-dir", dest, tree)
    assert files_in(dest) == sorted(f"{name}.mdpc" for name in files_in("photos"))


def test_a_mirror_takes_everything():
    put("photos/.git/HEAD")
    put("photos/.mdpc-recipients")
    put("photos/on .mdpc-tmp- files.txt")
    run("encrypt", "-r", "key.pub", "-O", "photos/cat.jpg")
    mirror()
    restore()
    assert contents("back") == contents("photos")
    run("decrypt", "-i", "key", "-O", "cloud/.git/HEAD.mdpc")
    assert len(json.loads(run("inspect", "--json", "cloud").stdout)) == len(files_in("photos"))


def test_a_list_of_files_and_trees():
    put("notes")
    run("encrypt", "-r", "key.pub", "--output-dir", "flat", "notes", "photos/2024/dog.jpg", "./notes")
    assert files_in("flat") == ["dog.jpg.mdpc", "notes.mdpc"] and os.stat("flat/notes.mdpc").st_mtime_ns == THEN
    run("decrypt", "-i", "key", "--output-dir", ".", "flat/dog.jpg.mdpc")
    assert Path("dog.jpg").read_bytes() == Path("photos/2024/dog.jpg").read_bytes()
    put("more/2024/bird.jpg")
    mirror("notes", "more")
    assert {"notes.mdpc", "2024/bird.jpg.mdpc", "2024/dog.jpg.mdpc"} <= set(files_in("cloud"))


def test_in_place():
    plain = files_in("photos")
    put("photos/.git/HEAD")
    shutil.copyfile("key.pub", "photos/.mdpc-recipients")
    run("encrypt", "-r", "key.pub", "-a", "-o", "photos/letter.txt", input=b"letter")
    run("encrypt", "-r", "key.pub", "-o", "photos/blob", input=b"blob")
    before = marks()
    assert run(*ENCRYPT, "-O", "photos", "photos/2024").message == ""
    assert touched(before) == sorted(f"photos/{name}.mdpc" for name in plain)
    assert f"{len(plain)} of {len(plain)} files failed" in run(*ENCRYPT, "-O", "photos", status=1).message

    whole = contents("photos")
    for name in plain:
        os.remove(f"photos/{name}")
    assert run(*DECRYPT, "-O", "photos").message == ""
    assert contents("photos") == whole


def test_plaintext_with_the_suffix_is_named():
    put("photos/diary.mdpc", b"Dear diary")
    assert "photos/diary.mdpc: it was passed over" in run(*ENCRYPT, "-O", "photos").message


def test_a_restore_names_what_it_leaves_out():
    mirror()
    put("cloud/README")
    put("cloud/.x.mdpc.mdpc-tmp-abcdefghij")
    message = restore().message
    assert "cloud/README: it was passed over" in message and "temporary file" in message
    assert contents("back") == contents("photos")
    assert "no file whose name ends in .mdpc" in run(*DECRYPT, "-O", "photos").message


def test_links_and_special_files_are_named_and_not_followed():
    put("private/secret")
    whole = files_in("photos")
    odd = {"to-file": "../private/secret", "to-folder": "../private", "loop": ".", "broken\x1b[2J": "nowhere"}
    for name, target in odd.items():
        os.symlink(target, f"photos/{name}")
    os.mkfifo("photos/fifo")
    for message in (mirror().message, run(*ENCRYPT, "-O", "photos").message, run("inspect", "photos").message):
        assert message.count("symbolic link was not followed") == 4 and "photos/fifo: this special file" in message
        assert "photos/to-folder" in message and "\x1b" not in message
    assert files_in("cloud") == sorted(f"{name}.mdpc" for name in whole) and os.listdir("private") == ["secret"]


@pytest.mark.parametrize("command", [ENCRYPT, DECRYPT])
@pytest.mark.parametrize("dest", ["photos", "photos/new/deeper", "link/new", "other/../photos/2024"])
def test_dest_inside_dir(command, dest):
    os.symlink("photos/2024", "link")
    os.mkdir("other")
    before = contents("photos")
    assert "is inside photos" in run(*command, "--output-dir", dest, "photos", status=2).message
    assert contents("photos") == before


def test_dir_inside_dest_gets_no_output():
    put("photos/photos/x")
    before = marks("photos")
    assert "which is being read" in run(*ENCRYPT, "--output-dir", ".", "photos", status=1).message
    assert touched(before, "photos") == [] and Path("cat.jpg.mdpc").exists()


@pytest.mark.parametrize("force", [[], ["-f"], ["--update"], ["--dry-run"]])
@pytest.mark.parametrize(
    "other, arguments", [("a/cat.jpg", ["a"]), ("a/cat.jpg", ["a/cat.jpg"]), ("a/cat.jpg.mdpc/x", ["a"])]
)
def test_two_inputs_with_one_output(other, arguments, force):
    put(other)
    message = mirror(*force, *arguments, status=2).message
    assert "a/cat.jpg" in message and "photos/cat.jpg would both be written to cloud/cat.jpg.mdpc" in message
    assert not Path("cloud").exists()


def test_a_file_whose_output_is_a_directory_of_its_tree():
    put("photos/cat.jpg.mdpc/x")
    message = mirror(status=1).message
    assert "would both be written" in message and "1 of 7 files failed" in message
    assert "cat.jpg.mdpc/x.mdpc" in files_in("cloud")


def test_names_that_differ_in_case_are_two():
    put("photos/CAT.jpg", b"other")
    put("photos/NOTHING/x")
    for options in ([], ["-f"]):
        mirror(*options)
        restore(*options)
        assert contents("back") == contents("photos")


@pytest.mark.parametrize("options", [["-O"], ["--output-dir", "cloud"]])
def test_a_name_too_long_for_its_suffix(options):
    put("photos/" + "a" * 250)
    put("photos/" + "b" * 251)
    for _ in ("new", "replaced"):
        message = run(*ENCRYPT, "-f", *options, "photos", status=1).message
        assert "b" * 251 + ": its name is too long for the suffix" in message and "1 of 8 files failed" in message


@pytest.mark.parametrize("options", [[], ["-f"], ["--update"]])
@pytest.mark.parametrize(
    "link, target, failures",
    [
        ("cat.jpg.mdpc", "../outside/old", 1),
        ("cat.jpg.mdpc", "../outside/new", 1),
        ("cat.jpg.mdpc", "/dev/stdout", 1),
        ("cat.jpg.mdpc", "/dev/null", 1),
        ("2024", "../outside", 3),
    ],
)
def test_a_link_that_leads_out_of_dest(link, target, failures, options):
    put("outside/old", time=THEN - 10**12)
    os.mkdir("cloud")
    os.symlink(target, f"cloud/{link}")
    result = mirror(*options, status=1)
    assert f"cloud/{link}: a symbolic link leads it to" in result.message and "outside cloud" in result.message
    assert f"{failures} of 6 files failed" in result.message
    assert contents("outside") == {"old": b"data"} and result.stdout == b""


def test_links_within_dest():
    os.makedirs("cloud/moved")
    os.symlink("moved", "cloud/2024")
    mirror()
    assert "dog.jpg.mdpc" in files_in("cloud/moved")
    os.remove("cloud/-.mdpc")
    os.symlink("cat.jpg.mdpc", "cloud/-.mdpc")
    assert "also the output of another file" in mirror("-f", status=1).message
    assert run("decrypt", "-i", "key", "cloud/cat.jpg.mdpc").stdout == Path("photos/cat.jpg").read_bytes()


def test_in_place_no_output_follows_a_link():
    os.symlink("2024/dog.jpg", "photos/cat.jpg.mdpc")
    before = marks()
    assert "is not followed" in run(*ENCRYPT, "-fO", "photos", status=1).message
    assert "photos/2024/dog.jpg" not in touched(before)


def test_what_is_in_the_way_stays():
    put("cloud/2024")
    put("cloud/cat.jpg.mdpc/x")
    os.mkfifo("cloud/-.mdpc")
    message = mirror("-f", status=1).message
    for cause in ("2024: it should be a directory", "cat.jpg.mdpc: it is a directory", "not a plain file", "5 of 6"):
        assert cause in message
    assert "should be a directory" in run(*ENCRYPT, "--output-dir", "key", "photos", status=1).message


def test_an_output_is_never_an_input_or_a_key():
    run("encrypt", "-r", "key.pub", "-O", "photos/cat.jpg")
    run("encrypt", "-r", "key.pub", "-o", "photos/cat.jpg.mdpc.mdpc", input=b"other")
    run("encrypt", "-r", "key.pub", "-o", "photos/id.mdpc", input=b"other")
    shutil.copyfile(KEYS / "bike-l1.key", "photos/id")
    before = marks()
    message = run(*DECRYPT, "-fO", "photos", status=1).message
    assert "it is also an input" in message and "it holds a key" in message
    assert touched(before) == ["photos/cat.jpg"]


def test_a_listing_is_not_written_over_a_listed_file():
    mirror()
    before = marks()
    for command in ("inspect", "rekey -i key -r key.pub --dry-run", "decrypt --recursive --dry-run -O"):
        assert "it is also an input" in shell(f"mdpc {command} cloud >> cloud/cat.jpg.mdpc", 1).message
    assert touched(before) == []


def test_each_part_of_a_tree_needs_its_list_approved_first(monkeypatch):
    shutil.copyfile("key.pub", "photos/2024/.mdpc-recipients")
    monkeypatch.setenv("MDPC_KEY", "key")
    before = marks()
    assert "approve" in run("encrypt", "--recursive", "-O", "photos", status=1).message
    assert touched(before) == []


def test_verify_and_inspect():
    mirror()
    put("cloud/README")
    names = [f"cloud/{name}" for name in files_in("cloud") if name != "README"]
    assert sorted(row["file"] for row in json.loads(run("inspect", "--json", "cloud").stdout)) == names
    assert run("verify", "-i", "key", "cloud").message == ""
    assert run("verify", "-v", "-i", "key", "cloud").message.count("is intact") == len(names)
    os.truncate("cloud/cat.jpg.mdpc", 20_000)
    message = run("verify", "-i", "key", "cloud", status=4).message
    assert "cloud/cat.jpg.mdpc: " in message and "1 of 6 files failed" in message


@pytest.mark.parametrize("command", [["verify", "-i", "key"], ["inspect"]])
def test_an_empty_backup_fails_its_check(command):
    assert "no encrypted file" in run(*command, "photos", status=1).message


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        ("encrypt photos", 1, "use --recursive"),
        ("encrypt --output-dir cloud photos", 1, "use --recursive"),
        ("encrypt --recursive --output-dir cloud fotos", 1, "fotos: cannot open"),
        ("verify --recursive photos", 2, "searches directories without that"),
        ("decrypt -O photos", 1, "use --recursive"),
        ("encrypt --recursive photos", 2, "--recursive needs --output-dir"),
        ("encrypt --recursive -o out photos", 2, "--recursive needs --output-dir"),
        ("encrypt -O --output-dir cloud key", 2, "either -O or --output-dir"),
        ("encrypt -o out --output-dir cloud key", 2, "either -o or --output-dir"),
        ("encrypt --output-dir cloud", 2, "standard input has none"),
        ("encrypt --output-dir - key", 2, "not standard output"),
        ("encrypt --output-dir cloud --exec -- true", 2, "--exec has none"),
        ("encrypt --update -o out", 2, "standard input has none"),
        ("encrypt --update key", 2, "needs a named output"),
        ("encrypt --update -o out /dev/null", 2, "only on plain files"),
        ("encrypt --dry-run key", 2, "needs a named output"),
        ("decrypt --output-dir back key", 2, "ends in .mdpc"),
        ("decrypt --output-dir back --range 0:1 x.mdpc", 2, "part of a file"),
        ("decrypt --update --salvage -O x.mdpc", 2, "either --salvage or --update"),
    ],
)
def test_wrong_usage(arguments, status, cause, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", "key")
    before = marks()
    assert cause in run(*arguments.split(), status=status).message
    assert touched(before) == [] and not Path("cloud").exists()
