# shellcheck shell=bash
# Sourced by scripts/package. Fetches what the package is built with and from, each piece by its checksum.

PINS=scripts/lib/package
CROSS=$PWD/build/cross

# Installs requirements.txt, which has the compiler and the zone database, into build/cross/tools.
need_cross_tools() {
  cmp -s $PINS/requirements.txt "$CROSS/tools/requirements.txt" && return
  python3 -m pip --version >/dev/null 2>&1 || need_packages python3-pip
  echo "Installing zig and the zone database into build/cross/tools" >&2
  # What another compiler built is not reused.
  rm -rf "$CROSS/tools" "$CROSS/targets"
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install -q --no-compile --only-binary :all: --require-hashes \
    --target "$CROSS/tools" -r $PINS/requirements.txt </dev/null >&2
  cp $PINS/requirements.txt "$CROSS/tools/"
}

# The Debian mirror that apt uses. Ubuntu uses none, but has the address of Debian's own in python-apt-common.
debian_mirror() {
  # shellcheck disable=SC2016 # The field is apt's to expand.
  local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n '/^http/ { p; q }')}
  if [[ -z $mirror ]]; then
    need_packages python-apt-common
    mirror=$(awk '$1 == "BaseURI:" { print $2; exit }' /usr/share/python-apt/templates/Debian.info)
  fi
  echo "${mirror%/}"
}

# download URL FILE SHA256. It is apt that downloads, so that apt's proxy is used.
download() {
  local log
  log=$(/usr/lib/apt/apt-helper download-file "${1//+/%2b}" "$2" "SHA256:$3" 2>&1 </dev/null) && return
  echo "$log" >&2
  echo "Could not get $1 with its pinned checksum. DEBIAN_MIRROR can name another mirror, or Debian's archive." >&2
  exit 1
}

# unpack FILE FOLDER. A .debian.tar file holds Debian's patches to the source that is already in the folder.
unpack() {
  mkdir -p "$2"
  case $1 in
    *.deb) dpkg-deb --fsys-tarfile "$1" | tar -x -C "$2" --no-same-owner --exclude ./usr/lib ;;
    *.debian.tar.*)
      tar -xf "$1" -C "$2" --no-same-owner
      grep -v '^#' "$2/debian/patches/series" | xargs -I {} patch -s -p1 -d "$2" -i debian/patches/{}
      ;;
    *) tar -xf "$1" -C "$2" --no-same-owner --strip-components 1 ;;
  esac
}

# Three libraries write some of their files with programs of their own, which run on this machine.
generate_sources() (
  cd "$CROSS/sources/sqlite" || exit
  ./configure --disable-tcl CFLAGS=-O0
  make sqlite3.c

  cd ../snowball || exit
  # Kith stems only English.
  sed -i '/^english /!d' libstemmer/modules.txt
  make CFLAGS=-O0 libstemmer/libstemmer_utf8.c libstemmer/modules_utf8.h src_c/stem_UTF_8_english.c

  cd ../re2/re2 || exit
  sed -i "s|^_UNICODE_DIR = .*|_UNICODE_DIR = '../../unicode/usr/share/unicode'|" unicode.py
  python3 make_unicode_casefold.py >unicode_casefold.cc
  python3 make_unicode_groups.py >unicode_groups.cc
  perl make_perl_groups.pl >perl_groups.cc
)

# Unpacks each library of sources.txt into build/cross/sources/NAME.
need_sources() {
  cmp -s $PINS/sources.txt "$CROSS/sources/sources.txt" && return
  local mirror name path checksum file
  mirror=$(debian_mirror)
  echo "Fetching the libraries into build/cross/sources" >&2
  rm -rf "$CROSS/sources" "$CROSS/targets"
  mkdir -p "$CROSS/sources"
  while read -r name path checksum; do
    file=$CROSS/sources/${path##*/}
    download "$mirror/pool/main/$path" "$file" "$checksum"
    unpack "$file" "$CROSS/sources/$name"
    rm "$file"
  done < <(grep '^[^#]' $PINS/sources.txt)
  generate_sources >"$CROSS/sources/generate.log"
  cp $PINS/sources.txt "$CROSS/sources/"
}
