# Sourced with the paths of node and of aic-session: continues this terminal in a captured shell, and ends with it.
# This shell waits meanwhile, so that the user still has one should aic-session decline, fail or be stopped.

# The captured shell would not be given a command, a script or --private, and fish keeps them from its startup files.
function __aic_own_arguments
    set -l words
    if test -r /proc/$fish_pid/cmdline
        set words (string split0 </proc/$fish_pid/cmdline)
    else
        set words (command ps -o args= -p $fish_pid | string split -n ' ')
    end
    set -e words[1]
    string join \n -- $words
end

function __aic_attach -a node wrapper
    status is-interactive; and test -t 0 -a -t 1 -a -t 2; and not set -q __aic_attach_tried; or return 0
    string match -qir '^(|0|false|no|off)$' -- "$AIC_NO_ATTACH"; or return 0
    if test -S "$AIC_SESSION_SOCKET"
        contains -- "$AIC_SESSION_TTY" (builtin realpath /dev/stdin 2>/dev/null)
        or contains -- "$AIC_SESSION_TTY" (command tty </dev/stdin)
        and return 0
    end
    __aic_own_arguments | string match -qvr '^(-[il]+|--interactive|--login)$'; and return 0
    test -x $node; or set node (command -s node); or return 0
    set -g __aic_attach_tried

    set -l flags --shell (status fish-path) --attach $fish_pid
    status is-login; and set -a flags --login
    test "$status_generation" = 0; and set -a flags --at-startup

    function __aic_ended --on-signal USR2
        set -g __aic_ended
    end
    $node $wrapper $flags
    set -l exit_status $status
    # In a startup file, `exit` would only leave the file.
    set -q __aic_ended; and exec /bin/sh -c "exit $exit_status"
    functions -e __aic_ended
    test $exit_status -le 128; or stty sane
end

__aic_attach $argv
functions -e __aic_attach __aic_own_arguments
