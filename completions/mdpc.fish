# Completion of mdpc for fish.

# Succeeds if the command being typed is among the arguments, and has had no "--".
# "top" is mdpc itself, and "all" leaves out top and board.
function __mdpc_in
    set -l words (commandline -opc)
    contains -- -- $words; and return 1
    set -l command top
    set -l previous ''
    for word in $words[2..]
        if not string match -q -- '-*' $word; and test "$previous" != --device
            switch $command
                case top
                    set command $word
                case board
                    set command board-$word
            end
        end
        set previous $word
    end
    contains -- $command $argv; and return 0
    contains -- $command top board; and return 1
    contains all $argv; and return 0
    contains board-all $argv; and string match -q -- 'board-*' $command
end

function __mdpc_suites
    set -l program (string replace -r -- '^~/' "$HOME/" (commandline -opc)[1])
    command -q -- $program; or return
    set -l lines (command $program suites 2>/dev/null)
    string replace -r -- '^(\S+).*  ' '$1'\t $lines[2..]
end

# Prints the paths that complete the present word and match a regular expression, or if there are none, all that do.
function __mdpc_paths --argument-names pattern
    set -l word (commandline -ct | string replace -r -- '^(--[a-z-]+=|-[a-zA-Z]+)' '')
    set -l paths (complete -C "__mdpc_no_such_command $word")
    string match -er -- $pattern $paths; or string join \n -- $paths
end

function __mdpc_ports
    set -l ports auto $MDPC_DEVICE /dev/ttyUSB* /dev/ttyACM* /dev/serial/by-id/*
    string join \n -- $ports
    set -l word (commandline -ct | string replace -r -- '^--device=' '')
    string match -qr -- '^'(string escape --style=regex -- "$word") $ports; or __mdpc_paths .
end

# Prints what completes the command after "--exec --".
function __mdpc_exec
    set -l words (commandline -opc)
    set -l separator (contains -i -- -- $words); or return
    contains -- --exec $words[1..$separator]; or return
    set -e words[1..$separator]
    complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
end

function __mdpc_word --argument-names command word help
    complete -c mdpc -n "__mdpc_in $command" -a $word -d $help
end

function __mdpc_option --argument-names names kind help
    set -l spec (string replace -r -- '^--' --long-option= (string split , -- $names) |
        string replace -r -- '^-(.)$' '--short-option=$1')
    switch $kind
        case file
            set -a spec -rF
        case folder
            set -a spec -xa '(__mdpc_paths "/\$")'
        case public
            set -a spec -xa '(__mdpc_paths "(?:/|\.pub)\$")'
        case secret
            set -a spec -xa '(__mdpc_paths "(?<!\.pub|\.mdpc)\$")'
        case suite
            set -a spec -xa '(__mdpc_suites)'
        case port
            set -a spec -xa '(__mdpc_ports)'
        case slot
            set -a spec -xa '0 1 2 3 4 5 6 7'
        case time
            set -a spec -xa '30s 15m 1h 8h'
        case decoder
            set -a spec -xa 'A B C1 C2 D E F Dec_A Dec_B BGF BIKE-Flip'
        case text
            set -a spec -x
    end
    complete -c mdpc -n "__mdpc_in $argv[4..]" $spec -d $help
end

complete -c mdpc -n '__mdpc_in top board all; and not __mdpc_in encrypt decrypt edit verify rekey inspect' -f
complete -c mdpc -n 'string match -qr -- " --exec (.* )?-- " (commandline -pc)' -fa '(__mdpc_exec)'

complete -c mdpc -n '__mdpc_in bench; and contains -- --merge (commandline -opc)' -F
complete -c mdpc -n '__mdpc_in pubkey passwd' -a '(__mdpc_paths "(?<!\.pub|\.mdpc)\$")'

__mdpc_word top   keygen   'Make a key pair'
__mdpc_word top   pubkey   'Print the public key of a secret key'
__mdpc_word top   encrypt  'Encrypt to public keys or a passphrase, and sign if asked'
__mdpc_word top   decrypt  'Decrypt with a secret key or a passphrase'
__mdpc_word top   edit     'Change an encrypted file in an editor'
__mdpc_word top   verify   'Check that files decrypt'
__mdpc_word top   rekey    'Change the recipients of files or whole trees'
__mdpc_word top   inspect  'Say what a file or a key is'
__mdpc_word top   unlock   'Ask once, and keep a key ready'
__mdpc_word top   lock     'Forget all that was unlocked'
__mdpc_word top   passwd   'Add, change or remove the passphrase of a key'
__mdpc_word top   suites   'List the key suites'
__mdpc_word top   bench    'Measure the suites, the stream or the decoders'
__mdpc_word top   board    'Look after the keys and PIN of a board'
__mdpc_word board list     'List the boards and their keys'
__mdpc_word board info     'Describe a board and its keys'
__mdpc_word board import   'Copy a secret key to a board'
__mdpc_word board pubkey   'Print the public key of a slot'
__mdpc_word board erase    'Erase the key in a slot'
__mdpc_word board wipe     'Empty a key store that is damaged'
__mdpc_word board pin      'Set, change or remove the PIN'
__mdpc_word board selftest 'Have a board check its cryptography'
__mdpc_word bench kem      'Time the suites'
__mdpc_word bench stream   'Measure encryption and decryption'
__mdpc_word bench decoders 'Measure how often the decoders fail'

# An option's names, the kind of its value, its help, and the commands that take it.
__mdpc_option -h,--help             -      'Print the help' top board all
__mdpc_option --version             -      'Print the version and the kernels' top
__mdpc_option -q,--quiet            -      'Print only errors' all
__mdpc_option -v,--verbose          -      'Say what is being done' all
__mdpc_option -s,--suite            suite  'The key suite' keygen bench
__mdpc_option -i,--identity         secret 'A file of secret keys' pubkey decrypt verify rekey passwd board-import unlock edit
__mdpc_option -r,--recipient        public 'A file of public keys' encrypt rekey edit
__mdpc_option --signing             -      'Make a key that signs' keygen
__mdpc_option --sign                secret 'Sign with this secret signing key' encrypt edit
__mdpc_option --from                public 'Insist on this signer' decrypt verify edit
__mdpc_option -C,--name             text   'A label for the key' keygen
__mdpc_option --one-line            -      'Print each key on one line' pubkey board-pubkey
__mdpc_option -p,--passphrase       -      'Use a passphrase' keygen encrypt edit
__mdpc_option --passphrase-file     file   'Read the passphrase from a file' keygen pubkey encrypt decrypt verify rekey passwd board-import unlock edit
__mdpc_option --new-passphrase-file file   'Read the new passphrase from a file' passwd
__mdpc_option -o,--output           file   'Write to this file' keygen encrypt decrypt
__mdpc_option -O,--auto-name        -      'Name each output after its input' encrypt decrypt
__mdpc_option --output-dir          folder 'Write each output into this directory' encrypt decrypt
__mdpc_option --recursive           -      'Take all that is in each directory' encrypt decrypt
__mdpc_option --update              -      'Skip outputs that are current' encrypt decrypt
__mdpc_option -f,--force            -      'Replace or erase what is there' keygen encrypt decrypt bench board-import board-erase board-wipe
__mdpc_option -f,--force            -      'Go on even if someone is locked out' rekey
__mdpc_option -f,--force            -      'Save an empty text' edit
__mdpc_option -a,--armor            -      'Write text' encrypt edit
__mdpc_option --raw                 -      'A bare message with no header' encrypt decrypt verify
__mdpc_option --exec                -      'Encrypt the output of the command after --' encrypt
__mdpc_option --exec                -      'Filter the text through the command after --' edit
__mdpc_option --accept-status       text   'Count this exit status as success too' encrypt
__mdpc_option --range               text   'Write only these bytes' decrypt
__mdpc_option --salvage             -      'Go on past damage' decrypt
__mdpc_option --add                 -      'Keep the present recipients too' rekey
__mdpc_option --full                -      'Encrypt the data again' rekey
__mdpc_option --dry-run             -      'Only tell what would be done' encrypt decrypt rekey
__mdpc_option --remove              -      'Remove the passphrase or PIN' passwd board-pin
__mdpc_option --for                 time   'How long to keep the key ready' unlock
__mdpc_option --list                -      'Show what is unlocked' unlock
__mdpc_option --json                -      'Print JSON' verify inspect suites bench unlock
__mdpc_option --svg                 file   'Also draw a chart' bench
__mdpc_option --allow-insecure      -      'Allow a research suite' keygen encrypt rekey bench edit
__mdpc_option --decoder             decoder 'The decoder to measure' bench
__mdpc_option --r                   text   'The lengths of a block' bench
__mdpc_option --w                   text   'The weight of a row' bench
__mdpc_option --n0                  text   'The number of blocks' bench
__mdpc_option --errors              text   'The weights of the error' bench
__mdpc_option --trials              text   'The trials for each row' bench
__mdpc_option --seed                text   'What the trials follow from' bench
__mdpc_option --repeats             -      'Let positions of the error repeat' bench
__mdpc_option --merge               -      'Add up earlier results' bench
__mdpc_option -j,--jobs             text   'The number of threads' encrypt decrypt verify rekey bench
__mdpc_option --device              port   'The serial port of a board' keygen encrypt decrypt verify rekey bench board-all unlock edit
__mdpc_option --slot                slot   'The key slot of the board' keygen encrypt decrypt verify rekey board-import board-pubkey board-erase unlock edit
__mdpc_option --pin-file            file   'Read the PIN from a file' keygen encrypt decrypt verify rekey board-import board-pubkey board-erase board-pin unlock edit
__mdpc_option --new-pin-file        file   'Read the new PIN from a file' board-pin
