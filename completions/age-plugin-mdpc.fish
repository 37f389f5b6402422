# Completion of age-plugin-mdpc for fish.
complete -c age-plugin-mdpc -l recipient -d 'Print a recipient, for age -r'
complete -c age-plugin-mdpc -l identity -d 'Print an identity that only points to the key, for age -i'
complete -c age-plugin-mdpc -l export -d 'Print an identity that holds the secret key, for CI'
complete -c age-plugin-mdpc -s h -l help -d 'Print the help'
complete -c age-plugin-mdpc -l version -d 'Print the version and the kernels in use'
