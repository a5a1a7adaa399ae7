# aic's hooks for bash 3.2 and later. They report each command line: to aic-session as an OSC 133 mark or, without it,
# to a spool file. Nothing here forks at a prompt. Sourcing it again only puts the hooks back in place.

[[ $- == *i* ]] || return 0

__aic_start() {
  local folder=/tmp/aic-$UID
  [[ ${XDG_RUNTIME_DIR-} == /* ]] && folder=$XDG_RUNTIME_DIR/aic
  [[ -d $folder ]] || command mkdir -p -m 700 "$folder" 2>/dev/null
  [[ -O $folder && ! -L $folder ]] || return 1

  export AIC_SHELL_FILES=$folder/shell-$$
  __aic_nonce='' __aic_begin_mark='' __aic_entry='' __aic_folder=$PWD __aic_began=0 __aic_spooled=0 __aic_epoch=0
  __aic_state=starting __aic_split='' __aic_drops_repeats='' __aic_cleans_up=''
  if [[ -S ${AIC_SESSION_SOCKET-} ]] && [[ /dev/fd/0 -ef $AIC_SESSION_TTY || $(tty) == "$AIC_SESSION_TTY" ]]; then
    __aic_nonce=$AIC_SESSION_NONCE
    __aic_begin_mark=$'\e]133;C;aic='$__aic_nonce$'\a'
  fi
  __aic_make_files

  # Microseconds, as arithmetic: that is the only way in which expanding PS0 can set a variable.
  __aic_clock='${EPOCHREALTIME//[!0-9]/}'
  if [[ -z ${EPOCHREALTIME-} ]]; then
    __aic_epoch=$(($(date +%s) - SECONDS))
    __aic_clock='(__aic_epoch+SECONDS)*1000000'
  fi
  __aic_ps0=$__aic_begin_mark
  shopt -q promptvars && __aic_ps0+="\${__aic_nothing[(__aic_began=$__aic_clock)*0]-}"
  : "${__aic_version:=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))}"
}

__aic_make_files() {
  (
    umask 077
    for kind in line fix kept; do : >|"$AIC_SHELL_FILES.$kind"; done
    [[ -n $__aic_nonce ]] || : >|"$AIC_SHELL_FILES.spool"
  ) 2>/dev/null
}

# Adds ";NAME=VALUE" to the caller's $event.
__aic_add() {
  local value=${2//\%/%25}
  value=${value//;/%3B}
  value=${value//$'\n'/%0A}
  value=${value//$'\t'/%09}
  event+=";$1=${value//[[:cntrl:]]/ }"
}

# __aic_report STATUS [LINE [PART]]
__aic_report() {
  local event="D;$1" now
  if [[ -n ${2-} ]]; then
    eval "now=\$(($__aic_clock))"
    event+=";at=$((now / 1000))${3:+;part=$3}"
    ((__aic_began)) && event+=";ms=$(((now - __aic_began) / 1000))"
    __aic_add cmdline_url "$2"
    __aic_add dir "$__aic_folder"
  fi
  if [[ -n $__aic_nonce ]]; then
    __aic_add pwd "$PWD"
    printf '\e]133;%s;aic=%s\a' "$event" "$__aic_nonce" >/dev/tty
  elif [[ -n ${2-} ]]; then
    [[ -f $AIC_SHELL_FILES.spool ]] || __aic_make_files
    if (((__aic_spooled += ${#event}) > 131072)); then
      __aic_spooled=${#event}
      : >|"$AIC_SHELL_FILES.spool"
    fi
    printf '%s\n' "$event" >>"$AIC_SHELL_FILES.spool"
  fi
} 2>/dev/null

# Sets the caller's $entry to the newest in the history: its number, its time, a unit separator and its text.
__aic_read_history() {
  local HISTTIMEFORMAT=$'%s\x1f'
  if builtin history 1 >>"$AIC_SHELL_FILES.line"; then
    IFS= read -r -d '' -n 8192 entry <"$AIC_SHELL_FILES.line"
    : >|"$AIC_SHELL_FILES.line"
    entry=${entry%$'\n'}
  else
    # The disk is full, which is when aic is wanted most, so this once a fork is worth it.
    entry=$(builtin history 1)
  fi
} 2>/dev/null

# A line that did not reach the history was hidden from it, or was no command at all.
__aic_end_line() {
  local entry='' line=''
  __aic_read_history
  if [[ $entry != "$__aic_entry" ]]; then
    line=${entry#*$'\x1f'}
    if [[ -n $__aic_drops_repeats && $line == "${__aic_entry#*$'\x1f'}" && ${HISTCONTROL-} != *erasedups* ]]; then
      local number=${entry#"${entry%%[0-9]*}"}
      builtin history -d "${number%%[!0-9]*}"
      __aic_read_history
    fi
    # A comment, or a line that was given up half typed.
    [[ $line == \#* ]] || ((__aic_began == 0 && $1 == 130)) && line=''
  fi
  __aic_report "$1" "$line" "${__aic_split:+rest}"
  __aic_entry=$entry __aic_folder=$PWD __aic_began=0 __aic_split=''
}

__aic_begin_line() {
  eval "__aic_began=\$(($__aic_clock))"
  [[ -z $__aic_nonce ]] || printf %s "$__aic_begin_mark" >/dev/tty
}

# Runs the fix that the user accepted, and sets the caller's $__aic_status. It comes through a private file, so no
# output can pose as one.
__aic_take_fix() {
  local __aic_how __aic_fix
  { IFS= read -r __aic_how && IFS= read -r -d '' __aic_fix; } <"$AIC_SHELL_FILES.fix"
  : >|"$AIC_SHELL_FILES.fix"
  if [[ $__aic_how == edit ]]; then
    if ((__aic_version < 400)); then
      builtin history -s -- "$__aic_fix"
      echo 'aic: press the up arrow to edit the fix.' >&2
      return
    fi
    IFS= read -r -e -p '> ' -i "$__aic_fix" __aic_fix && [[ -n $__aic_fix ]] || return 0
  else
    printf '> %s\n' "$__aic_fix" >&2
  fi
  builtin history -s -- "$__aic_fix"
  __aic_begin_line
  eval -- "$__aic_fix"
  __aic_status=$?
  __aic_end_line $__aic_status
}

# First in PROMPT_COMMAND, where $? is still the command's. It hands the same status on.
__aic_precmd() {
  local __aic_status=$?
  case $__aic_state in
    starting) __aic_report 0 ;;
    reading) __aic_end_line $__aic_status ;;
  esac
  while [[ -s $AIC_SHELL_FILES.fix ]]; do __aic_take_fix; done
  __aic_state=prompting
  return $__aic_status
}

# After the other hooks, which may have reloaded the history, rewritten PS0 or pushed __aic_precmd from its place.
__aic_ready() {
  local status=$? entry=''
  [[ $__aic_state == reading ]] && __aic_end_line $status
  __aic_install
  [[ -n $__aic_cleans_up ]] || { __aic_chain_trap EXIT __aic_exit; __aic_cleans_up=1; }
  # Inside another's function, a DEBUG trap that is already set could not be seen.
  ((__aic_version < 404 && ${#FUNCNAME[@]} == 1)) && __aic_chain_trap DEBUG '__aic_debug "$_"'
  if [[ -z $__aic_entry || ${PROMPT_COMMAND[*]} != __aic_precmd?__aic_ready ]]; then
    __aic_read_history
    __aic_entry=$entry
  fi
  __aic_folder=$PWD __aic_began=0 __aic_state=reading
  return $status
}

__aic_install() {
  local first=${PROMPT_COMMAND-}
  [[ $first == __aic_precmd* ]] || PROMPT_COMMAND=__aic_precmd${first:+$'\n'}$first
  if [[ ${PROMPT_COMMAND[*]} != *__aic_ready* ]]; then
    # An element of its own outlives a later PROMPT_COMMAND=….
    if ((__aic_version >= 501)); then PROMPT_COMMAND+=(__aic_ready); else PROMPT_COMMAND+=$'\n__aic_ready'; fi
    export -n PROMPT_COMMAND
  fi
  if ((__aic_version >= 404)) && [[ ${PS0-} != *"$__aic_ps0"* ]]; then PS0=${PS0-}$__aic_ps0; fi

  # bash leaves no trace of a repeated line, just as of a hidden one. So repeats are let in, and dropped once reported.
  case ${HISTCONTROL-} in *ignoredups* | *ignoreboth*)
    __aic_drops_repeats=1
    HISTCONTROL=${HISTCONTROL//ignoreboth/ignorespace}
    HISTCONTROL=${HISTCONTROL//ignoredups/}
    ;;
  esac
}

# __aic_chain_trap SIGNAL COMMAND
__aic_chain_trap() {
  local listing=''
  trap -p "$1" >>"$AIC_SHELL_FILES.line" || return
  IFS= read -r -d '' listing <"$AIC_SHELL_FILES.line"
  : >|"$AIC_SHELL_FILES.line"
  [[ $listing == *"$2"* ]] && return
  eval "set -- \"\$1\" \"\$2\" $listing"
  trap -- "${5:+$5$'\n'}$2" "$1"
} 2>/dev/null

# Stands in for PS0 before bash 4.4. Its argument keeps $_ as it was.
__aic_debug() {
  [[ $__aic_state == reading && $__aic_began == 0 && ${#FUNCNAME[@]} == 1 && $BASH_COMMAND != __aic_* ]] || return 0
  local entry=''
  __aic_read_history
  [[ $entry == "$__aic_entry" ]] || __aic_begin_line
  return 0
}

__aic_exit() {
  command rm -f -- "$AIC_SHELL_FILES".{line,fix,kept,spool}
}

# For `make || aic`: reports the part of the line that has failed, before aic asks for it.
__aic_split_line() {
  local entry=''
  __aic_read_history
  [[ $entry != "$__aic_entry" ]] || return
  __aic_report "$1" "${entry#*$'\x1f'}" first
  __aic_split=1
  __aic_begin_line
}

if [[ -z ${__aic_state-} ]]; then
  __aic_start || return 0
  # These two are traced so that they can see the user's DEBUG trap.
  ((__aic_version < 404)) && declare -ft __aic_ready __aic_chain_trap
  declare -F aic >/dev/null || function aic {
    local status=$?
    if [[ -p /dev/stdin ]]; then
      # After a pipe this is a subshell, which aic would not know for the user's own.
      AIC_SHELL_PIPE=${BASHPID-} command aic "$@"
    else
      ((status != 0)) && [[ ${__aic_state-} == reading && -z $__aic_split ]] && __aic_split_line $status
      command aic "$@"
    fi
  }
fi
__aic_install
