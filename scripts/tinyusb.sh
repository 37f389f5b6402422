#!/usr/bin/env bash
# Unpacks TinyUSB 0.18.0, the firmware's USB stack, into build/tinyusb. It is the package of Debian 13, from the
# machine's own Debian mirror, and nothing is installed.
#
#   scripts/tinyusb.sh [PACKAGE]       PACKAGE is a copy of that .deb, for a machine without such a mirror
set -euo pipefail

package=tinyusb-source_0.18.0+dfsg-1_all.deb
checksum=01ce2c645df68f14a8a7dcfc8fb355713152543757955820479a87949a61154e
target=$(dirname "$0")/../build/tinyusb
[[ ! -d $target ]] || exit 0

mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
copy=${1:-$work/$package}
if (($# == 0)); then
  # shellcheck disable=SC2016  # apt expands this itself.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p) || true
  if [[ -z $mirror ]]; then
    echo "$0: apt knows no Debian mirror. Run 'apt-get update', or get Debian's $package and name it" >&2
    exit 1
  fi
  /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" \
    download-file "${mirror}pool/main/t/tinyusb/$package" "$copy" >/dev/null
fi
if [[ $(sha256sum <"$copy") != "$checksum  -" ]]; then
  echo "$0: $copy is not $package: its SHA-256 should be $checksum" >&2
  exit 1
fi
dpkg-deb --extract "$copy" "$work"
# Of two runs at once, either may be the one that gets there.
mv --no-target-directory "$work/usr/src/tinyusb" "$target" 2>/dev/null || [[ -d $target ]]
