# shellcheck shell=bash
# Sourced by the other scripts. Each function installs only what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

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
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >/dev/null
}

# need_conda_packages NAME PACKAGE...: installs the packages from conda-forge into .cache/NAME.
need_conda_packages() {
  [[ ! -f .cache/$1/installed ]] || return 0
  local conda
  conda=$(command -v micromamba mamba conda | head -n 1 || true)
  if [[ -z $conda ]]; then
    echo "This needs ${*:2} from conda-forge. Install micromamba for the script to fetch it." >&2
    exit 1
  fi
  echo "Installing ${*:2} into .cache/$1" >&2
  "$conda" create -y -q -p "$PWD/.cache/$1" --override-channels -c conda-forge "${@:2}" </dev/null >&2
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

# configure FOLDER [CMAKE ARGUMENTS]
configure() {
  [[ -f $1/build.ninja ]] || cmake -S . -B "$1" -G Ninja --log-level=WARNING -DKITH_PRECOMPILE=ON "${@:2}" >&2
}

# compile FOLDER [TARGETS]
compile() {
  ninja -C "$1" -j "$(node -p 'os.availableParallelism()')" "${@:2}" </dev/null >&2
}

build_package() {
  need_packages "${BUILD_PACKAGES[@]}"
  need_modules
  configure build
  compile build
  node_modules/.bin/tsc >&2
  node_modules/.bin/tsc -p plugin/page >&2
  node scripts/lib/stage.ts
}

need_test_build() {
  [[ -z ${KITH_BUILT:-} ]] || return 0
  export KITH_BUILT=1
  need_packages "${BUILD_PACKAGES[@]}" libgtest-dev mold clang libclang-rt-dev clang-format shellcheck chromium
  build_package
  grep -q '^KITH_TESTS:BOOL=ON' build/CMakeCache.txt || cmake build -DKITH_TESTS=ON --log-level=WARNING >&2
}
