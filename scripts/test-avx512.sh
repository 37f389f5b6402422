#!/usr/bin/env bash
# Runs the release build on processors with AVX-512, which Bochs emulates. It installs what it needs. It is too slow
# for CI.
#
#   scripts/test-avx512.sh [PART]...                    the parts are skylake, kernels, residue and trace
#   scripts/test-avx512.sh --run COMMAND [PROGRAM]...   a shell command, with these programs in its path; builds nothing
#
# MDPC_BOCHS_CPU is the processor for --run, from `build/bochs/bochs --help cpu`.
# MDPC_BOCHS_SECONDS limits the time of each boot.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.bash

system=$PWD/build/bochs
newest=tigerlake

fetch_system() { unpack_guest "$system/unpacked" linux-image-cloud-amd64; }

# Debian 12's Bochs 2.7 inverts every bit that GF2P8AFFINEQB computes, so this builds the Bochs 3.0 of Debian 13.
# Without the debugger that Debian adds, it is also faster. The machine's own lists of packages stay as they are.
build_bochs() (
  [[ ! -x $system/bochs ]] || exit 0
  stage "Building Bochs"
  rm -rf "$system/source"
  mkdir -p "$system/source/lists/partial"
  cd "$system/source"
  # shellcheck disable=SC2016  # apt expands this itself.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?this is not Debian} trixie main" >list
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/list" -o Dir::Etc::SourceParts=-)
  apt+=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
  "${apt[@]}" update
  "${apt[@]}" source --download-only bochs
  tar --extract --strip-components=1 --file bochs_*.orig.tar.*
  options=(--with-nogui --enable-{x86-64,avx,evex,cpu-level=6,pci,all-optimizations} --disable-{plugins,docbook,readline})
  { ./configure "${options[@]}" CXXFLAGS=-O2 && make -j "$jobs" bochs; } >log 2>&1 || { tail -n 30 log >&2 && exit 1; }
  mv bochs "$system"
  rm -rf "$system/source"
)

# make_root DIRECTORY COMMAND [PROGRAM]...
make_root() {
  local root=$1 program library
  mkdir -p "$root"/{bin,dev,proc,tmp}
  find "$system/unpacked" -path '*/bin/busybox' -exec cp {} "$root/bin" \;
  for program in "${@:3}"; do
    cp "$program" "$root/bin"
    for library in $(ldd "$program" 2>/dev/null | grep -o '/[^ ]*'); do cp --parents --dereference "$library" "$root"; done
  done
  printf '%s\n' "$2" >"$root/command"
  # The second serial port carries the output, and the third the status. Closing a port waits until all is sent.
  cat >"$root/init" <<'END'
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t devtmpfs dev /dev
stty -F /dev/ttyS1 115200 -opost
cd /tmp
{ PATH=/bin HOME=/tmp sh -e /command </dev/null 2>&1; echo $? >/status; } | cat >/dev/ttyS1
cat /status >/dev/ttyS2
poweroff -f
END
  chmod +x "$root/init"
}

# make_disc DIRECTORY makes disc.iso of the directory `root` in it.
make_disc() {
  local options=(console=ttyS0 quiet panic=-1 mitigations=off nokaslr audit=0 cryptomgr.notests)
  options+=(init_on_alloc=0 psi=0 tsc=reliable)
  # Bochs gives the wrong size for the compact form of saved registers, and Linux would then turn all of AVX off.
  options+=('clearcpuid=xsaves,xsavec,pku,fsrm')
  mkdir "$1/disc"
  (cd "$1/root" && find . | cpio --quiet --create --format=newc) >"$1/disc/initrd"
  cp "$system"/unpacked/boot/vmlinuz-* "$1/disc/linux"
  cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 "$1/disc"
  echo "default /linux initrd=/initrd ${options[*]}" >"$1/disc/isolinux.cfg"
  xorriso -report_about SORRY -as mkisofs -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table \
    -o "$1/disc.iso" "$1/disc" 2>"$1/log" || { cat "$1/log" >&2 && return 1; }
}

# emulate CPU COMMAND [PROGRAM]... prints the command's output as it comes, and has its status.
emulate() (
  work=$(mktemp -d "$system/run.XXXXXX")
  trap 'rm -rf "$work"; jobs -pr | xargs -r kill' EXIT
  make_root "$work/root" "${@:2}"
  make_disc "$work"
  cd "$work"
  cat >bochsrc <<END
cpu: model=$1, ips=200000000, reset_on_triple_fault=0
memory: guest=1024, host=1024
romimage: file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot
vgaromimage: file=/usr/share/vgabios/vgabios.bin
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
com2: enabled=1, mode=file, dev=output
com3: enabled=1, mode=file, dev=status
display_library: nogui
speaker: enabled=0
clock: sync=none
panic: action=fatal
info: action=ignore
error: action=ignore
END
  touch console output status
  timeout "${MDPC_BOCHS_SECONDS:-7200}" "$system/bochs" -q -f bochsrc </dev/null >log 2>&1 &
  tail --pid=$! --follow --lines=+1 output
  [[ -s status ]] || { tail -n 30 console log >&2 && echo "$0: the guest did not finish" >&2 && exit 1; }
  exit "$(tr -dc 0-9 <status)"
)

# On the newest processor, a part would pass without the avx512 kernels if mdpc did not choose them.
with_avx512() { emulate "$newest" "mdpc --version | grep 'kernels: avx512'; $1" build/release/mdpc "${@:2}"; }

part_skylake() {
  stage "Under Bochs: a Skylake, which has AVX-512 but neither VAES nor GFNI"
  build_release mdpc
  emulate corei7_skylake_x "grep -q avx512f /proc/cpuinfo
    mdpc --version | grep 'kernels: avx2'
    head -c 1000000 /dev/urandom >data
    mdpc keygen -q -o key
    mdpc encrypt -r key.pub -o sealed data
    mdpc decrypt -i key -o opened sealed
    cmp data opened" build/release/mdpc
}

part_kernels() {
  stage "Under Bochs: the unit tests of the kernels"
  build_release mdpc unit_tests
  with_avx512 "unit_tests '[ring],[decoder],[segments]'; unit_tests '[known-answers]' --section avx512" \
    build/release/tests/unit_tests
}

part_residue() {
  stage "Under Bochs: no secret left behind"
  build_release mdpc residue_tests
  with_avx512 residue_tests build/release/tests/residue/residue_tests
}

part_trace() {
  stage "Under Bochs: constant time, step by step"
  build_release mdpc traced
  with_avx512 "traced /bin/mdpc quick avx512" build/release/tests/constant_time/traced
}

if [[ ${1:-} == --run ]]; then
  scripts/packages.sh bochs
  fetch_system
  build_bochs
  emulate "${MDPC_BOCHS_CPU:-$newest}" "${2?}" "${@:3}"
  exit
fi

(($# > 0)) || set -- skylake kernels residue trace
for part; do
  declare -F "part_$part" >/dev/null || { echo "$0: there is no part '$part'" >&2 && exit 2; }
done
scripts/packages.sh build test evidence bochs
fetch_system
build_bochs
for part; do "part_$part"; done
