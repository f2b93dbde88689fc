#!/usr/bin/env bash
# Fails when a folder includes or names what it may not. docs/architecture.md has the reasons.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

status=0
# check FOLDER OURS THEIRS: the folders of ours that it may use, and the outside headers that it may not.
check() {
    if grep -rnE '^#include "' "$1" | grep -vE "#include \"($1|$2)/" || grep -rnE "^#include <($3)" "$1"; then
        echo "$1 may not include the above"
        status=1
    fi
}

qt='Q[A-Z]|Qt|qcustomplot'
cuda='cuda|nccl'
plain="$qt|$cuda|mpi"
tables='base|catalog|table'
check core/base core/base "$plain"
check core/catalog core/base "$plain"
check core/table "core/($tables)" "$plain"
check core/io "core/($tables)" "$plain"
check core/formats "core/($tables|io)" "$plain"
check core/chart "core/($tables)" "$plain"
check core/views "core/($tables|chart)" "$plain"
check core/sweep "core/($tables)" "$plain"
check core/workspace "core/($tables|io|formats|chart|views)" "$plain"
check core/report "core/($tables|io|formats|chart|views|workspace)" "$plain"
check core/tuning "core/($tables|chart|views|sweep)" "$plain"
check cli core "$plain"
check gpu/collectives core/catalog "$qt|$cuda|mpi"
check gpu/cuda gpu/collectives "$qt|mpi|hwy"
check gpu/host gpu/collectives "$qt|$cuda"
check gpu/worker "core/($tables|sweep)|gpu/(collectives|cuda|host)" "$qt|$cuda|mpi"
check gpu/guard gpu/guard "$qt|$cuda|mpi"
check gpu/launch "core/($tables|sweep)" "$cuda|mpi"
check ui/plot "core/($tables|chart|views)" "$cuda|mpi"
check ui/export "core/($tables|chart|views|report)|ui/plot" "$cuda|mpi"
check ui/common 'core/(base|io/storage)' "$cuda|mpi"
check ui/launcher 'cli|core|gpu/launch|ui/(common|plot)' "$cuda|mpi"
check ui/sources 'core|ui/common' "$cuda|mpi"
check ui/explore 'core|ui/(common|plot)' "$cuda|mpi"
check ui/editor 'cli|core|ui/(common|explore|export|plot)' "$cuda|mpi"
check ui/navigation 'core|ui/(common|explore|plot)' "$cuda|mpi"
check ui/shell 'core|ui' "$cuda|mpi"
check app 'cli|core|gpu/launch|ui' "$cuda|mpi"

# forbid WHAT PATTERN PATH...: advice on Docker's own flags is let through.
forbid() {
    if grep -rnE --include='*.cpp' --include='*.h' "$2" "${@:3}" | grep -v "in Docker"; then
        echo "the above $1"
        status=1
    fi
}

shared=(core/views/*.cpp core/views/*.h core/views/charts core/views/common core/chart core/workspace ui)
views=$(grep -rhoE '(\.name = |View\()"[a-z-]+"' core/views | cut -d'"' -f2 | sort -u | paste -sd'|')
# A view's name is looked for where a view is meant, since "rows" and "determinism" are also a table and a preset.
forbid "names a view" "(viewNamed\(|\.view *(=|==|!=) *|[vV]iew(\(\))?(\.|->)name *[=!]= *)\"($views)\"" "${shared[@]}"
forbid "names a kind of data" 'Kind::(Sweep|CommLog|Serving|Training|Links)|[=!]= *Kind::' "${shared[@]}"
flags=$(grep -rhoE '"--[a-z-]+' app cli | cut -c4- | sort -u | paste -sd'|')
forbid "holds a flag, which only a front end may word" "^[^/]*\".*--($flags)\\b" core
exit $status
