# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

__aic_complete() {
  local line=${COMP_LINE:0:COMP_POINT} words word kept
  # COMP_WORDS is split at colons and equals signs too.
  IFS=$' \t\n' read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=('')
  # bash replaces only $2, which is what follows the last of those.
  kept=${words[${#words[@]} - 1]%"$2"}
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    [[ -n $word ]] && COMPREPLY+=("${word#"$kept"}")
  done <<<"$(command aic _complete -- "${words[@]:1}" 2>/dev/null)"
}

complete -o default -F __aic_complete aic
