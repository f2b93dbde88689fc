#!/usr/bin/env bash
# usage: gallery.sh [RINGSIDE_PROGRAM]
# Draws the pictures of gallery.md from the bundled examples. It needs ImageMagick, and no display.
set -euo pipefail

docs=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
ringside=$(realpath "${1:-$docs/../build/release/bin/ringside}")
command -v mogrify >/dev/null || { echo "ImageMagick is needed to shrink the pictures." >&2 && exit 1; }
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

# A figure names its sources, so they are given by relative paths.
cp -R "$docs/../resources/examples/." "$scratch"
cd "$scratch"
mkdir pictures

# usage: draw PICTURE VIEW ARGUMENT...
draw() {
    local picture=$1
    shift
    "$ringside" plot "$@" --size 1000px --dpi 130 -o "pictures/$picture.png" 2>messages ||
        { echo "$picture could not be drawn:" && cat messages && exit 1; } >&2
}

sweep=invented.tp8.sm90.csv

# Only the serving examples have two runs that can be compared. The other kinds get a copy with some numbers changed.
awk -F, -v OFS=, '$6 == "NCCL" && $3 >= 1048576 { $8 *= 1.3 } $6 == "ONESHOT" && $3 <= 16384 { $8 *= 0.85 } 1' \
    "$sweep" >changed.tp8.sm90.csv
awk -F, -v OFS=, '$2 == "completed" && $5 == 4 { $10 *= 0.85 } 1' invented-training.csv >changed-training.csv
awk -F ' [|] ' -v OFS=' | ' '/comm op: all_gather/ { split($2, time, ": "); $2 = time[1] ": " time[2] * 1.3 } 1' \
    invented-deepspeed.log >changed-deepspeed.log

draw compare-sweep compare --baseline "$sweep" changed.tp8.sm90.csv
draw compare-comm-log compare --baseline invented-deepspeed.log changed-deepspeed.log
draw compare-serving compare --baseline invented-serving/artifacts_0 invented-serving/artifacts_1
draw compare-training compare --baseline invented-training.csv changed-training.csv

draw strategy-map strategy-map "$sweep"
draw regret regret "$sweep"
draw tuning tuning "$sweep"
draw what-if what-if invented-aicb.csv "$sweep" --where op=all_reduce
draw pareto pareto invented-serving --limit 'ttft_ms_p99<500'
draw parallel-training parallel invented-training.csv

draw heatmap heatmap "$sweep"
draw curves-sweep curves "$sweep"
draw curves-serving curves invented-serving
draw scaling scaling invented-training.csv

draw breakdown breakdown invented-aicb.csv
draw iterations-comm-log iterations invented-aicb.csv
draw iterations-training iterations invented-megatron.log
draw overlap overlap invented-traces
draw timeline timeline invented-traces

draw links-sweep links invented-pairs.log
draw nodes-sweep nodes invented-pairs.log
draw links-matrix links invented-p2p.txt
draw nodes-matrix nodes invented-p2p.txt
draw stragglers stragglers invented-traces
draw requests requests invented-requests
draw over-time over-time invented-requests

draw determinism determinism cpu-sweep
draw boxplot-comm-log boxplot invented-aicb.csv
draw boxplot-sweep boxplot cpu-sweep --where hidden=4096 --where tokens=1,16,256
draw boxplot-serving boxplot invented-requests

draw chart chart invented-training.csv --option mark=box --x tp --y tok_s_gpu --by gpus
draw parallel-any parallel invented-serving --y tok_s_gpu --option axes=gpus,concurrency,ttft_ms,itl_ms,tok_s_gpu

# A palette makes the files about a third as large.
mogrify -strip -alpha off +dither -colors 255 pictures/*.png

# The old pictures go only once all the new ones are drawn.
mkdir -p "$docs/gallery"
rm -f "$docs"/gallery/*.png
cp pictures/*.png "$docs/gallery"
