# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

_aic() {
  local line
  local -a described
  for line in ${(f)"$(command aic _complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    described+=("${${line%%$'\t'*}//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
  done
  if (( $#described )); then
    _describe aic described
  else
    compset -P '--[^=]##='
    _files
  fi
}

(( ${+functions[compdef]} )) || { autoload -Uz compinit && compinit -i }
compdef _aic aic
