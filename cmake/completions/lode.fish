# lode lists its own subcommands, options and choices; the shell adds files.
function __lode_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    lode --complete $words[2..-1] "$current" 2>/dev/null
end
complete -c lode -a '(__lode_offers)'
