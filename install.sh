#!/bin/sh
# Installs a standalone release of aic, which brings its own Node.
#
#   AIC_RELEASE_URL   the release server
#   AIC_VERSION       a version, instead of the latest
#   AIC_INSTALL_DIR   where the three programs go: /usr/local/bin if you may write to it, else ~/.local/bin
set -eu

# The release script fills this in, in the copy that a release server holds.
served_from=''
programs='aic aic-session aicd'

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

find_target() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    *) fail "aic has no release for $(uname -s)." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) target=$os-x64 ;;
    aarch64 | arm64) target=$os-arm64 ;;
    *) fail "aic has no release for $(uname -m)." ;;
  esac
}

find_server() {
  server=${AIC_RELEASE_URL:-$served_from}
  server=${server%/}
  [ -n "$server" ] || fail 'Set AIC_RELEASE_URL to the address of the release server.'
  # The checksum comes the same way as the program, so over plain HTTP it would prove nothing.
  printf '%s\n' "$server" | grep -Eq '^(https://|http://([^/?#@]*@)?(localhost|127\.0\.0\.1|\[::1])(:[0-9]+)?(/|$))' ||
    fail 'The address of the release server must start with https://.'
}

find_folders() {
  bin=${AIC_INSTALL_DIR:-}
  if [ -z "$bin" ]; then
    if [ -w /usr/local/bin ] && [ -w /usr/local/lib ]; then bin=/usr/local/bin; else bin=$HOME/.local/bin; fi
  fi
  # A quoted tilde reaches this script as it was typed.
  case $bin in \~/*) bin=$HOME/${bin#\~/} ;; esac
  make_writable "$bin"
  bin=$(CDPATH='' cd -- "$bin" && pwd)
  case $bin in */bin) versions=${bin%/bin}/lib/aic ;; *) versions=$bin/aic-versions ;; esac
  make_writable "$versions"
  for program in $programs; do
    [ ! -d "$bin/$program" ] || fail "$bin/$program is a folder. Move it, or set AIC_INSTALL_DIR."
  done
}

make_writable() {
  mkdir -p -- "$1" 2>/dev/null || true
  if [ ! -d "$1" ] || [ ! -w "$1" ]; then fail "$1 cannot be written. Use sudo, or set AIC_INSTALL_DIR."; fi
}

# Usage: fetch PATH FILE
fetch() {
  curl --fail --silent --show-error --globoff --location --proto-redir =https --connect-timeout 20 \
    --speed-limit 1 --speed-time 60 --output "$2" "$server/$1" || fail "$1 could not be downloaded. Nothing was changed."
}

# Usage: field KEY FILE. The text under a key of a flat JSON object.
field() {
  tr ',' '\n' <"$2" | grep -F "\"$1\"" | sed -n 's/.*"[[:space:]]*:[[:space:]]*"\([^"]*\)".*/\1/p' | head -n 1
}

find_release() {
  manifest=channels/stable/aic-$target-buildmanifest
  if [ -n "${AIC_VERSION:-}" ] && [ "$AIC_VERSION" != latest ]; then
    fetch "versions/aic-$target-tar-gz.json" "$work/index"
    listed=$(field "${AIC_VERSION#v}" "$work/index")
    [ -n "$listed" ] || fail "There is no release ${AIC_VERSION#v} for $target."
    manifest=${listed%.tar.gz}-buildmanifest
  fi
  fetch "$manifest" "$work/manifest"
  version=$(field version "$work/manifest")
  commit=$(field sha "$work/manifest")
  published=$(field sha256gz "$work/manifest")
  printf '%s\n' "$version $commit $published" | grep -Eq '^[0-9][0-9A-Za-z.-]+ [0-9A-Za-z]+ [0-9a-f]{64}$' ||
    fail "The server's $manifest is not the manifest of a release."
}

download_release() {
  echo "Downloading aic $version for $target" >&2
  fetch "versions/$version/$commit/aic-v$version-$commit-$target.tar.gz" "$work/aic.tar.gz"
  if command -v sha256sum >/dev/null; then sum=$(sha256sum <"$work/aic.tar.gz"); else sum=$(shasum -a 256 <"$work/aic.tar.gz"); fi
  [ "${sum%% *}" = "$published" ] || fail "The download's SHA-256 is not the published one. Nothing was changed."
  tar -xzof "$work/aic.tar.gz" -C "$work" || fail 'The download could not be unpacked. Nothing was changed.'
  for program in $programs; do
    "$work/aic/bin/$program" --version >/dev/null </dev/null ||
      fail "The new $program does not start on this machine. Nothing was changed."
  done
}

switch_to_release() {
  name=$version-$commit
  # Never over the files of a version that may be running.
  [ ! -e "$versions/$name" ] || name=$name.${work##*.}
  mv "$work/aic" "$versions/$name"
  # Moved into the folder by its own name, the link replaces the old one in a single step.
  ln -s "$name" "$work/current"
  mv -f "$work/current" "$versions/"
  # Every user of the machine can read this file, so a password in the address is left out.
  printf '%s\n' "$server" | sed 's|//[^/]*@|//|' >"$versions/release-url"
  for program in $programs; do ln -sf "$versions/current/bin/$program" "$bin/$program"; done
}

report() {
  echo "Installed aic $version in $bin."
  found=$(command -v aic || true)
  if [ -z "$found" ]; then
    echo "Add $bin to your PATH."
  elif [ "$(readlink "$found")" != "$versions/current/bin/aic" ]; then
    echo "Your PATH finds $found first. Remove that, or put $bin before it."
  fi
  echo 'Next: "aic init" captures your shell, and "aic autocomplete" sets up Tab.'
}

main() {
  umask 022
  command -v curl >/dev/null || fail 'curl is needed, and is not installed.'
  find_target
  find_server
  find_folders
  work=$(mktemp -d "$versions/install.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  find_release
  download_release
  switch_to_release
  report
}

# Last, so that a script that was cut short on its way to a pipe does nothing.
main
