# aic's hooks for fish 3.1 and later. They report each command line: to aic-session as an OSC 133 mark or, without it,
# to a spool file. Nothing here forks at a prompt. Sourcing it again changes nothing.

if not status is-interactive; or set -q __aic_nonce
    exit 0
end

function __aic_start
    set -l folder $XDG_RUNTIME_DIR/aic
    string match -q '/*' -- "$XDG_RUNTIME_DIR"; or set folder /tmp/aic-(command id -u)
    test -d $folder; or command mkdir -p -m 700 $folder 2>/dev/null
    test -O $folder; and not test -L $folder; or return 1

    set -gx AIC_SHELL_FILES $folder/shell-$fish_pid
    set -g __aic_nonce
    set -g __aic_spooled 0
    if test -S "$AIC_SESSION_SOCKET"
        contains -- "$AIC_SESSION_TTY" (builtin realpath /dev/stdin 2>/dev/null)
        or contains -- "$AIC_SESSION_TTY" (command tty </dev/stdin)
        and set __aic_nonce $AIC_SESSION_NONCE
    end
    __aic_make_files
    __aic_report 0
end

function __aic_make_files
    set -l mask $umask
    set -g umask 077
    true >$AIC_SHELL_FILES.fix
    true >$AIC_SHELL_FILES.kept
    set -q __aic_nonce[1]; or true >$AIC_SHELL_FILES.spool
    set -g umask $mask
end

# __aic_report STATUS [FIELD…]
# Command substitutions are most of what a prompt costs, so there are as few as can be.
function __aic_report
    set -l event D
    for field in $argv
        set event "$event;$field"
    end
    set -l escaped (string escape --style=url -- $PWD "$__aic_folder" "$__aic_line")
    if test -n "$__aic_line"
        string match -qr '^.{24576}' -- $escaped[3]; and set escaped[3] (string sub -l 24576 -- $escaped[3])
        set event "$event;cmdline_url=$escaped[3];dir=$escaped[2]"
    end
    if set -q __aic_nonce[1]
        printf %s \e"]133;$event;pwd=$escaped[1];aic=$__aic_nonce"\a >/dev/tty
    else if test -n "$__aic_line"
        __aic_spool $event
    end
    return 0
end

function __aic_spool -a event
    if not test -f $AIC_SHELL_FILES.spool
        test -d (string replace -r '/[^/]*$' '' -- $AIC_SHELL_FILES); or return
        __aic_make_files
    end
    set -l length (string length -- $event)
    set __aic_spooled (math $__aic_spooled + $length)
    if test $__aic_spooled -gt 131072
        set __aic_spooled $length
        true >$AIC_SHELL_FILES.spool
    end
    echo $event >>$AIC_SHELL_FILES.spool 2>/dev/null
end

function __aic_begin
    set -g __aic_folder $PWD
    set -q __aic_nonce[1]; and printf %s \e"]133;C;aic=$__aic_nonce"\a >/dev/tty
end

function __aic_preexec --on-event fish_preexec
    set -g __aic_line $argv[1]
    set -g __aic_part
    string match -qr '^(?: |#[^\n]*$)' -- $argv[1]; and set __aic_line
    # For `make; or aic`. It lasts for that line alone, because fish cannot put a function in the background.
    if string match -qr '(?:[;\n]|\|\||\bor)\s*aic(?:[\s;]|$)' -- "$__aic_line"; and not functions -q aic
        set -g __aic_wraps
        function aic
            __aic_split_line $status
            command aic $argv
        end
    end
    __aic_begin
end

# Reports the part of the line that has failed, before aic asks for it.
function __aic_split_line
    test $argv[1] -ne 0; and not set -q __aic_part[1]; or return 0
    __aic_report $argv[1] part=first
    set __aic_part part=rest
    __aic_begin
end

function __aic_postexec --on-event fish_postexec
    set -l fields $status ms=$CMD_DURATION $__aic_part
    if not set -q __aic_nonce[1]; and test -n "$__aic_line"
        # The history is the only clock that fish can read without a fork.
        set -l began (builtin history search --max 1 --show-time='%s ' | string match -r '^\d+')
        set -q began[1]; and set -a fields at=(math "$began[1] * 1000 + $CMD_DURATION")
    end
    __aic_report $fields
    set __aic_line
    test -s $AIC_SHELL_FILES.fix; and __aic_take_fix
    set -q __aic_wraps; and functions -e aic; and set -e __aic_wraps
end

# The fix that the user accepted comes through a private file, so no output can pose as one.
function __aic_take_fix
    read -lz handed <$AIC_SHELL_FILES.fix
    true >$AIC_SHELL_FILES.fix
    commandline -r -- (string replace -r '^\w+\n' '' -- $handed | string collect)
    string match -qr '^run\n' -- $handed; or return 0
    function __aic_enter_fix --on-event fish_prompt
        functions -e __aic_enter_fix
        # Given `execute` alone at this point, fish 4.6 crashes.
        commandline -f repaint suppress-autosuggestion execute
    end
end

function __aic_exit --on-event fish_exit
    command rm -f -- $AIC_SHELL_FILES.{fix,kept,spool}
end

__aic_start; or functions -e __aic_preexec __aic_postexec __aic_exit
