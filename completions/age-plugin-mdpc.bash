# Completion of age-plugin-mdpc for bash.
# shellcheck shell=bash

# For a word that is no option, bash offers files.
_age_plugin_mdpc() {
  local option
  COMPREPLY=()
  for option in --recipient --identity --export -h --help --version; do
    if [[ $2 == -* && $option == "$2"* ]]; then COMPREPLY+=("$option"); fi
  done
}

complete -o default -F _age_plugin_mdpc age-plugin-mdpc
