# Sourced with the paths of node and of aic-session: continues this terminal in a captured shell, and ends with it.
# This shell waits meanwhile, so that the user still has one should aic-session decline, fail or be stopped.

__aic_attach() {
  local node=$1 wrapper=$2 outermost=$((${#BASH_SOURCE[@]} - 1)) flags=() ended='' status
  [[ $- == *i* && -z ${BASH_EXECUTION_STRING+set} && -t 0 && -t 1 && -t 2 && -z ${__aic_attach_tried-} ]] || return 0
  [[ $- == *r* ]] || shopt -q restricted_shell && return 0
  case ${AIC_NO_ATTACH-} in '' | 0 | [Ff][Aa][Ll][Ss][Ee] | [Nn][Oo] | [Oo][Ff][Ff]) ;; *) return 0 ;; esac
  [[ -S ${AIC_SESSION_SOCKET-} ]] && [[ /dev/fd/0 -ef $AIC_SESSION_TTY || $(tty) == "$AIC_SESSION_TTY" ]] && return 0
  [[ -x $node ]] || node=$(type -P node) || return 0
  __aic_attach_tried=1

  shopt -q login_shell && flags+=(--login)
  if ((BASH_LINENO[outermost] == 0)); then
    # A script run by `bash -i`, or startup commands from a pipe, could not be taken up again.
    [[ -f ${BASH_SOURCE[outermost]} && ${BASH_SOURCE[outermost]} != "$0" ]] || return 0
    flags+=(--at-startup)
    shopt -q login_shell || flags+=(--rcfile "${BASH_SOURCE[outermost]}")
  fi

  trap ended=1 USR2
  # Job control is off during startup, and tmux finds a pane's folder by its foreground job.
  set -m
  "$node" "$wrapper" --shell "$BASH" --attach $$ ${flags[@]+"${flags[@]}"}
  status=$?
  trap - USR2
  if [[ -n $ended ]]; then
    unset HISTFILE
    exit $status
  fi
  ((status <= 128)) || stty sane
}

__aic_attach "$@"
unset -f __aic_attach
