# Completion of mdpc for bash. It works with or without the bash-completion package.
# shellcheck shell=bash

# The words that may follow a command; "top" is mdpc itself.
declare -gA _mdpc_words=(
  [top]='keygen pubkey encrypt decrypt edit verify rekey inspect unlock lock passwd suites bench board'
  [board]='list info import pubkey erase wipe pin selftest'
  [bench]='kem stream decoders'
)

# An option's names, the kind of its value, and the commands that take it. "all" leaves out top and board.
declare -ga _mdpc_options=(
  '-h,--help             -      top board all'
  '--version             -      top'
  '-q,--quiet            -      all'
  '-v,--verbose          -      all'
  '-s,--suite            suite  keygen bench'
  '-i,--identity         secret pubkey decrypt verify rekey passwd board-import unlock edit'
  '-r,--recipient        public encrypt rekey edit'
  '--signing             -      keygen'
  '--sign                secret encrypt edit'
  '--from                public decrypt verify edit'
  '-C,--name             text   keygen'
  '--one-line            -      pubkey board-pubkey'
  '-p,--passphrase       -      keygen encrypt edit'
  '--passphrase-file     file   keygen pubkey encrypt decrypt verify rekey passwd board-import unlock edit'
  '--new-passphrase-file file   passwd'
  '-o,--output           file   keygen encrypt decrypt'
  '-O,--auto-name        -      encrypt decrypt'
  '--output-dir          folder encrypt decrypt'
  '--recursive           -      encrypt decrypt'
  '--update              -      encrypt decrypt'
  '-f,--force            -      keygen encrypt decrypt edit rekey bench board-import board-erase board-wipe'
  '-a,--armor            -      encrypt edit'
  '--raw                 -      encrypt decrypt verify'
  '--exec                -      encrypt edit'
  '--accept-status       text   encrypt'
  '--range               text   decrypt'
  '--salvage             -      decrypt'
  '--add                 -      rekey'
  '--full                -      rekey'
  '--dry-run             -      encrypt decrypt rekey'
  '--remove              -      passwd board-pin'
  '--for                 time   unlock'
  '--list                -      unlock'
  '--json                -      verify inspect suites bench unlock'
  '--svg                 file   bench'
  '--allow-insecure      -      keygen encrypt rekey bench edit'
  '--decoder             decoder bench'
  '--r                   text   bench'
  '--w                   text   bench'
  '--n0                  text   bench'
  '--errors              text   bench'
  '--trials              text   bench'
  '--seed                text   bench'
  '--repeats             -      bench'
  '--merge               -      bench'
  '-j,--jobs             text   encrypt decrypt verify rekey bench'
  '--device              port   keygen encrypt decrypt verify rekey bench board-all unlock edit'
  '--slot                slot   keygen encrypt decrypt verify rekey board-import board-pubkey board-erase unlock edit'
  '--pin-file            file   keygen encrypt decrypt verify rekey board-import board-pubkey board-erase board-pin unlock edit'
  '--new-pin-file        file   board-pin'
)

# Offers those of the other arguments that start with $1. `compgen -W` would expand them.
_mdpc_offer() {
  local word
  for word in "${@:2}"; do
    if [[ $word && $word == "$1"* ]]; then COMPREPLY+=("$word"); fi
  done
}

# Offers values of the kind $1 that start with $2. With `-o default`, readline offers any file if none does.
_mdpc_offer_values() {
  local name names=()
  case $1 in
    suite)
      mapfile -t names < <(command "${COMP_WORDS[0]/#\~\//$HOME/}" suites 2>/dev/null)
      names=("${names[@]:1}")
      _mdpc_offer "$2" "${names[@]%% *}"
      ;;
    decoder) _mdpc_offer "$2" A B C1 C2 D E F Dec_A Dec_B BGF BIKE-Flip ;;
    time) _mdpc_offer "$2" 30s 15m 1h 8h ;;
    slot) _mdpc_offer "$2" {0..7} ;;
    port)
      compopt -o filenames -o default
      mapfile -t names < <(compgen -f /dev/ttyUSB; compgen -f /dev/ttyACM; compgen -f /dev/serial/by-id/)
      _mdpc_offer "$2" auto "${MDPC_DEVICE-}" "${names[@]}"
      ;;
    public | secret)
      compopt -o filenames -o default
      mapfile -t COMPREPLY < <(compgen -d -- "$2")
      mapfile -t names < <(compgen -f -- "$2")
      for name in "${names[@]}"; do
        case $1:$name in
          secret:*.pub | secret:*.mdpc) ;;
          public:*.pub | secret:*) COMPREPLY+=("$name") ;;
        esac
      done
      ;;
    program)
      compopt -o filenames
      mapfile -t COMPREPLY < <(compgen -c -- "$2")
      ;;
    folder) compopt -o dirnames ;;
    file) compopt -o default ;;
  esac
}

_mdpc() {
  local command=top awaited='' merges='' operand=file row word names kind commands offered=() i
  local -A kinds=()
  COMPREPLY=()
  for row in "${_mdpc_options[@]}"; do
    IFS=' ' read -r names kind commands <<<"$row"
    if [[ $kind != - ]]; then kinds[${names%,*}]=$kind kinds[${names#*,}]=$kind; fi
  done

  # Bash makes each = and : a word of its own.
  for ((i = 1; i < COMP_CWORD; ++i)); do
    word=${COMP_WORDS[i]}
    if [[ $awaited ]]; then
      [[ $word == [=:] || ${COMP_WORDS[i + 1]} == : ]] || awaited=
    elif [[ $word == -- ]]; then
      ((i + 1 == COMP_CWORD)) || operand='file'
      _mdpc_offer_values "$operand" "$2"
      return
    elif [[ $word == --exec ]]; then
      operand=program
    elif [[ $word == --merge ]]; then
      merges=1
    elif [[ $word == --* ]]; then
      awaited=${kinds[$word]-}
    elif [[ $word =~ ^-[afpqvO]*([a-z])$ ]]; then
      awaited=${kinds[-${BASH_REMATCH[1]}]-}
    elif [[ $word != -* && $command == top ]]; then
      command=${word:-unknown}
    elif [[ $word != -* && $command == board ]]; then
      command=board-$word
    fi
  done

  if [[ $awaited ]]; then
    _mdpc_offer_values "$awaited" "$2"
  elif [[ $2 == -* ]]; then
    for row in "${_mdpc_options[@]}"; do
      IFS=' ' read -r names kind commands <<<"$row"
      case $command:" $commands " in
        *:*" $command "* | board-*:*" board-all "*) ;;
        top:* | board:*) continue ;;
        *:*" all "*) ;;
        *) continue ;;
      esac
      offered+=("${names#*,}")
      if [[ $names == *,* ]]; then offered+=("${names%,*}"); fi
    done
    _mdpc_offer "$2" "${offered[@]}"
  elif [[ $merges ]]; then
    _mdpc_offer_values file "$2"
  else
    case $command in
      top | board | bench)
        IFS=' ' read -ra offered <<<"${_mdpc_words[$command]}"
        _mdpc_offer "$2" "${offered[@]}"
        ;;
      encrypt | decrypt | edit | verify | rekey | inspect) _mdpc_offer_values file "$2" ;;
      pubkey | passwd) _mdpc_offer_values secret "$2" ;;
    esac
  fi
}

complete -F _mdpc mdpc
