#!/bin/sh
# Runs each fuzz test in turn, since Go takes one at a time.
# Usage: fuzz.sh DURATION
set -eu

git grep --untracked -oE '^func Fuzz\w+' -- '*_test.go' | while IFS=: read -r file line; do
	echo "${line#func } in $file"
	go test "./${file%/*}" -run='^$' -fuzz="^${line#func }\$" -fuzztime="$1" -fuzzminimizetime=5s
done
