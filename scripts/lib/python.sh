# shellcheck shell=bash
# Sourced after setup.sh by the scripts that run Python.

PYTHON_TOOLS=$PWD/.cache/python/bin

# Installs scripts/lib/requirements.txt into .cache/python, unless that list is there already.
need_python() {
  cmp -s scripts/lib/requirements.txt .cache/python/requirements.txt && return
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
  echo "Installing Python packages into .cache/python" >&2
  [[ -x $PYTHON_TOOLS/pip ]] || python3 -m venv .cache/python
  "$PYTHON_TOOLS/python" -m pip install -q --no-compile -r scripts/lib/requirements.txt </dev/null >&2
  cp scripts/lib/requirements.txt .cache/python/
}
