#!/bin/sh
# Rewrites the encoded tones that the decoders' tests read.
# Needs sox, flac, lame and oggenc.
set -eu
cd "$(dirname "$0")/../../engine/desktop"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

tone() { # name, rate, depth, remix arguments
	name=$1 rate=$2 depth=$3
	shift 3
	sox -D -r "$rate" -c 2 -n -b "$depth" -c $# "$work/$name.wav" synth 0.25 sine 400 sine 1000 vol 0.5 remix "$@"
}
tone stereo 44100 16 1 2
tone deep 96000 24 1
tone too-deep 8000 32 1
tone loop 48000 16 1 2
tone low 16000 16 1
tone surround 32000 16 0 0 1 0 0 2

for name in stereo deep too-deep surround; do
	flac --totally-silent -f -8 --no-padding -o "sound/testdata/$name.flac" "$work/$name.wav"
done
lame --quiet -b 192 --tt Tone --add-id3v2 "$work/stereo.wav" sound/testdata/stereo.mp3
lame --quiet -V 0 --resample 16 "$work/low.wav" sound/testdata/low.mp3
serial=0
for name in stereo low surround; do
	oggenc -Q -s "$((serial += 1))" -q 8 -o "vorbis/testdata/$name.ogg" "$work/$name.wav"
done

# These have the loop points that tonetest.CheckLoopPoints expects.
flac --totally-silent -f -8 --no-padding -T LOOP_START=1001 -T LOOP_END=5003 -o sound/testdata/loop.flac "$work/loop.wav"
lame --quiet -b 96 --resample 48 --id3v2-only --id3v2-utf16 --tv TXXX=LoopStart=1001 --tv TXXX=LoopEnd=5003 "$work/loop.wav" sound/testdata/loop.mp3
oggenc -Q -s 4 -q 0 -c LOOPSTART=1001 -c LOOPLENGTH=4002 -o vorbis/testdata/loop.ogg "$work/loop.wav"

# Silence keeps a file of many pages small.
sox -R -D -r 8000 -c 1 -n -b 16 "$work/long.wav" synth 5 whitenoise vol 0.3 pad 0 75
oggenc -Q -s 5 -q -1 -o vorbis/testdata/long.ogg "$work/long.wav"
