#!/bin/sh
# Records three runs of each version of Shop into the folder $1, with the java and javac on the path.
set -eu
sources=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
for side in base new; do
    mkdir "classes-$side"
    javac -d "classes-$side" "$sources/$side/Shop.java"
    flag=
    if [ $side = new ]; then flag=-XX:FreqInlineSize=100; fi
    for run in 1 2 3; do
        java -XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:LogFile=$side-$run.log \
            -XX:MaxNodeLimit=3000 -XX:NodeLimitFudgeFactor=200 $flag -cp "classes-$side" Shop
    done
    rm -r "classes-$side"
done
