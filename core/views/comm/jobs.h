#pragma once

#include "core/table/dataset.h"
#include "core/views/subject.h"

namespace ringside {

/// For each log, its job. The files of a folder are one job if each is of another rank, on the same hardware and world
/// size. Any other log is a job by itself, which its path names.
Names jobsOf(const Datasets& logs);

/// The calls of all the logs. It has `job_path` if some log is a file of one rank.
Table callsOfJobs(const Datasets& logs, const Names& jobs);

/// What is missing of a job of which the logs have so many ranks. Empty if nothing is, or the logs do not say.
std::string describeMissingRanks(const Dataset& log, std::size_t ranks);

} // namespace ringside
