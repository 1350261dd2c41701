#compdef lode
# lode lists its own subcommands, options and choices; with none, the shell offers files.
local -a offers
offers=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a offers && ((CURRENT > 2)) && return
_files
