# shellcheck shell=bash
# Sourced by the other scripts. Each function installs only what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/lib/python.sh

# Lets the compiler's cache serve a copy of the source in any folder.
export CCACHE_BASEDIR=$PWD CCACHE_SLOPPINESS=pch_defines,time_macros

# Their code or data ends up in Kith.
LIBRARY_PACKAGES=(opencc nlohmann-json3-dev libexpected-dev libhowardhinnant-date-dev libsqlite3-dev libre2-dev
  libutf8proc-dev libstemmer-dev libvalijson-dev libcli11-dev libmimetic-dev libspdlog-dev libical-dev)
BUILD_PACKAGES=(build-essential cmake ninja-build ccache pkg-config tzdata "${LIBRARY_PACKAGES[@]}")

# Where there is no apt, CMake names what is missing.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ((EUID != 0)) && ! { command -v sudo >/dev/null && sudo true; }; then
    echo "Some packages are missing, and sudo is not there or refused. Run this as root, then try again:" >&2
    echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >/dev/null
}

conda_program() {
  command -v micromamba mamba conda | head -n 1 || true
}

# need_conda_packages NAME PACKAGE...: installs the packages from conda-forge into .cache/NAME.
need_conda_packages() {
  [[ ! -f .cache/$1/installed ]] || return 0
  local conda
  conda=$(conda_program)
  echo "Installing ${*:2} into .cache/$1" >&2
  if [[ -n $conda ]]; then
    "$conda" create -y -q -p "$PWD/.cache/$1" --override-channels -c conda-forge "${@:2}" </dev/null >&2
  else
    need_rattler
    "$PYTHON_TOOLS/python" scripts/lib/conda_install.py ".cache/$1" "${@:2}" </dev/null >&2
  fi
  touch ".cache/$1/installed"
}

node_suits_openclaw() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number);
    process.exit((a === 24 && b >= 16) || (a === 26 && b >= 1) || a > 26 ? 0 : 1)' 2>/dev/null
}

need_node() {
  node_suits_openclaw && return
  export PATH="$PWD/.cache/node/bin:$PATH"
  node_suits_openclaw && return
  need_conda_packages node 'nodejs>=24.16,<25'
  hash -r
}

need_modules() {
  need_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error </dev/null >&2
}

# need_packages_and_modules PACKAGE...: installs Debian's packages while Node and its modules are fetched.
need_packages_and_modules() {
  if node_suits_openclaw || [[ -f .cache/node/installed || -n $(conda_program) ]] || has_venv_module; then
    # A pipeline runs both at once, waits for both and fails if either does. Unlike a background job, it gets Ctrl-C.
    need_modules | need_packages "$@"
  else
    # Node has to be fetched with Python, which apt has to bring first.
    need_packages "$@" "${PYTHON_PACKAGES[@]}"
  fi
  need_modules
}

# configure FOLDER [CMAKE ARGUMENTS]
configure() {
  [[ -f $1/build.ninja ]] || cmake -S . -B "$1" -G Ninja --log-level=WARNING -DKITH_PRECOMPILE=ON "${@:2}" >&2
}

# compile FOLDER [TARGETS]
compile() {
  ninja -C "$1" -j "$(node -p 'os.availableParallelism()')" "${@:2}" </dev/null >&2
}

build_package() {
  need_packages_and_modules "${BUILD_PACKAGES[@]}"
  configure build
  compile build
  node_modules/.bin/tsc >&2
  node_modules/.bin/tsc -p plugin/page >&2
  node scripts/lib/stage.ts
}

test_packages() {
  local ubuntu
  ubuntu=$(sed -n 's/^UBUNTU_CODENAME=//p' /etc/os-release 2>/dev/null || true)
  echo libgtest-dev mold clang clang-format shellcheck curl git
  # Ubuntu 22.04 has the sanitizers' libraries in a package that clang itself brings.
  [[ $ubuntu == jammy ]] || echo libclang-rt-dev
  # Ubuntu's package only installs the snap, which a user may have replaced with a Chromium of their own.
  command -v chromium >/dev/null || echo "chromium${ubuntu:+-browser}"
}

# Each major version of clang-format lays some code out differently.
need_formatter() {
  [[ $(clang-format --version 2>/dev/null) != *"version 14."* ]] || return 0
  need_conda_packages format clang-format=14
  export PATH="$PWD/.cache/format/bin:$PATH"
}

need_test_build() {
  [[ -z ${KITH_BUILT:-} ]] || return 0
  export KITH_BUILT=1
  # shellcheck disable=SC2046 # Each word is a package's name.
  need_packages_and_modules "${BUILD_PACKAGES[@]}" $(test_packages)
  command -v chromium >/dev/null || echo "There is no chromium on the PATH, so the page's tests will fail." >&2
  need_formatter
  build_package
  grep -q '^KITH_TESTS:BOOL=ON' build/CMakeCache.txt || cmake build -DKITH_TESTS=ON --log-level=WARNING >&2
}
