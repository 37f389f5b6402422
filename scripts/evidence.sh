#!/usr/bin/env bash
# Runs the checks of docs/evidence.md: all of them, or those that are named. It installs what they need.
# The long forms take over an hour on two cores. scripts/test.sh runs the quick ones.
#
#   scripts/evidence.sh [--quick] [CHECK]...
#
# The checks are constant_time, trace, timing, residue, fuzzing, threads, faults, agreement, peers and coverage.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.bash

long=1
if [[ ${1:-} == --quick ]]; then long=0 && shift; fi

# side_by_side FUNCTION ARGUMENT... calls the function once for each argument, on every processor.
side_by_side() {
  export long
  export -f "${1?}"
  printf '%s\n' "${@:2}" | xargs -P "$jobs" -n 1 bash -euc "$1 \"\$0\""
}

track() {
  local tracked=build/valgrind-$1/tests/constant_time/tracked planted clean
  planted=$(valgrind --log-file=/dev/null "$tracked" --planted)
  clean=$(valgrind --quiet --error-exitcode=1 --suppressions=tests/constant_time/exceptions.supp "$tracked")
  echo "$1: $planted; with the $clean"
}

check_constant_time() {
  stage "Constant time under Valgrind"
  local builds=(g++-O3) name
  ((!long)) || builds=({g++,clang++-19}{-O2,-O3,-Os})
  for name in "${builds[@]}"; do
    # The long form compiles each source alone, as a release does.
    configure_joined "valgrind-$name" "${name%-O*}" "-O${name##*-O} -DNDEBUG" -DMDPC_VALGRIND=ON -DMDPC_RESEARCH=OFF \
      -DCMAKE_UNITY_BUILD=$((!long))
    build "valgrind-$name" tracked
  done
  side_by_side track "${builds[@]}"
  ((long)) || return 0  # scripts/test.sh has its own stage for the Cortex-M4.
  build_release m4_estimate
  build_firmware
  build/release/tests/m4/m4_estimate build/firmware/estimate/mdpc-estimate.elf
}

check_trace() {
  stage "Constant time, step by step"
  [[ $(uname -m) == x86_64 ]] || { echo "Nothing was traced, because this host is not x86-64." && return 0; }
  build_release mdpc traced
  local form=(quick long)
  build/release/tests/constant_time/traced build/release/mdpc "${form[long]}"
}

check_timing() {
  stage "Timing, a benchmark"
  build_release timing
  build/release/tests/constant_time/timing $((long ? 2000000 : 100000))
}

check_residue() {
  stage "No secret left behind on the host"
  build_release residue_tests
  unit_tests release --tests-regex residue
  ((long)) || return 0  # scripts/test.sh has its own stage for Renode.
  stage "No secret left behind on the emulated board"
  install_renode
  build_release mdpc search_dump
  build_firmware
  python_tests release tests/renode -k no_secret
}

# fuzz NAME CORPUS [OPTION]...
fuzz() {
  local options=(-max_len=512)
  mkdir -p "$2"
  [[ $1 != armor ]] || { options=(-max_len=4096) && cp tests/vectors/v1/{armor-*,keys/mdpc-80.key*} "$2"; }
  # AddressSanitizer searches its pool of stack frames at each call, and ever longer as a run goes on. Keep it small.
  ASAN_OPTIONS=max_uar_stack_size_log=16 LLVM_PROFILE_FILE=/dev/null "build/address/tests/fuzz/fuzz_$1" "$2" -timeout=30 \
    -artifact_prefix="$2-" "${options[@]}" "${@:3}" >"$2.log" 2>&1
}

run_fuzzer() {
  local name=$1 corpus=build/address/corpus/$1 options=(-seed=1 -runs=1500)
  rm -rf "$corpus"-{planted,quick}*
  if MDPC_PLANTED=1 fuzz "$name" "$corpus-planted" -seed=1 -runs=200000 || ! grep -q reach_planted_bug "$corpus-planted.log"; then
    cat "$corpus-planted.log" && echo "$name: the planted bug was not found" >&2 && return 1
  fi
  if ((long)); then options=(-max_total_time=600); else corpus+=-quick; fi
  fuzz "$name" "$corpus" "${options[@]}" || { tail -n 60 "$corpus.log" && return 1; }
  echo "$name: the planted bug was found, and no other. $(tail -n 1 "$corpus.log")"
}

check_fuzzing() {
  stage "Fuzzing"
  local fuzzers=(armor keys header segments spans requests replies agent age)
  build_sanitized "${fuzzers[@]/#/fuzz_}"
  export -f fuzz
  side_by_side run_fuzzer "${fuzzers[@]}"
}

check_threads() {
  stage "Threads under ThreadSanitizer"
  configure_joined thread g++ -O1 -DMDPC_SANITIZE=thread -DMDPC_RESEARCH="$long"
  # Older versions of it cannot cope with how widely recent kernels randomise addresses. A container may forbid the cure.
  local fixed_addresses=(setarch "$(uname -m)" --addr-no-randomize)
  "${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()
  build thread unit_tests
  if [[ $("${fixed_addresses[@]}" build/thread/tests/unit_tests '[planted]' 2>&1) != *'data race'* ]]; then
    echo "the planted race went unnoticed" >&2 && return 1
  fi
  "${fixed_addresses[@]}" build/thread/tests/unit_tests '[threads]'
  ((long)) || return 0
  build thread mdpc
  MDPC_BUILD=build/thread "${fixed_addresses[@]}" /usr/bin/python3 -B -m pytest tests/cli/test_{everyday,decoders,many_files}.py -k 'pipe or thread'
}

check_faults() {
  stage "Faults and limits"
  build_release mdpc mdpc-faulty age-plugin-faulty
  MDPC_LONG=$long command_tests release tests/faults
}

check_agreement() {
  stage "Agreement of the implementations"
  build_release agreement
  build_firmware
  build/release/tests/m4/agreement build/firmware/estimate/mdpc-estimate.elf $((long ? 2700 : 90)) $((long ? 36 : 2))
}

check_peers() {
  stage "ML-DSA against other libraries"
  local python=build/mldsa-peers/bin/python
  [[ -x build/mldsa-peers/bin/pip ]] || /usr/bin/python3 -m venv build/mldsa-peers
  "$python" -m pip install --quiet --disable-pip-version-check 'cryptography==51.*' 'dilithium-py==1.5.*'
  build_release mldsa_ours
  "$python" -B tests/mldsa/peers.py compare build/release/tests/mldsa_ours $((long ? 5000 : 40))
}

check_coverage() {
  stage "The tests under AddressSanitizer and UndefinedBehaviorSanitizer, and their coverage"
  local profiles=$PWD/build/address/profiles programs=(tests/unit_tests) least=90
  ((!long)) || programs+=(mdpc age-plugin-mdpc mdpc-virtual-board) least=99
  build_sanitized "${programs[@]##*/}" library_tests
  rm -rf "$profiles"
  # What is left out is slow, and reaches no line more.
  LLVM_PROFILE_FILE=$profiles/all/%4m.profraw unit_tests address --exclude-regex known-answers
  ((!long)) ||
    LLVM_PROFILE_FILE=$profiles/all/%4m.profraw command_tests address tests/cli --ignore=tests/cli/test_{completions,manuals}.py
  LLVM_PROFILE_FILE=$profiles/planted/%m.profraw unit_tests address --quiet --tests-regex frame
  measure() { python3 scripts/coverage.py "$least" "$profiles/$1" "${programs[@]/#/build/address/}"; }
  [[ $(measure planted 2>&1) == *"is below $least%"* ]] || { echo "the planted gap in coverage went unnoticed" >&2 && return 1; }
  measure all | if ((long)); then cat; else tail -n 1; fi
}

(($# > 0)) || set -- constant_time trace timing residue fuzzing threads faults agreement peers coverage
for check; do
  declare -F "check_$check" >/dev/null || { echo "$0: there is no check '$check'" >&2 && exit 2; }
done
scripts/packages.sh build firmware test evidence
for check; do "check_$check"; done
