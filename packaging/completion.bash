# shellcheck shell=bash
# Completes commands, views and options from the program's own help, and otherwise paths.
_ringside() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} commands words
    commands=$("$1" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p')
    grep -qxF -- "$command" <<<"$commands" || command=
    if [[ $word == -* ]]; then
        words=$("$1" ${command:+"$command"} --help | grep -oE -- '--[a-z][a-z_-]*')
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --option ]]; then
        words=$("$1" ${command:+"$command"} --help | sed -nE 's/^ +(--option KEY=VALUE +)?([a-z_]+=)[^ ]*: .*/\2/p')
        compopt -o nospace
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} =~ ^--(palette|legend|hide)$ ]]; then
        # The help of these flags is the list of their values.
        words=$("$1" ${command:+"$command"} --help | sed -nE "s/^ +${BASH_REMATCH[0]} [^ ]+ +//p" | tr -d ,)
    elif ((COMP_CWORD == 1)); then
        words=$commands
    elif ((COMP_CWORD == 2)) && [[ $command == table || $command == plot ]]; then
        # Later releases of CLI11 wrap the list.
        words=$("$1" "$command" --help | tr '\n' ' ' | sed -nE 's/.*  VIEW( +REQUIRED)? +([^;]*).*/\2/p' | tr -d ,)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
}
complete -o default -F _ringside ringside
