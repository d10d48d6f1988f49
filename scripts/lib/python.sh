# shellcheck shell=bash
# Python and its packages, in .cache/python. setup.sh sources this.

PYTHON_TOOLS=$PWD/.cache/python/bin
PYTHON_PACKAGES=(python3-venv ca-certificates)

# Debian's Python cannot make a virtual environment until python3-venv is installed.
has_venv_module() {
  python3 -c 'import ensurepip' 2>/dev/null
}

need_venv() {
  [[ ! -x $PYTHON_TOOLS/pip ]] || return 0
  has_venv_module || need_packages "${PYTHON_PACKAGES[@]}"
  python3 -m venv .cache/python >&2
}

pip_install() {
  need_venv
  "$PYTHON_TOOLS/python" -m pip install -q --no-compile --disable-pip-version-check "$@" </dev/null >&2
}

# Installs scripts/lib/requirements.txt, unless that list is there already.
need_python() {
  cmp -s scripts/lib/requirements.txt .cache/python/requirements.txt && return
  echo "Installing Python packages into .cache/python" >&2
  pip_install -r scripts/lib/requirements.txt
  cp scripts/lib/requirements.txt .cache/python/
}

# Installs only what conda_install.py needs, at the version that the list gives.
need_rattler() {
  pip_install -c scripts/lib/requirements.txt py-rattler
}
