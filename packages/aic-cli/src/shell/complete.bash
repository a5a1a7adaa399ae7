# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

# What follows `run --` is another command, which completes as it does on its own.
__aic_complete_wrapped() {
  local at=1 program
  until [[ ${COMP_WORDS[at++]} == -- ]]; do ((at < COMP_CWORD)) || return 0; done
  if declare -F _command_offset >/dev/null; then
    _command_offset "$at"
  elif ((at == COMP_CWORD)); then
    while read -r program; do [[ -n $program ]] && COMPREPLY+=("$program"); done <<<"$(compgen -c -- "$1")"
  fi
}

__aic_complete() {
  local line=${COMP_LINE:0:COMP_POINT} words word kept
  COMPREPLY=()
  if [[ $line == *[\ :]run\ *--\ * ]]; then
    __aic_complete_wrapped "$2"
    return
  fi
  # COMP_WORDS is split at colons and equals signs too.
  IFS=$' \t\n' read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=('')
  # bash replaces only $2, which is what follows the last of those.
  kept=${words[${#words[@]} - 1]%"$2"}
  while IFS=$'\t' read -r word _; do
    [[ -n $word ]] && COMPREPLY+=("${word#"$kept"}")
  done <<<"$(command aic _complete -- "${words[@]:1}" 2>/dev/null)"
}

complete -o default -F __aic_complete aic
