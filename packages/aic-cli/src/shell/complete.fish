# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

function __aic_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l dashes (contains -i -- -- $words)
    # What follows `run --` is another command, which completes as it does on its own.
    if test -n "$dashes"; and string match -qr '(^|:)run$' -- $words[1..$dashes]
        set -e words[1..$dashes]
        set -g __aic_candidates (complete -C (string join ' ' -- (string escape -- $words) "$typed"))
    else
        set -g __aic_candidates (command aic _complete -- $words[2..-1] "$typed" 2>/dev/null)
    end
    set -q __aic_candidates[1]
end

# Where the condition fails, fish offers files.
complete -c aic -e
complete -c aic -f -n __aic_complete -a '$__aic_candidates'
