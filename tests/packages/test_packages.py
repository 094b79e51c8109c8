"""Each way of installing sayso gives a working one, far from the checkout."""

import json
import lzma
import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
STORY = "“The ferry is safe,” Ana Ruiz said."
CLEAN = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
# A package that is built as build/ is takes that folder's objects from the compiler cache.
CLEAN |= {
    "CC": os.environ.get("CC", "cc"),
    "CMAKE_C_COMPILER_LAUNCHER": str(ROOT / "scripts/cached-cc.sh"),
    "SKBUILD_BUILD_DIR": "build",
}


@pytest.fixture
def run(tmp_path):
    def run(*command, **environment):
        done = subprocess.run(
            [str(part) for part in command],
            input=STORY,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env={**CLEAN, **environment},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def assert_program_works(run, program):
    record = json.loads(run(program, "extract", "--format", "jsonl"))
    assert record["sources"][record["statements"][0]["speaker"]]["name"] == "Ana Ruiz"


def install_and_try(run, folder, requirement):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", requirement)
    script = "import sayso; print(sayso.extract(input()).statements[0].speaker.name)"
    assert run(folder / "bin/python", "-c", script) == "Ana Ruiz\n"
    assert_program_works(run, folder / "bin/sayso")


def test_the_wheel_built_from_the_sdist_is_self_contained(run, tmp_path):
    run(sys.executable, ROOT / "packaging/build_wheel.py", tmp_path / "dist")
    [wheel] = (tmp_path / "dist").glob("sayso-*-py3-none-manylinux*.whl")
    install_and_try(run, tmp_path / "venv", wheel)

    [package] = (tmp_path / "venv").glob("lib/*/site-packages/sayso")
    assert (package / "py.typed").exists()
    loaded = run("ldd", package / "libsayso-python.so", package / "bin/sayso").splitlines()
    from_system = {line.split()[0].split(".so")[0] for line in loaded if "=> /lib" in line}
    assert from_system <= {"libc", "libm", "libz", "libexpat", "libstdc++", "libgcc_s"}

    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [index] = [name for name in names if name.endswith("bundled/README.txt")]
        credits = archive.read(index).decode()
        weights = (ROOT / "models/default.model").read_bytes()[-4096:]
        assert sum(archive.read(name).count(weights) for name in names) == 1
    bundled = [Path(name).name for name in names if name.startswith("sayso.libs/lib")]
    assert bundled and all(library in credits for library in bundled)
    assert any(name.endswith("bundled/jansson.txt") for name in names)
    assert "libarchive.a" in credits

    # These go through the libraries that are linked in, and those that are copied in.
    story = tmp_path / "story.txt.xz"
    story.write_bytes(lzma.compress(STORY.encode()))
    drafts = [ROOT / "tests/fixtures/drafts" / name for name in ("revised.docx", "typed-note.pdf")]
    run(package / "bin/sayso", "ingest", story, *drafts)
    assert "Ana Ruiz" in run(package / "bin/sayso", "search", "safe")
    assert wheel.stat().st_size < 25_000_000


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_pip_installs_from_git(run, tmp_path):
    install_and_try(run, tmp_path / "venv", f"git+{ROOT.as_uri()}")


def test_c_programs_build_against_the_installed_library(run, tmp_path):
    prefix = tmp_path / "prefix"
    run("cmake", "--install", BUILD, "--prefix", prefix)
    assert_program_works(run, prefix / "bin/sayso")
    assert list(prefix.rglob("libsayso.so.1"))
    [pc] = prefix.rglob("sayso.pc")
    example = ROOT / "examples/speakers.c"
    expected = "Ana Ruiz asserts: “The ferry is safe,”\n"

    flags = run("pkg-config", "--cflags", "--libs", "sayso", PKG_CONFIG_PATH=str(pc.parent))
    run("cc", "-std=c11", "-Wall", "-Werror", example, *shlex.split(flags), "-o", "shared")
    assert run("./shared", LD_LIBRARY_PATH=str(pc.parents[1])) == expected

    flags = run("pkg-config", "--cflags", "--libs", "--static", pc)
    run("cc", example, *shlex.split(flags.replace("-lsayso", "-l:libsayso.a")), "-o", "static")
    assert run("./static") == expected

    run("cmake", "-S", ROOT / "examples", "-B", "example", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "example")
    assert run("example/speakers") == expected


def test_the_library_exports_what_the_header_declares_and_no_more(run):
    listed = run("nm", "-D", "--defined-only", BUILD / "libsayso.so").splitlines()
    header = "".join(path.read_text() for path in (ROOT / "include").rglob("*.h"))
    declared = set(re.findall(r"^SAYSO_API[^(;]*?(\w+)\(", header, re.MULTILINE))
    assert {line.split()[-1] for line in listed} == declared


def test_the_debian_package_holds_a_working_installation(run, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path / "deb")
    [package] = (tmp_path / "deb").glob("sayso_*.deb")
    assert "libjansson" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, "root")
    usr = tmp_path / "root/usr"
    assert_program_works(run, usr / "bin/sayso")
    for name in (
        "include/sayso.h",
        "share/man/man1/sayso.1.gz",
        "share/bash-completion/completions/sayso",
        "share/zsh/vendor-completions/_sayso",
        "share/fish/vendor_completions.d/sayso.fish",
        "share/doc/sayso/copyright",
    ):
        assert (usr / name).stat().st_size > 100
