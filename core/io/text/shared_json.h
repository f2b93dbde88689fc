#pragma once

#include "core/io/storage/file.h"
#include "core/io/text/json.h"

#include <map>
#include <mutex>

namespace ringside {

/// JSON files that many inputs refer to, each parsed once. Any thread may use it.
class SharedJson {
public:
    /// Throws an Error that says what is wrong with the file.
    const Json& of(const File& file, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::map<std::pair<std::shared_ptr<const Storage>, std::string>, Json> m_parsed;
};

} // namespace ringside
