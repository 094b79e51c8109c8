"""The network gives the same bytes on Arm, under qemu-user, as on this processor."""

import platform
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-fno-trapping-math", "-D_XOPEN_SOURCE=700"]
INCLUDES = [f"-I{folder}" for folder in (ROOT / "include", ROOT / "src", BUILD / "generated")]
PROGRAM = ROOT / "tests/cross/digest.c"


def digest(*command):
    story = (ROOT / "examples/ferry.txt").read_bytes()
    return subprocess.run(command, input=story, capture_output=True, check=True).stdout


@pytest.mark.skipif(platform.machine() != "x86_64", reason="NEON is tested directly on Arm")
def test_neon_equals_the_scalar_kernel_here(tmp_path):
    sources = [path for part in ("text", "nn", "syntax") for path in ROOT.glob(f"src/{part}/*.c")]
    sources += [ROOT / f"src/base/{name}.c" for name in ("arena", "error", "map", "utf8")]
    sources += [ROOT / f"src/analyze/{name}.c" for name in ("document", "statements", "evidence")]
    sources += [BUILD / f"generated/sy_builtin_{name}.c" for name in ("model", "parser")]
    sources += [BUILD / "generated/lang/lists.c"]
    arm, native = tmp_path / "arm", tmp_path / "native"
    for compiler, inputs, output in (
        ("aarch64-linux-gnu-gcc", ["-static", *sources], arm),
        ("cc", [BUILD / "libsayso.a"], native),
    ):
        subprocess.run(
            [compiler, *FLAGS, *INCLUDES, PROGRAM, *inputs, "-lm", "-o", output], check=True
        )
    expected = digest(native, "scalar")
    assert expected.count(b"\n") > 10
    assert digest("qemu-aarch64", arm, "neon") == expected
