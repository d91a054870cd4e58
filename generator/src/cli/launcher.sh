#!/bin/sh
# Runs the program of this name in lib/, with the libraries that are there.
self=$(readlink -f -- "$0")
lib=${self%/*}/lib
LD_LIBRARY_PATH=$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec "$lib/${self##*/}" "$@"
