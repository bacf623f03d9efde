# shellcheck shell=bash
# Completes npulens and npulens-cli from their own --help, so that it cannot fall behind.
_npulens() {
    local program=$1 word=$2 previous=$3 help commands choices index path=()
    for ((index = 1; ; ++index)); do
        help=$("$program" "${path[@]}" --lang en --help 2>/dev/null) || return
        commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p' <<<"$help")
        if ((index >= COMP_CWORD)) || ! grep -qxF -- "${COMP_WORDS[index]}" <<<"${commands:-/}"; then
            break
        fi
        path+=("${COMP_WORDS[index]}")
    done

    if [[ $word == -* ]]; then
        choices=$(grep -E '^  -' <<<"$help" | sed 's/^  //; s/ .*//; s/,/ /g')
    elif [[ $previous =~ ^--?[a-z_-]+$ ]]; then
        choices=$(grep -E "^  (-[^ ]*,)?$previous(,[^ ]*)? [a-z0-9_]+\|" <<<"$help" | awk '{gsub(/\|/, " ", $2); print $2}')
    else
        choices=$commands
    fi
    # With no choices, bash falls back on file names.
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _npulens npulens npulens-cli
