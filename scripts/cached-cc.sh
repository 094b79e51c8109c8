#!/bin/sh
# A compiler launcher that shares objects between copies of the sources, each built in its own
# build/. The package tests build two such copies, from Python, which may change the locale.
CCACHE_BASEDIR=$(dirname "$PWD") CCACHE_DEPEND=1 CCACHE_SLOPPINESS=locale exec ccache "$@"
