# The --rcfile of a bash under aic-session: the user's own startup files, then the hooks.

__aic_hooks=${BASH_SOURCE[0]%/*}/hooks.bash __aic_login=${AIC_LOGIN-} __aic_rcfile=${AIC_RCFILE-}
unset AIC_LOGIN AIC_RCFILE

if [[ -n $__aic_login ]]; then
  # A true login shell would ignore --rcfile.
  logout() { exit "$@"; }
  [[ -r /etc/profile ]] && . /etc/profile
  for __aic_file in ~/.bash_profile ~/.bash_login ~/.profile; do
    [[ -z $__aic_rcfile && -r $__aic_file ]] && __aic_rcfile=$__aic_file
  done
else
  : "${__aic_rcfile:=$HOME/.bashrc}"
fi
[[ -e $__aic_rcfile ]] && . "$__aic_rcfile"

. "$__aic_hooks"
unset __aic_hooks __aic_login __aic_rcfile __aic_file
