# Completes aic's commands and flags. aic is asked at each Tab, so a new plugin or version needs no refresh.

function __aic_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -g __aic_candidates (command aic _complete -- $words[2..-1] "$typed" 2>/dev/null)
    set -q __aic_candidates[1]
end

# Where the condition fails, fish offers files.
complete -c aic -e
complete -c aic -f -n __aic_complete -a '$__aic_candidates'
