#!/bin/sh
# Stands in for each program of the packed Open MPI, and tells it where it lies now.
bin=$(dirname "$(readlink -f "$0")")
export OPAL_PREFIX="${bin%/*}" PRTE_PREFIX="${bin%/*}" PMIX_PREFIX="${bin%/*}"
# On glibc 2.28, PMIx's store in shared memory fails or hangs.
export PMIX_MCA_gds=hash
# The packed libibverbs has no folder of settings to list its drivers.
export RDMAV_DRIVERS="${RDMAV_DRIVERS:-mlx5:mlx4:efa:bnxt_re:irdma}"
exec "$OPAL_PREFIX/libexec/${0##*/}" "$@"
