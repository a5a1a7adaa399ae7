# Sourced with the paths of node and of aic-session: continues this terminal in a captured shell, and ends with it.
# This shell waits meanwhile, so that the user still has one should aic-session decline, fail or be stopped.

() {
  emulate -L zsh
  local node=$1 wrapper=$2 program=${ZSH_ARGZERO#-} ended= exit_status
  local -a flags
  [[ -o interactive && -t 0 && -t 1 && -t 2 && -z ${ZSH_EXECUTION_STRING+set}$ZSH_SCRIPT$__aic_attach_tried ]] || return 0
  [[ ${(L)AIC_NO_ATTACH} == (|0|false|no|off) ]] || return 0
  [[ -S $AIC_SESSION_SOCKET && $TTY == "$AIC_SESSION_TTY" ]] && return 0
  [[ -x $node ]] || node=$commands[node]
  [[ -n $node ]] || return 0
  typeset -g __aic_attach_tried=1

  [[ -o login ]] && flags+=(--login)
  [[ $zsh_eval_context[1] == file ]] && flags+=(--at-startup)
  [[ $program != */* && ${SHELL:t} == $program ]] && program=$SHELL

  trap ended=1 USR2
  $node $wrapper --shell ${program:-zsh} --attach $$ $flags
  exit_status=$?
  if [[ -n $ended ]]; then
    # The captured shell has run .zlogout and saved the history already.
    unsetopt local_options rcs
    exit $exit_status
  fi
  (( exit_status <= 128 )) || stty sane
} "$@"
