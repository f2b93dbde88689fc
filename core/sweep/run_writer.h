#pragma once

#include "core/sweep/plan.h"

namespace ringside {

/// Writes a run folder, which is readable after every call. Each call throws an Error if it cannot write.
class RunWriter {
public:
    /// Refuses a folder that holds a run or a sweep CSV of the same name.
    RunWriter(std::string folder, const Plan& plan, Machine machine);

    void add(const Point& point) const;
    void log(std::string_view line) const;

private:
    std::string pathOf(std::string_view name) const;
    std::string csvName(std::uint64_t ranks) const;

    std::string m_folder;
    Machine m_machine;
    std::string m_variant;
};

} // namespace ringside
