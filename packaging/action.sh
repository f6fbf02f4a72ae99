#!/bin/bash
# The work of the GitHub Action. action.yml describes the INPUT_ variables.
# Usage: action.sh BINARY
set -euo pipefail

binary=$1
cubicle() { "$binary" "$@"; }

if [ -z "$INPUT_RUN$INPUT_SKILL" ]; then
	echo "::error::There is nothing to do. Give the input run, skill or both."
	exit 2
elif [ -n "$INPUT_COPY_IN" ] && [ ! -d "$INPUT_COPY_IN" ]; then
	echo "::error::The input copy-in names no folder. Check the repository out first."
	exit 2
fi

# A home of its own keeps it from the computers of a runner that is also someone's machine.
work=$(mktemp -d "$RUNNER_TEMP/cubicle-XXXXXX")
export CUBICLE_HOME=$work/home CUBICLE_TEMPLATE=$INPUT_TEMPLATE CUBICLE_NETWORK=$INPUT_NETWORK CUBICLE_POOL=0 BROWSER=none
results=$work/results
mkdir "$results"

# The runner would obey a line such as ::add-mask:: in the computer's output.
pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
echo "::stop-commands::$pause"
started=
finish() {
	code=$?
	set +e
	if [ -n "$started" ]; then
		cubicle trace -o "$results/trace.html" >/dev/null || [ "$code" != 0 ] || code=1
		if [ -n "$INPUT_COPY_OUT" ]; then
			mkdir "$results/files"
			cubicle cp "default:$INPUT_COPY_OUT" "$results/files" || [ "$code" != 0 ] || code=1
			# The upload follows links, and one from the computer could lead to any of the runner's files.
			chmod -R u+rwX "$results/files"
			find "$results" -type l -delete
		fi
		echo "results=$results" >>"$GITHUB_OUTPUT"
	fi
	cubicle rm --all --purge --yes >/dev/null
	cubicle down >/dev/null
	# The runner could not delete the files that belong to guests' user ids.
	cubicle __local enter run rm -rf "$CUBICLE_HOME" 2>/dev/null || rm -rf "$CUBICLE_HOME"
	printf '\n::%s::\n' "$pause"
	exit "$code"
}
trap finish EXIT

# What up prints has the owner's link, which does not belong in a log.
cubicle up --yes >/dev/null
binary=$CUBICLE_HOME/bin/cubicle started=yes

if [ -n "$INPUT_COPY_IN" ]; then
	shopt -s dotglob nullglob
	for item in "$(realpath -- "$INPUT_COPY_IN")"/*; do
		cubicle cp "$item" default:/workspace >/dev/null
	done
fi
[ -z "$INPUT_RUN" ] || cubicle exec -- bash -eo pipefail -c "${INPUT_RUN//$'\r\n'/$'\n'}" </dev/null
if [ -n "$INPUT_SKILL" ]; then
	inputs=()
	while read -r line; do
		line=${line%$'\r'}
		[ -z "$line" ] || inputs+=("--input=$line")
	done <<<"$INPUT_INPUTS"
	cubicle skill import --as job --state current --force -- "$INPUT_SKILL" >/dev/null
	cubicle run "${inputs[@]}" -- job "$INPUT_PROCEDURE" </dev/null
fi
