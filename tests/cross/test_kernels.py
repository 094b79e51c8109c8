"""Kernels that this processor may lack give the scalar kernel's bytes through the network."""

import platform
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
FLAGS = ["-std=c11", "-O2", "-ffp-contract=off", "-fno-trapping-math", "-D_XOPEN_SOURCE=700"]
INCLUDES = [f"-I{folder}" for folder in (ROOT / "include", ROOT / "src", BUILD / "generated")]
PROGRAM = ROOT / "tests/cross/digest.c"

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")


def compiled(compiler, output, *inputs):
    subprocess.run([compiler, *FLAGS, *INCLUDES, *inputs, "-lm", "-o", output], check=True)
    return output


def digest(*command):
    story = (ROOT / "examples/ferry.txt").read_bytes()
    return subprocess.run(command, input=story, capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    native = tmp_path_factory.mktemp("native") / "digest"
    found = digest(compiled("cc", native, PROGRAM, BUILD / "libsayso.a"), "scalar")
    assert found.count(b"\n") > 10
    return found


def test_the_arm_kernels_under_qemu(tmp_path, expected):
    sources = [path for part in ("text", "nn", "syntax") for path in ROOT.glob(f"src/{part}/*.c")]
    sources += [ROOT / f"src/base/{name}.c" for name in ("arena", "error", "map", "utf8")]
    sources += [ROOT / f"src/analyze/{name}.c" for name in ("document", "statements", "evidence")]
    sources += [BUILD / f"generated/sy_builtin_{name}.c" for name in ("model", "parser")]
    sources += [BUILD / "generated/lang/lists.c"]
    unused = ["-ffunction-sections", "-Wl,--gc-sections"]
    options = ["-static", "-O3", "-march=armv8.2-a+dotprod", *unused]
    arm = compiled("aarch64-linux-gnu-gcc", tmp_path / "arm", *options, PROGRAM, *sources)
    for kernel in ("neon", "dotprod"):
        assert digest("qemu-aarch64", "-cpu", "max", arm, kernel) == expected


def test_the_vnni_kernel_with_emulated_instructions(tmp_path, expected):
    """qemu has no AVX-512, so SIMDe stands in for those instructions."""
    (tmp_path / "immintrin.h").write_text(
        "#define SIMDE_NO_NATIVE\n#define SIMDE_NO_INLINE\n#define SIMDE_ENABLE_NATIVE_ALIASES\n"
        "#include <simde/x86/avx512/add.h>\n#include <simde/x86/avx512/dpbusd.h>\n"
        "#include <simde/x86/avx512/setzero.h>\n"
        # SIMDe's own rounds twice.
        "#define _mm512_fmadd_ps(a, b, c) ({ __typeof__(a + 0) sum = a;"
        " for (int i = 0; i < 16; i++) sum[i] = fmaf(a[i], b[i], c[i]); sum; })\n"
    )
    (tmp_path / "choose.c").write_text(
        '#include "nn/kernel.h"\nextern const sy_kernel sy_kernel_vnni;\n'
        "const sy_kernel *sy_kernel_find(const char *name) { return &sy_kernel_vnni; }\n"
    )
    sources = [PROGRAM, tmp_path / "choose.c", ROOT / "src/nn/kernel_vnni.c", BUILD / "libsayso.a"]
    program = compiled("cc", tmp_path / "vnni", f"-I{tmp_path}", "-Wno-psabi", *sources)
    assert digest(program, "vnni") == expected
