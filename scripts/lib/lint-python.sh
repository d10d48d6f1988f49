#!/usr/bin/env bash
# Checks the format, style and types of the Python in scripts/. With --fix it formats first.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "$0")/setup.sh"
need_python

options=(--no-cache --line-length 120 --target-version py311)
[[ ${1:-} != --fix ]] || "$PYTHON_TOOLS/ruff" format "${options[@]}" scripts
"$PYTHON_TOOLS/ruff" format --check "${options[@]}" scripts
"$PYTHON_TOOLS/ruff" check "${options[@]}" --select E,F,I,B,UP,SIM,ANN scripts
"$PYTHON_TOOLS/python" -m mypy --strict --untyped-calls-exclude safetensors --cache-dir .cache/mypy scripts
