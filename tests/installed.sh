#!/usr/bin/env bash
# installed.sh CMAKE SOURCE BUILD CC: installs into a fresh prefix, and uses what is there.
set -euo pipefail
cmake=$1 source=$2 build=$3 compiler=$4
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
DESTDIR=$prefix "$cmake" --install "$build" >/dev/null
cd "$prefix"
program=$(find "$prefix" -type f -name lode -perm -u+x)
samples=$(find "$prefix" -type d -name samples)
PKG_CONFIG_PATH=$(find "$prefix" -type d -name pkgconfig)
export PKG_CONFIG_PATH

awk '/^```$/ { inside = 0 } inside; /^```c$/ { inside = 1 }' "$source/man/lode.3.md" >example.c
read -ra flags < <(pkg-config --cflags --libs lode)
"$compiler" -std=c11 -Wall -Wextra -Werror example.c "${flags[@]}" -o example
# With RDKit, both must also find its module.
data=$samples/drugs.txt
[[ ! -e $build/lode-rdkit.so ]] || data=$samples/drugs.csv
./example "$data" | sort >got
"$program" mine "$data" -s 10% --closed --to csv | tail -n +2 |
    awk -F, '{ print $2 "\t" $NF }' | sort >wanted
test -s wanted
diff wanted got

if nm -D --defined-only "$(find "$prefix" -name liblode.so)" | grep -v ' lode_'; then
    echo "the library exports names that are not its own"
    exit 1
fi
