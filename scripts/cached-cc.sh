#!/bin/sh
# A compiler launcher that shares objects between copies of the sources, each built in its own
# build/. The package tests build two such copies.
CCACHE_BASEDIR=$(dirname "$PWD") CCACHE_DEPEND=1 exec ccache "$@"
