#!/bin/sh
# Rewrites the lossy WebP files, and the PNG files that libwebp decodes them to.
# Needs cwebp and dwebp.
set -eu
cd "$(dirname "$0")"

encode_gradient() { # name, alpha lost per column
	LC_ALL=C awk -v fade="$2" 'BEGIN {
		printf "P7\nWIDTH 13\nHEIGHT 11\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
		for (y = 0; y < 11; y++) for (x = 0; x < 13; x++)
			printf "%c%c%c%c", 1 + 21 * x, 1 + (y < 4 ? 21 * x : 25 * y), y < 4 ? 1 + 21 * x : 255 - 21 * x, 255 - fade * x
	}' | cwebp -quiet -q 90 -o "$1.webp" -- -
	dwebp -quiet "$1.webp" -o "$1.png"
}
encode_gradient opaque 0
encode_gradient translucent 20
