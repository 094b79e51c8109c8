#!/bin/sh
# Installs the system packages that a job lacks: install-packages.sh build|test|lint...
# With SAYSO_NO_INSTALL=1, or without apt, it only says what is missing.
set -eu

missing=""
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}
program() { need "$1" command -v "$2"; }
library() { need "$1" pkg-config --exists "$2"; }
header() { need "$1" sh -c "echo '#include <$2>' | ${CC:-cc} -E -"; }

for job in "$@"; do
    case $job in
    build)
        header build-essential stdio.h
        program cmake cmake
        program ninja-build ninja
        program pkg-config pkg-config
        library libjansson-dev jansson
        library libutf8proc-dev libutf8proc
        library libexpat1-dev expat
        library libgumbo-dev gumbo
        library libbrotli-dev libbrotlidec
        library libcmark-gfm-dev libcmark-gfm
        header libcmark-gfm-extensions-dev cmark-gfm-core-extensions.h
        library libqpdf-dev libqpdf
        library libarchive-dev libarchive
        library zlib1g-dev zlib
        library libzstd-dev libzstd
        library libsqlite3-dev "sqlite3 >= 3.35"
        library libmxml-dev mxml
        header libcivetweb-dev civetweb.h
        ;;
    test)
        library libcmocka-dev cmocka
        need python3-venv "${PYTHON:-python3}" -c "import ensurepip"
        program git git
        program ccache ccache
        program poppler-utils pdftotext
        program libreoffice-writer lowriter
        program neovim nvim
        program r-base-core Rscript
        program chromium chromium
        program default-jre-headless java
        program dpkg-dev dpkg-shlibdeps
        program file file
        program advancecomp advzip
        # The wheel links libarchive statically, and so needs what that is built on.
        library nettle-dev nettle
        library liblzma-dev liblzma
        library liblz4-dev liblz4
        header libbz2-dev bzlib.h
        if [ "$(uname -m)" = x86_64 ]; then
            header libsimde-dev simde/x86/avx512/dpbusd.h
            program qemu-user qemu-aarch64
            need "gcc-aarch64-linux-gnu libc6-dev-arm64-cross" \
                sh -c "echo '#include <stdio.h>' | aarch64-linux-gnu-gcc -E -"
        fi
        ;;
    lint)
        program clang-format clang-format
        program clang-tidy clang-tidy
        ;;
    *)
        echo "usage: $0 build|test|lint..." >&2
        exit 2
        ;;
    esac
done
[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
if [ -n "${SAYSO_NO_INSTALL:-}" ] || ! command -v apt-get >/dev/null ||
    ! command -v "${as_root:-apt-get}" >/dev/null; then
    cat >&2 <<END
sayso needs these system packages, by their Debian names:
   $missing
Install them, or your system's equivalents, and run this again.
docs/installation.md gives the names on other systems.
END
    exit 1
fi

echo "Installing missing system packages with ${as_root:+sudo }apt-get:$missing"
# One unreachable source need not stop the installation.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing
