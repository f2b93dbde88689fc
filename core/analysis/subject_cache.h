#pragma once

#include "core/analysis/subject.h"
#include "core/data/sorted_groups.h"

#include <mutex>

namespace ringside {

/// Keeps the work that no filter changes, for the latest datasets of each kind. Any thread may use it.
class SubjectCache {
public:
    /// With all the rows of these datasets, which are of one kind.
    Subject whole(const Datasets& datasets, const std::string& stat);

private:
    std::mutex m_mutex;
    /// Each with its statistic.
    std::map<Kind, std::pair<Subject, std::string>> m_latest;
};

/// Keeps the latest `SortedGroups` of one table. Any thread may use it.
class SortedGroupsCache {
public:
    explicit SortedGroupsCache(Table table) : m_table(std::move(table)) {}

    std::shared_ptr<const SortedGroups> of(const Names& columns, const std::string& sortedBy);

private:
    const Table m_table;
    std::mutex m_mutex;
    std::pair<Names, std::string> m_key;
    std::shared_ptr<const SortedGroups> m_latest;
};

} // namespace ringside
