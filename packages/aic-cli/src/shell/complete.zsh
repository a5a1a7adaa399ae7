# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

_aic() {
  local line dashes=${words[(ie)--]}
  local -a described
  # What follows `run --` is another command, which completes as it does on its own.
  if (( dashes < CURRENT && ${words[(i)(*:|)run]} < dashes )); then
    shift $dashes words
    (( CURRENT -= dashes ))
    _normal
    return
  fi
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
