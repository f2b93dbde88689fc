#pragma once

#include "core/base/strings.h"

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace ringside {

/// Keeps what was worked out from all the rows of one table: the latest result of each type. Any thread may use it.
class TableMemo {
public:
    /// `Result(arguments...)`, unless the latest one has the same key.
    template <typename Result, typename... Arguments>
    std::shared_ptr<const Result> of(const Names& key, const Arguments&... arguments) {
        const std::scoped_lock lock(m_mutex);
        auto& [itsKey, result] = m_latest[typeid(Result)];
        if (!result || itsKey != key) {
            // First, so that the two are never both in memory.
            result.reset();
            result = std::make_shared<const Result>(arguments...);
            itsKey = key;
        }
        return std::static_pointer_cast<const Result>(result);
    }

private:
    std::mutex m_mutex;
    std::map<std::type_index, std::pair<Names, std::shared_ptr<const void>>> m_latest;
};

} // namespace ringside
