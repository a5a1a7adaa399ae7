# Read by a zsh under aic-session, whose ZDOTDIR points here. It gives ZDOTDIR back, so that zsh goes on to the user's
# own files, and has the hooks loaded after those.

typeset -g __aic_hooks=$ZDOTDIR/hooks.zsh
if (( ${+AIC_ZDOTDIR} )); then ZDOTDIR=$AIC_ZDOTDIR; else unset ZDOTDIR; fi
unset AIC_ZDOTDIR

# Unlike precmd_functions, the schedule is not something that a .zshrc overwrites.
sched +0 'builtin source $__aic_hooks; unset __aic_hooks'

[[ ! -r ${ZDOTDIR:-$HOME}/.zshenv ]] || builtin source "${ZDOTDIR:-$HOME}/.zshenv"
