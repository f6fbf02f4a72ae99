#!/bin/sh
# update-ca-certificates runs this. It gives Chromium the authorities that were added to this computer, as a policy.
set -eu
policies=/etc/chromium/policies/managed
[ -d "$policies" ] || exit 0
find -L /usr/local/share/ca-certificates -type f -name '*.crt' -exec awk 1 {} + | tr -d '\r' | awk '
	BEGIN { printf "{\"CACertificates\": [" }
	/-END CERTIFICATE-/ { printf "\""; inside = 0 }
	inside { printf "%s", $1 }
	/-BEGIN CERTIFICATE-/ { printf "%s\"", comma; comma = ", "; inside = 1 }
	END { print "]}" }
' >"$policies/../authorities.part"
mv "$policies/../authorities.part" "$policies/authorities.json"
