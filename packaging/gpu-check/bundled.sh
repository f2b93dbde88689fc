#!/usr/bin/env bash
# usage: bundled.sh COMMAND...
# Runs a command with the packed programs, libraries and Open MPI. The machine's own tools must not get these paths.
set -euo pipefail

tree=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# Settings that were meant for the machine's own MPI may name parts that this one lacks.
unset "${!OMPI_@}" "${!OPAL_@}" "${!PMIX_@}" "${!SLURM_@}"
export PATH=$tree/bin:$PATH
export LD_LIBRARY_PATH=$tree/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
# PMIx crashes for a user who has no home, as in some containers.
export HOME=$tree
export LC_ALL=C.UTF-8
export OPAL_PREFIX=$tree OPAL_PKGDATADIR=$tree/share/openmpi OPAL_SYSCONFDIR=$tree/etc
export OMPI_MCA_mca_base_component_path=$tree/lib/openmpi
export PMIX_PKGDATADIR=$tree/share/pmix PMIX_PKGLIBDIR=$tree/lib/pmix
export HWLOC_PLUGINS_PATH=$tree/lib/hwloc
exec "$@"
