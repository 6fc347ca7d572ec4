#!/bin/sh
# Plays two GTP engines against each other with gogui-twogtp, colours alternating.
set -eu

if [ $# -lt 3 ]; then
    cat >&2 <<'USAGE'
usage: scripts/match.sh FOLDER FIRST SECOND [gogui-twogtp option...]

FIRST and SECOND are the engines' command lines. The games and a report go in FOLDER, and
a match that is already there is continued. The default is "-size 7 -games 100".
gogui-twogtp is taken from PATH, or from $TWOGTP.
USAGE
    exit 2
fi

folder=$1 first=$2 second=$3
shift 3
twogtp=${TWOGTP:-gogui-twogtp}
mkdir -p "$folder"

# Of an option that is given twice, gogui-twogtp takes the last.
"$twogtp" -black "$first" -white "$second" -sgffile "$folder/game" \
    -alternate -auto -size 7 -games 100 "$@"
"$twogtp" -analyze "$folder/game.dat" -force

# With -alternate, B+ in the table means that FIRST won, whichever colour it had.
# Columns 2 and 3 are the two engines' results, and column 12 is the error flag.
awk -F '\t' '
    /^#/ { next }
    $12 != 0 { errors++; next }
    substr($2, 1, 1) != substr($3, 1, 1) { disputed++; next }
    { results[substr($2, 1, 1)]++ }
    END {
        printf "first won %d, second won %d, drawn %d, disputed %d, errors %d\n",
            results["B"], results["W"], results["0"], disputed, errors
        exit errors > 0
    }
' "$folder/game.dat"
