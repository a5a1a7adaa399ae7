# aic's hooks for zsh. They report each command line: to aic-session as an OSC 133 mark or, without it, to a spool
# file. Nothing here forks at a prompt. Sourcing it again only puts the hooks back in place.

[[ -o interactive ]] || return 0

__aic_start() {
  emulate -L zsh
  local folder=/tmp/aic-$UID
  [[ $XDG_RUNTIME_DIR == /* ]] && folder=$XDG_RUNTIME_DIR/aic
  [[ -d $folder ]] || command mkdir -p -m 700 $folder 2>/dev/null
  [[ -O $folder && ! -L $folder ]] || return 1

  zmodload zsh/datetime
  export AIC_SHELL_FILES=$folder/shell-$$
  typeset -g __aic_nonce= __aic_line= __aic_folder= __aic_part= __aic_began= __aic_fix= __aic_spooled=0
  [[ -S $AIC_SESSION_SOCKET && $TTY == "$AIC_SESSION_TTY" ]] && __aic_nonce=$AIC_SESSION_NONCE
  __aic_make_files
  __aic_report 0
}

__aic_make_files() {
  (
    umask 077
    : >|$AIC_SHELL_FILES.fix >|$AIC_SHELL_FILES.kept
    [[ -n $__aic_nonce ]] || : >|$AIC_SHELL_FILES.spool
  ) 2>/dev/null
}

# Adds ";NAME=VALUE" to the caller's $event.
__aic_add() {
  local value=${${2[1,8192]//\%/%25}//;/%3B}
  value=${${value//$'\n'/%0A}//$'\t'/%09}
  event+=";$1=${value//[[:cntrl:]]/ }"
}

# __aic_report STATUS [OPTION]
__aic_report() {
  local event="D;$1${2:+;$2}"
  if [[ -n $__aic_line ]]; then
    local -i at=$((EPOCHREALTIME * 1000))
    event+=";at=$at;ms=$((at - __aic_began))${__aic_part:+;part=$__aic_part}"
    __aic_add cmdline_url $__aic_line
    __aic_add dir $__aic_folder
  fi
  if [[ -n $__aic_nonce ]]; then
    __aic_add pwd $PWD
    builtin print -rn -- $'\e]133;'"$event;aic=$__aic_nonce"$'\a' >/dev/tty
  elif [[ -n $__aic_line ]]; then
    [[ -f $AIC_SHELL_FILES.spool ]] || __aic_make_files
    if (( (__aic_spooled += $#event) > 131072 )); then
      __aic_spooled=$#event
      : >|$AIC_SHELL_FILES.spool
    fi
    builtin print -r -- $event >>|$AIC_SHELL_FILES.spool
  fi
  return 0
} 2>/dev/null

__aic_begin() {
  local -i now=$((EPOCHREALTIME * 1000))
  __aic_began=$now __aic_folder=$PWD
  [[ -z $__aic_nonce ]] || builtin print -rn -- $'\e]133;C;aic='$__aic_nonce$'\a' >/dev/tty
}

__aic_preexec() {
  local hides_spaced=
  [[ -o hist_ignore_space ]] && hides_spaced=1
  emulate -L zsh
  __aic_line=${1:-$3} __aic_part=
  [[ -n $hides_spaced && $1 == ' '* || -n $HISTORY_IGNORE && $1 == ${~HISTORY_IGNORE} ]] && __aic_line=
  __aic_begin
}

__aic_precmd() {
  local exit_status=$?
  emulate -L zsh
  local padded=
  [[ -o prompt_sp && -o prompt_cr ]] && padded=padded=1
  __aic_report $exit_status $padded
  __aic_line=
  [[ -s $AIC_SHELL_FILES.fix ]] && __aic_take_fix
  __aic_install
}

# The fix that the user accepted comes through a private file, so no output can pose as one.
__aic_take_fix() {
  local how fix
  { IFS= read -r how && IFS= read -r -d '' fix; } <$AIC_SHELL_FILES.fix
  : >|$AIC_SHELL_FILES.fix
  if [[ ! -o zle ]]; then
    builtin print -rs -- $fix
    [[ $how == edit ]] || eval $fix
  elif [[ $how == edit ]]; then
    builtin print -rz -- $fix
  else
    __aic_fix=$fix
    autoload -Uz add-zle-hook-widget
    add-zle-hook-widget line-init __aic_enter_fix
  fi
}

__aic_enter_fix() {
  [[ -n $__aic_fix ]] || return 0
  BUFFER=$__aic_fix __aic_fix=
  zle .accept-line
}

# Nearest to the command on both sides, so that what other hooks print is not taken for its output.
__aic_install() {
  emulate -L zsh
  typeset -ga precmd_functions preexec_functions zshexit_functions
  [[ $precmd_functions[1] == __aic_precmd ]] || precmd_functions=(__aic_precmd ${precmd_functions:#__aic_precmd})
  [[ $preexec_functions[-1] == __aic_preexec ]] || preexec_functions=(${preexec_functions:#__aic_preexec} __aic_preexec)
  (( $zshexit_functions[(I)__aic_exit] )) || zshexit_functions+=(__aic_exit)
}

__aic_exit() {
  (( ZSH_SUBSHELL )) || command rm -f -- "$AIC_SHELL_FILES".{fix,kept,spool}
}

# For `make || aic`: reports the part of the line that has failed, before aic asks for it.
__aic_split_line() {
  emulate -L zsh
  (( $1 != 0 )) && [[ -n $__aic_line && -z $__aic_part && ! -p /dev/stdin ]] || return 0
  __aic_part=first
  __aic_report $1
  __aic_part=rest
  __aic_begin
}

if (( ! ${+__aic_nonce} )); then
  __aic_start || return 0
  (( ${+functions[aic]} )) || function aic {
    # A coding agent may copy this function into a shell that has none of the others.
    __aic_split_line $? 2>/dev/null
    command aic "$@"
  }
fi
__aic_install
# The rest of .zshrc may overwrite the arrays.
sched +0 __aic_install
